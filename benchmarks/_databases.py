"""Where the benchmarks' registers are kept, by name: on a PostgreSQL server, or in SQLite files."""

import shutil
import tempfile
from pathlib import Path

import psycopg
from psycopg import sql


class PostgresqlServer:
    def __init__(self, server: str) -> None:
        self.server = server
        self.admin = psycopg.connect(self.url("postgres"), autocommit=True)

    def url(self, name: str) -> str:
        return f"{self.server}/{name}"

    def exists(self, name: str) -> bool:
        return bool(self.admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone())

    def create(self, name: str, original: str | None) -> None:
        self._run("CREATE DATABASE {} TEMPLATE {} STRATEGY FILE_COPY", name, original or "template1")

    def rename(self, name: str, new_name: str) -> None:
        self._run("ALTER DATABASE {} RENAME TO {}", name, new_name)

    def drop(self, name: str) -> None:
        self._run("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)

    def _run(self, statement: str, *names: str) -> None:
        self.admin.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))


class SqliteFiles:
    def url(self, name: str) -> str:
        return f"sqlite:///{self._file(name)}"

    def exists(self, name: str) -> bool:
        return self._file(name).exists()

    def create(self, name: str, original: str | None) -> None:
        if original:
            shutil.copyfile(self._file(original), self._file(name))

    def rename(self, name: str, new_name: str) -> None:
        self._file(name).rename(self._file(new_name))

    def drop(self, name: str) -> None:
        for ending in ("", "-wal", "-shm"):
            Path(f"{self._file(name)}{ending}").unlink(missing_ok=True)

    def _file(self, name: str) -> Path:
        return Path(tempfile.gettempdir(), f"{name}.sqlite3")
