"""How many random histories a test plays."""

import os


def seeds(count):
    """`HISTORIES=50` plays that many in place of `count`."""
    return range(int(os.environ.get("HISTORIES", count)))
