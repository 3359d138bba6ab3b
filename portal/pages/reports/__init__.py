"""Reports on screen and as files, and those that have been issued."""
