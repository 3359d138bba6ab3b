"""How many random histories are played. `HISTORIES=50` plays that many of each kind."""

import os

import pytest


def seeds(count, *, quick=1):
    """The first `quick` are played by `make test`, and the rest by `make test-long`."""
    count = int(os.environ.get("HISTORIES", count))
    return [pytest.param(seed, marks=[pytest.mark.long] * (seed >= quick)) for seed in range(count)]
