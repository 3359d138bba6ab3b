"""The public statistics, and the officers' lists of who is falling away."""
