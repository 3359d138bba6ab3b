"""An officer's API tokens."""
