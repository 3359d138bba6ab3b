"""The database triggers that move the register's version, so that no writer has to remember to.

They change a random token in the writer's own transaction, so a new version is seen at the same instant as its data.
The tokens' table is no model: it is not backed up, and a restored register gets tokens of its own.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

TABLE, PREFIX = "register_version", "move_version_"
# No public page or download shows these. Every other model of ours moves the version.
UNSEEN_MODELS = {
    "awards.ScoreCheck",
    "registry.AccessCode",
    "registry.ApiToken",
    "registry.ClubMail",
    "registry.CollectedRenewal",
    "registry.Confirmation",
    "registry.FileRecord",
    "registry.Job",
    "registry.MailChoice",
    "registry.Notice",
    "registry.Reminder",
}
UNSEEN_COLUMNS = {"registry.User": ["last_login", "password"]}

# PostgreSQL: once in a transaction, replace a token that no other writer holds, or else add one. So nobody waits.
MOVED = "masterpoints.version_moved"
MOVE_ON_POSTGRESQL = f"""
CREATE OR REPLACE FUNCTION move_register_version() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE free text;
BEGIN
    IF current_setting('{MOVED}', true) IS DISTINCT FROM 'yes' THEN
        SELECT token INTO free FROM {TABLE} LIMIT 1 FOR UPDATE SKIP LOCKED;
        IF FOUND THEN
            UPDATE {TABLE} SET token = gen_random_uuid() WHERE token = free;
        ELSE
            INSERT INTO {TABLE} VALUES (gen_random_uuid());
        END IF;
        PERFORM set_config('{MOVED}', 'yes', true);
    END IF;
    RETURN NULL;
END $$"""
SET_UP = {
    "postgresql": [
        f"CREATE TABLE IF NOT EXISTS {TABLE} (token text NOT NULL)",
        f"DELETE FROM {TABLE} WHERE token IN (SELECT token FROM {TABLE} FOR UPDATE SKIP LOCKED)",
        f"INSERT INTO {TABLE} VALUES (gen_random_uuid())",
        MOVE_ON_POSTGRESQL,
    ],
    # SQLite has one writer at a time, so one token is enough.
    "sqlite": [
        f"CREATE TABLE IF NOT EXISTS {TABLE} (token integer NOT NULL)",
        f"REPLACE INTO {TABLE} (rowid, token) VALUES (1, random())",
    ],
}
TRIGGERS = {
    "postgresql": (
        "SELECT tgname, tgrelid::regclass FROM pg_trigger WHERE tgenabled <> 'D' AND pg_table_is_visible(tgrelid)"
    ),
    "sqlite": "SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'",
}
TOKENS = {
    # Reading clears the mark, so that a transaction which reads the version and then writes again moves it again.
    "postgresql": f"set_config('{MOVED}', '', true) || (SELECT string_agg(token, ',' ORDER BY token) FROM {TABLE})",
    "sqlite": f"(SELECT token FROM {TABLE})",
}


def versioned_models() -> Iterator[type[Model]]:
    for app in settings.OUR_APPS:
        for model in apps.get_app_config(app).get_models(include_auto_created=True):
            if not model._meta.proxy and model._meta.label not in UNSEEN_MODELS:
                yield model


def install(using: str = DEFAULT_DB_ALIAS, **_signal: Any) -> None:
    """Bring the triggers up to date, and move the version, since a migration may have written without them."""
    connection = connections[using]
    wanted, present = _wanted(using), _present(using)
    with transaction.atomic(using), connection.cursor() as cursor:
        for statement in SET_UP[connection.vendor]:
            cursor.execute(statement)
        for name in present.keys() - wanted.keys():
            cursor.execute(f"DROP TRIGGER {name}" + (f" ON {present[name]}" if connection.vendor != "sqlite" else ""))
        for name in wanted.keys() - present.keys():
            cursor.execute(
                f"CREATE {'' if connection.vendor == 'sqlite' else 'OR REPLACE'} TRIGGER {name} {wanted[name]}"
            )


def are_in_place(using: str = DEFAULT_DB_ALIAS) -> bool:
    return _wanted(using).keys() <= _present(using).keys()


def installed_triggers(using: str) -> dict[str, str]:
    """The table of each trigger that the database has, and that is not turned off."""
    with connections[using].cursor() as cursor:
        cursor.execute(TRIGGERS[connections[using].vendor])
        return dict(cursor.fetchall())


def _present(using: str) -> dict[str, str]:
    return {name: table for name, table in installed_triggers(using).items() if name.startswith(PREFIX)}


def _wanted(using: str) -> dict[str, str]:
    """Definitions by name. The name is a digest of the definition, so that an outdated trigger is replaced."""
    connection = connections[using]
    tables = set(connection.introspection.table_names())
    definitions = _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
    return {
        PREFIX + sha256(definition.encode()).hexdigest()[:16]: definition
        for model in versioned_models()
        if model._meta.db_table in tables
        for definition in definitions(model, UNSEEN_COLUMNS.get(model._meta.label, []))
    }


def _on_postgresql(model: type[Model], unseen: list[str]) -> Iterator[str]:
    table, move = model._meta.db_table, "EXECUTE FUNCTION move_register_version()"
    yield f"AFTER INSERT OR DELETE OR TRUNCATE {'' if unseen else 'OR UPDATE'} ON {table} {move}"
    if unseen:  # whole rows are compared, since a column that a trigger names cannot be altered
        old, new = (f"to_jsonb({row}) - ARRAY{unseen}" for row in ("OLD", "NEW"))
        yield f"AFTER UPDATE ON {table} FOR EACH ROW WHEN ({old} <> {new}) {move}"


def _on_sqlite(model: type[Model], unseen: list[str]) -> Iterator[str]:
    seen = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if field.column not in unseen)
    for operation in ("INSERT", "DELETE", f"UPDATE OF {seen}" if unseen else "UPDATE"):
        yield f"AFTER {operation} ON {model._meta.db_table} BEGIN UPDATE {TABLE} SET token = random(); END"
