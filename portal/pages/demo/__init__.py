"""What only a demonstration register offers: its logins and its sample files."""
