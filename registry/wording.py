"""Putting the federation's own words into a message."""

from django.utils.functional import Promise, lazy
from msgspec.structs import asdict

from registry.models.register import Register


def worded(message: str | Promise, **values: object) -> str:
    """Fill in `values` and the federation's `Words`, as in "Ask the %(office)s about your %(rank)s"."""
    words = Register.current().federation.words
    return str(message) % (asdict(words) | {"ranks": words.ranks} | values)


worded_lazy = lazy(worded, str)  # for a label that is made on import, before there is a register to ask
