"""Sending notices by email, and what becomes of them."""
