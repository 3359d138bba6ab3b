"""Queries and grievances."""
