"""Year ends: previewing and committing closes, the grading committee, and a player's statement."""
