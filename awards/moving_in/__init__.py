"""Moving in: bringing an office's earlier records onto the register, and proving that they arrived."""
