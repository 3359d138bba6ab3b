"""The treasurer's pages for a bank statement."""
