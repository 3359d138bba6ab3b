import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests import servers
from tests.needs import skip_without

REMADE = ("manifest.json", "tables/auth_permission.jsonl", "tables/django_content_type.jsonl")  # by each migration


def content(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name not in REMADE}


def rows(files):
    """PostgreSQL keeps the keys of a JSON value in an order of its own."""
    return {
        name: [*map(json.loads, data.splitlines())] if name.endswith(".jsonl") else data for name, data in files.items()
    }


@pytest.mark.long
def test_a_backup_carries_a_sqlite_register_to_postgres_and_back_unchanged(masterpoints, demo_home, tmp_path):
    skip_without(servers.postgres_bin(), "the PostgreSQL server programs")
    first, second, third = (tmp_path / f"{name}.zip" for name in ("first", "second", "third"))
    (demo_home / "uploads/photos").mkdir(parents=True, exist_ok=True)
    (demo_home / "uploads/photos/made-up.jpg").write_bytes(b"photo")
    with closing(sqlite3.connect(demo_home / "register.sqlite3")) as writer:
        writer.execute("UPDATE registry_player SET name = 'Half written'")
        assert masterpoints("backup", first).returncode == 0
    assert first.stat().st_mode & 0o077 == 0
    assert b"Half written" not in content(first)["tables/registry_player.jsonl"]
    with servers.own_postgres() as postgres:
        there = {"DATABASE_URL": postgres.url, "MASTERPOINTS_HOME": str(tmp_path / "server")}
        assert "agrees with the ledger" in masterpoints("restore", first, **there).stdout
        masterpoints("backup", second, **there)
        sample = demo_home / "samples/scoring-program.xml"
        posted = masterpoints("post", sample, "--event=NEW", "--date=2025-06-07", "--scale=club", **there)
        assert posted.returncode == 0, posted.stderr
    back = {"MASTERPOINTS_HOME": str(tmp_path / "back")}
    assert masterpoints("restore", second, **back).returncode == 0
    masterpoints("backup", third, **back)
    assert content(third)["uploads/photos/made-up.jpg"] == b"photo"
    assert rows(content(first)) == rows(content(third))


@pytest.mark.long
@pytest.mark.usefixtures("demo_home")
def test_nothing_is_overwritten_and_a_damaged_backup_is_refused(masterpoints, tmp_path):
    backup, cut = tmp_path / "backup.zip", tmp_path / "cut.zip"
    masterpoints("backup", backup)
    cut.write_bytes(backup.read_bytes()[:-500])
    with ZipFile(later := tmp_path / "later.zip", "w") as archive:
        archive.writestr("manifest.json", '{"format": 2}')
    refused = {
        "later version": masterpoints("restore", later),
        "exists already": masterpoints("backup", backup),
        "not empty": masterpoints("restore", backup),
        "not a whole backup": masterpoints("restore", cut, MASTERPOINTS_HOME=str(tmp_path / "new")),
    }
    assert all(done.returncode == 1 and cause in done.stderr for cause, done in refused.items())


def test_the_migrations_are_in_step_with_the_models(masterpoints, initialised):
    initialised("bfi")
    checked = masterpoints("manage", "makemigrations", "--check", "--dry-run", "--skip-checks")
    assert checked.returncode == 0, checked.stdout
