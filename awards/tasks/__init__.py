"""Jobs, found by `registry.jobs`."""
