"""The Django admin, for the secretariat."""
