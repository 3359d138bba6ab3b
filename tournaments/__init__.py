"""Events and their results, from a file to an approved revision."""
