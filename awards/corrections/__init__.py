"""Putting the record right. Each service checks, changes its facts, and leaves the rest to `act.correction`."""
