"""Joining, and keeping the record of members, clubs and officers."""
