"""Background jobs: the nightly backup."""
