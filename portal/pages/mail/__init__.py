"""Unsubscribing, and the office's page about mail."""
