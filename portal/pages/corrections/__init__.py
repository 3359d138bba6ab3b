"""The pages on which the record is put right."""
