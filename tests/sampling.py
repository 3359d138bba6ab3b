"""Sharing a slow test's cases between `make test` and `make test-long`."""

import os

import pytest


def quick_then_long(cases, *, quick=1):
    """`make test` takes the first `quick` cases, and `make test-long` the rest."""
    return [pytest.param(case, marks=[pytest.mark.long] * (number >= quick)) for number, case in enumerate(cases)]


def seeds(count, *, quick=1):
    """For random histories. `HISTORIES=50` plays that many in place of `count`."""
    return quick_then_long(range(int(os.environ.get("HISTORIES", count))), quick=quick)
