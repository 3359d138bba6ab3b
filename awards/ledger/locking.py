"""The lock that the ledger's writers share. Nothing else takes it, and a GET never does."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection, transaction

from registry.locking import Subject, locked
from registry.models.register import Register


def locked_register() -> AbstractContextManager[Register]:
    """A transaction in which nobody else writes to the ledger."""
    return locked(Subject.LEDGER)


@contextmanager
def consistent_read() -> Iterator[Register]:
    with snapshot():
        yield Register.current()


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a transaction whose queries all see the same data. It must not write, and it does not block writers."""
    outermost = not connection.in_atomic_block
    with _without_write_lock(), transaction.atomic():
        if outermost and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


@contextmanager
def _without_write_lock() -> Iterator[None]:
    """The settings make each of SQLite's transactions begin by taking the one write lock."""
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = None  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]
