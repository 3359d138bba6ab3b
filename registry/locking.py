"""The register-wide lock, under which everything that moves points or issues a number runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from registry.models.register import Register


@contextmanager
def locked_register() -> Iterator[Register]:
    """A transaction that no other holder overlaps. SQLite's immediate transactions already are one."""
    with transaction.atomic():
        yield Register.objects.select_for_update().get(pk=1)
