"""Joining, fees, and the records of members, clubs and officers."""
