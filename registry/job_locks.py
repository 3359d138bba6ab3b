"""Locks that last until their block ends or their process dies: advisory on PostgreSQL, and files on SQLite."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection

from registry.models.jobs import Job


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
