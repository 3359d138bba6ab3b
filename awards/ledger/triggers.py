"""The database triggers that keep the ledger append-only."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from registry.version_triggers import installed_triggers

TABLES = ("awards_posting", "awards_line")
MESSAGE = "The ledger is append-only"


def triggers(using: str = DEFAULT_DB_ALIAS) -> dict[str, tuple[str, str]]:
    """Each trigger's name, with its table and the operation that it refuses."""
    operations = ["update", "delete", *(["truncate"] if connections[using].vendor == "postgresql" else [])]
    return {f"{table}_no_{operation}": (table, operation) for table in TABLES for operation in operations}


def install(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    if set(TABLES) <= set(connections[using].introspection.table_names()):
        for name in missing_triggers(using):
            _put_in_place(name, *triggers(using)[name], using)


def missing_triggers(using: str = DEFAULT_DB_ALIAS) -> list[str]:
    present = installed_triggers(using)
    return [name for name in triggers(using) if name not in present]


@contextmanager
def allow_text_updates(model: type[Model], wording: Collection[str]) -> Iterator[None]:
    """Allow updates to these text columns of a ledger table, for an erasure. Other connections never see the change."""
    table = model._meta.db_table
    figures = ", ".join(f'"{field.column}"' for field in model._meta.fields if field.name not in wording)
    with transaction.atomic():
        _put_in_place(f"{table}_no_update", table, f"update OF {figures}")
        yield
        _put_in_place(f"{table}_no_update", table, "update")


def _put_in_place(name: str, table: str, operation: str, using: str = DEFAULT_DB_ALIAS) -> None:
    connection, when = connections[using], f"{name} BEFORE {operation} ON {table}"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
            )
            cursor.execute(f"CREATE OR REPLACE TRIGGER {when} EXECUTE FUNCTION refuse_ledger_change()")
        else:
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
            cursor.execute(f"CREATE TRIGGER {when} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END")
