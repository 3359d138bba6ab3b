"""A full disk: recognising it in an error, and leaving no half-written upload behind."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage

LEAST_FREE = 20 * 2**20  # room for the largest upload, and for the database's log
POSTGRESQL_DISK_FULL = "53100"


def is_short_of_room() -> bool:
    return shutil.disk_usage(Path(settings.MEDIA_ROOT).parent).free < LEAST_FREE


def causes_of(error: BaseException | None) -> Iterator[BaseException]:
    """The error, and those behind it. Django wraps a database's errors in its own."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def is_full(error: BaseException) -> bool:
    return any(map(_means_full, causes_of(error)))


def _means_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # When SQLite cannot make its side files, it reports only that reading or writing failed.
        unexplained = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        return code == sqlite3.SQLITE_FULL or (unexplained and is_short_of_room())
    return getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL


class WholeFileStorage(FileSystemStorage):
    """Removes a file that could not be written to its end."""

    def _save(self, name: str, content: File) -> str:
        try:
            saved: str = super()._save(name, content)  # type: ignore[misc]  # the stubs lack it
        except OSError as error:
            if is_full(error):
                self.delete(name)
            raise
        return saved
