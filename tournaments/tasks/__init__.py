"""The jobs of this app, found by their place here."""
