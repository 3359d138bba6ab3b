"""Sharing a slow test's cases between `make test` and `make test-long`."""

import os

import pytest


def quick_then_long(cases, *, quick=1):
    """Each case is a `pytest.param`. `make test` takes the first `quick`, and `make test-long` the rest."""
    return [
        case if number < quick else pytest.param(*case.values, marks=[*case.marks, pytest.mark.long], id=case.id)
        for number, case in enumerate(cases)
    ]


def seeds(count, *, quick=1):
    """For random histories. `HISTORIES=50` plays that many in place of `count`."""
    return quick_then_long(map(pytest.param, range(int(os.environ.get("HISTORIES", count)))), quick=quick)
