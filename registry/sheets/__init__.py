"""Spreadsheets as people keep them: reading their cells, and what those cells mean."""
