"""Bank statements: reading one, matching its lines to fees, and confirming those fees."""
