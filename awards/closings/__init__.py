"""Running the closings of any rulebook: in order, once, and again for whoever a later posting touches."""
