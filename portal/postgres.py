"""What the portal needs of a connection to PostgreSQL, whether it is direct or through PgBouncer."""

from contextlib import closing
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper


def tune(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """Set these after connecting, since PgBouncer refuses them as `options`. Any `options` in the URL replace them."""
    if connection.vendor == "postgresql" and "options" not in connection.settings_dict["OPTIONS"]:
        # JIT compiling takes longer than our queries do. More work_mem lets PostgreSQL hash large sums, not sort them.
        connection.connection.execute("SET jit = off; SET work_mem = '32MB'")


def sessions_are_shared() -> bool:
    """Whether a pooler gives two connections one session, as it does when it pools by transaction."""
    if connection.vendor != "postgresql":
        return False
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as other:
        return any(_session_of(connection) == _session_of(other) for _try in range(5))


def _session_of(database: Any) -> int:
    with database.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return int(cursor.fetchone()[0])
