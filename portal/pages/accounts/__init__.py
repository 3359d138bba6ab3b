"""Signing in, activating and recovering an account, and its notices."""
