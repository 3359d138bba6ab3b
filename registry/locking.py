"""Locks that last until the transaction ends: on rows, and on subjects that have no single row.

To avoid deadlocks, take them in the order of `Subject`. Rows come just before `RECEIPTS`, and players come first
among rows. On SQLite every transaction already excludes the others.

`job_lock` and `try_lock` are different: they last until their block ends, or their process dies.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection, transaction
from django.db.models import Model

from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register

# PostgreSQL keeps advisory locks with two keys apart from those with one, which jobs use.
ADVISORY_CLASS = 1


class Subject(IntEnum):
    LEDGER = 1  # taken only through `awards.ledger.locking`
    YEAR_ENDS = 2
    IMPORTS = 3
    OFFICES = 4
    APPLICATIONS = 5
    MEMBER_IDS = 6
    CALENDAR = 7
    REPORTS = 8
    CERTIFICATES = 9
    BANK_LINES = 10
    RECEIPTS = 11


def lock(subject: Subject) -> None:
    if connection.vendor == "postgresql":
        assert connection.in_atomic_block, "Outside a transaction the lock would end at once."
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [ADVISORY_CLASS, subject.value])


@contextmanager
def locked(subject: Subject) -> Iterator[Register]:
    """Open a transaction, take the subject's lock, and yield the register as read under that lock."""
    with transaction.atomic():
        lock(subject)
        yield Register.current()


def lock_row(row: Model) -> None:
    """Lock the row and read it again. Other transactions can still add rows that refer to it."""
    row.refresh_from_db(from_queryset=row.__class__._base_manager.select_for_update(no_key=True))


@contextmanager
def locked_row(row: Model) -> Iterator[Register]:
    with transaction.atomic():
        lock_row(row)
        yield Register.current()


def lock_players(ids: Iterable[int | None]) -> None:
    """Lock several players, always in the same order."""
    players = Player.objects.filter(pk__in=[pk for pk in ids if pk]).order_by("pk")
    list(players.select_for_update(no_key=True).values_list("pk"))


@contextmanager
def job_lock(job_id: int) -> Iterator[bool]:
    with try_lock(job_id) as locked:
        yield locked
    # Only when the job can never run again: two workers could each hold a file of the same name.
    if connection.vendor != "postgresql" and not Job.objects.filter(pk=job_id).exclude(state=Job.State.DONE).exists():
        with suppress(OSError):
            _lock_file(job_id).unlink()


def _lock_file(key: int) -> Path:
    return Path(settings.MEDIA_ROOT).parent / "locks" / f"lock{key}"


@contextmanager
def try_lock(key: int) -> Iterator[bool]:
    """Yield whether the lock was free. It is held until the block ends or the process dies."""
    if connection.vendor != "postgresql":
        _lock_file(key).parent.mkdir(parents=True, exist_ok=True)
        with _lock_file(key).open("ab") as file:
            yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        (locked,) = cursor.fetchone()
        try:
            yield locked
        finally:
            if locked:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
