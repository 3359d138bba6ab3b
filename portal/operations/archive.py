"""A backup's format: a ZIP of `manifest.json`, a file of JSON lines for each table, and the uploads."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

import msgspec
from django.apps.registry import Apps
from django.db import DataError, IntegrityError
from django.db.models import Model
from msgspec import Struct

from registry.uploaded_files import FileFault
from rulesets.refusal import Refusal

FORMAT = 1  # release 1 ignores the fields added since, so it can restore a backup taken just before an upgrade
MANIFEST, UPLOADS = "manifest.json", "uploads/"
LEFT_OUT = (
    "django_session",  # whoever holds a backup must not be able to borrow a sign-in from it
    "awards_yeartotal",  # large, and `restore` works it out from the ledger
)
CHUNK = 2**20
FROM_LATER = "This backup is from a later version of Masterpoints. Install that version, or a newer one."


class StoredTable(Struct):
    columns: list[str]
    rows: int
    digest: str = ""  # SHA-256 of its file; release 1 wrote none


class Versioned(Struct):
    """The part of the manifest that every format has, so that a later format can be recognised."""

    format: int


class Manifest(Versioned):
    migrations: list[tuple[str, str]]  # every one that was applied
    tables: dict[str, StoredTable]
    uploads: dict[str, str] | None = None  # each one's SHA-256; None from release 1
    file_faults: list[FileFault] = []  # the uploads that were already missing or damaged

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows} rows" if self.uploads is None else f"{rows} rows and {len(self.uploads)} uploaded files"


class Damaged(Exception):
    """Its text says what is wrong with the archive."""


class FilesMissing(Refusal):
    def __init__(self, faults: list[FileFault], advice: str) -> None:
        super().__init__("\n".join([*map(str, faults), advice]))


def refuse_faulty_files(faults: list[FileFault], advice: str) -> None:
    if unexplained := [fault for fault in faults if not fault.is_given_up]:
        raise FilesMissing(unexplained, advice)


def table_path(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.db_table not in LEFT_OUT}


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open a backup. Any sign of damage inside the block becomes a refusal."""
    refusal = f"{path} is not a whole backup made by `masterpoints backup`."
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except BadZipFile as error:
        raise Refusal(refusal) from error
    try:
        with archive:
            if MANIFEST not in archive.namelist():
                raise Damaged(f"It has no {MANIFEST}.")
            if msgspec.json.decode(archive.read(MANIFEST), type=Versioned).format > FORMAT:
                raise Refusal(FROM_LATER)
            yield archive, msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    except Damaged as error:
        raise Refusal(f"{refusal} {error}") from error
    except (BadZipFile, DataError, EOFError, IntegrityError, msgspec.DecodeError, zlib.error) as error:
        raise Refusal(refusal) from error


def check(archive: ZipFile, manifest: Manifest) -> dict[str, str]:
    """Read everything, and compare it with the manifest's counts and digests. Return the uploads' digests."""
    names = set(archive.namelist())
    for table, stored in manifest.tables.items():
        if (name := table_path(table)) not in names:
            raise Damaged(f"{name} is missing.")
        rows, digest = _measure(archive, name)
        if rows != stored.rows:
            raise Damaged(f"{name} has {rows} rows, and should have {stored.rows}.")
        if stored.digest not in ("", digest):
            raise Damaged(f"{name} has been changed.")
    packed = sorted(name for name in names if name.startswith(UPLOADS) and not name.endswith("/"))
    uploads = {name.removeprefix(UPLOADS): _measure(archive, name)[1] for name in packed}
    listed = uploads if manifest.uploads is None else manifest.uploads
    for name in sorted(uploads.keys() | listed.keys()):
        if uploads.get(name) != listed.get(name):
            raise Damaged(f"{UPLOADS}{name} {'has been changed' if name in uploads else 'is missing'}.")
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise Damaged(f"{UPLOADS}{name} is outside the folder of uploads.")
    return uploads


def _measure(archive: ZipFile, name: str) -> tuple[int, str]:
    """Return a file's number of lines and its digest."""
    lines, digest = 0, sha256()
    with archive.open(name) as file:
        for chunk in iter(partial(file.read, CHUNK), b""):
            lines += chunk.count(b"\n")
            digest.update(chunk)
    return lines, digest.hexdigest()
