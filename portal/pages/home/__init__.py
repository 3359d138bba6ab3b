"""The signed-in user's desk, and the small routes that belong to no other area."""
