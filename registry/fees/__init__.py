"""Fees as the rulebook has them: charges, payments and receipts, and the dues that they buy."""
