"""Erasing a person. Their ID, region and points stay, so that every total and every other award is unchanged."""
