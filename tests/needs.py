"""What some tests need of the machine. They skip without it, except in CI, where they fail."""

import os

import pytest


def skip_without(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
