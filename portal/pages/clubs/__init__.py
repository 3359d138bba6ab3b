"""A club's own pages, for its secretary, and the merging of clubs and regions."""
