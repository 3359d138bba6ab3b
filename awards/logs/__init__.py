"""The public logs. `Log` says which one is meant, and `Listing` reads it a page at a time."""
