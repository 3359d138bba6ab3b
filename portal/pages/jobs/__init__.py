"""The secretariat's view of background work."""
