"""The database triggers that keep the ledger append-only."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

TABLES = ("awards_posting", "awards_line")
MESSAGE = "The ledger is append-only"


def triggers(using: str = DEFAULT_DB_ALIAS) -> dict[str, tuple[str, str]]:
    """Each trigger's name, with its table and the operation that it refuses."""
    operations = ["update", "delete", *(["truncate"] if connections[using].vendor == "postgresql" else [])]
    return {f"{table}_no_{operation}": (table, operation) for table in TABLES for operation in operations}


def install(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    connection = connections[using]
    if not set(TABLES) <= set(connection.introspection.table_names()):
        return
    with connection.cursor() as cursor:
        for name in missing(using):
            table, operation = triggers(using)[name]
            when = f"{name} BEFORE {operation} ON {table}"
            if connection.vendor == "postgresql":
                cursor.execute(
                    "CREATE OR REPLACE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS "
                    f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
                )
                cursor.execute(f"CREATE OR REPLACE TRIGGER {when} EXECUTE FUNCTION refuse_ledger_change()")
            else:
                cursor.execute(f"CREATE TRIGGER {when} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END")


def missing(using: str = DEFAULT_DB_ALIAS) -> list[str]:
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D' AND pg_table_is_visible(tgrelid)")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in triggers(using) if name not in present]
