"""The figures for the annual meeting."""
