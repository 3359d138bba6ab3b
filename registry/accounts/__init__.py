"""Getting into an account: who is meant, one-time codes, and what a code allows."""
