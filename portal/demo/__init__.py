"""A demonstration register, made by the real services. Everyone in it is made up."""
