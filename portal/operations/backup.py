"""Writing a backup from one consistent view of a register that is in use."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db.models import Model

from awards.ledger.locking import snapshot
from portal.operations.archive import (
    CHUNK,
    FORMAT,
    MANIFEST,
    UPLOADS,
    FilesMissing,
    Manifest,
    StoredTable,
    models_by_table,
    refuse_faulty_files,
    table_path,
)
from portal.operations.private_file import new_private_file
from portal.operations.table_lines import json_lines
from portal.operations.versions import known_migrations
from registry.uploaded_files import find_faults, named_files

ADVICE = "No backup was made. Put the files back in {}, or add --allow-missing-files to back up without them."


def back_up(path: Path, *, allow_missing_files: bool = False) -> Manifest:
    with suppress(FilesMissing):  # a file may just have been removed with its row, so a second try decides
        return _write(path, allow_missing_files)
    return _write(path, allow_missing_files)


def _write(path: Path, allow_missing_files: bool) -> Manifest:
    """It uses the applied migrations' models, so that a register can be backed up before an upgrade."""
    with (
        new_private_file(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        snapshot(),
    ):
        loader = known_migrations()
        applied = sorted(loader.applied_migrations)
        apps = loader.project_state(applied).apps
        # A file is saved before its row, so every file that the snapshot names is there by now.
        named, uploads = named_files(apps), dict(_write_uploads(archive))
        faults = find_faults(named, uploads.get, apps)
        if not allow_missing_files:
            refuse_faulty_files(faults, ADVICE.format(settings.MEDIA_ROOT))
        tables = {table: _write_table(archive, model) for table, model in models_by_table(apps).items()}
        manifest = Manifest(FORMAT, applied, tables, uploads, faults)
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _write_table(archive: ZipFile, model: type[Model]) -> StoredTable:
    rows, digest = 0, sha256()
    with archive.open(table_path(model._meta.db_table), "w", force_zip64=True) as file, ThreadPoolExecutor(1) as packer:
        packing = packer.submit(file.write, b"")
        for lines, count in json_lines(model):  # each is fetched while the one before is compressed
            packing.result()
            packing = packer.submit(file.write, lines)
            digest.update(lines)
            rows += count
        packing.result()
    return StoredTable([str(field.column) for field in model._meta.concrete_fields], rows, digest.hexdigest())


def _write_uploads(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Yield the name and digest of each file written."""
    for path in sorted(filter(Path.is_file, Path(settings.MEDIA_ROOT).rglob("*"))):
        name = path.relative_to(settings.MEDIA_ROOT).as_posix()
        try:
            source = path.open("rb")
        except OSError:  # it is reported as missing, if a row names it
            continue
        with source, archive.open(UPLOADS + name, "w", force_zip64=True) as packed:
            digest = _copy(source, packed)
        yield name, digest


def _copy(source: IO[bytes], target: IO[bytes]) -> str:
    digest = sha256()
    for chunk in iter(partial(source.read, CHUNK), b""):
        target.write(chunk)
        digest.update(chunk)
    return digest.hexdigest()
