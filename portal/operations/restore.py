"""Loading a backup into the schema that it was taken from, then bringing that up to date."""

import datetime
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor

from awards.corrections.edition_dates import CATCH_UP
from awards.verification import rebuild, rebuild_year_totals
from portal.operations.archive import (
    FROM_LATER,
    MANIFEST,
    UPLOADS,
    Damaged,
    Manifest,
    StoredTable,
    check,
    models_by_table,
    opened,
    refuse_faulty_files,
    table_path,
)
from portal.operations.versions import schema_transaction
from registry.bulk import insert_rows
from registry.models.register import Register
from registry.uploaded_files import FileFault, find_faults, named_files
from rulesets.refusal import Refusal

ADVICE = "Nothing was restored. To restore this backup without those files, add --allow-missing-files."
# Both databases take these from JSON as they are.
PLAIN = (models.CharField, models.TextField, models.IntegerField, models.BooleanField, models.ForeignKey)


def restore(path: Path, *, allow_missing_files: bool = False) -> list[FileFault]:
    """Load a backup, and return its faulty uploads. If this fails, nothing is left behind."""
    with opened(path) as (archive, manifest), ExitStack() as undo:
        executor = MigrationExecutor(connection)
        if not set(manifest.migrations) <= set(executor.loader.graph.nodes):
            raise Refusal(FROM_LATER)
        if connection.introspection.table_names():
            raise Refusal(
                "This database is not empty. Restore into a new MASTERPOINTS_HOME, or a new PostgreSQL database."
            )
        digests = check(archive, manifest)
        with schema_transaction():
            _load(executor, archive, manifest)
            _migrate()
            faults = find_faults(named_files(), digests.get)
            if not allow_missing_files:
                refuse_faulty_files(faults, ADVICE)
            rebuild_year_totals()
            _gather_statistics()
            _rank_under_new_rulebook(datetime.date(*archive.getinfo(MANIFEST).date_time[:3]))
            _unpack_uploads(archive, list(digests), undo)
        undo.pop_all()
    return faults


def _rank_under_new_rulebook(taken: datetime.date) -> None:
    """Store every rank again if a rulebook came into force after the backup, or too shortly before it."""
    register = Register.current()
    if min(taken, register.today()) - register.starts[register.edition.key] < CATCH_UP:
        rebuild()


def _load(executor: MigrationExecutor, archive: ZipFile, manifest: Manifest) -> None:
    graph = executor.loader.graph
    later = {parent.key for key in manifest.migrations for parent in graph.node_map[key].parents if parent[0] == key[0]}
    tables = models_by_table(executor.migrate([key for key in manifest.migrations if key not in later]).apps)
    if odd := sorted(tables.keys() ^ manifest.tables.keys()):
        raise Damaged(f"The table {odd[0]} is {'missing' if odd[0] in tables else 'unknown'}.")
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # a migration makes each foreign key that it adds immediate
        for table, stored in manifest.tables.items():
            insert_rows(tables[table], stored.columns, _rows(archive, tables[table], stored))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    connection.check_constraints()
    _gather_statistics()


def _migrate() -> None:
    """PostgreSQL alters no table that has keys still to check, and it checks again any new row that is updated."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", verbosity=0)


def _gather_statistics() -> None:
    """PostgreSQL knows nothing of uncommitted rows, and would plan every query for empty tables."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                f"ANALYZE {', '.join(map(connection.ops.quote_name, connection.introspection.table_names()))}"
            )


def _rows(archive: ZipFile, model: type[models.Model], stored: StoredTable) -> Iterator[list[Any]]:
    fields, name = {field.column: field for field in model._meta.concrete_fields}, table_path(model._meta.db_table)
    if sorted(stored.columns) != sorted(map(str, fields)):
        raise Damaged(f"{name} has the wrong columns.")
    converted = [
        (n, fields[column]) for n, column in enumerate(stored.columns) if not isinstance(fields[column], PLAIN)
    ]
    with archive.open(name) as file:
        for line in file:
            row = msgspec.json.decode(line, type=list)
            if len(row) != len(fields):
                raise Damaged(f"{name} has a row of the wrong length.")
            try:
                for index, field in converted:
                    row[index] = field.get_db_prep_save(field.to_python(row[index]), connection)
            except (TypeError, ValidationError) as error:
                raise Damaged(f"{name} has a value that cannot be read.") from error
            yield row


def _unpack_uploads(archive: ZipFile, names: list[str], undo: ExitStack) -> None:
    """Unpack them all before moving any, since the home may hold these files already, as when changing databases."""
    root = Path(settings.MEDIA_ROOT)
    try:
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=root) as folder:
            unpacked = {root / name: Path(archive.extract(UPLOADS + name, folder)) for name in names}
            for target, source in unpacked.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                if not target.exists():
                    undo.callback(target.unlink, missing_ok=True)
                source.replace(target)
    except OSError as error:
        raise Refusal(f"The uploads cannot be written to {root}: {error.strerror}. Nothing was restored.") from error
