"""Today's register must take a later version's migrations."""

import functools

import pytest

from tests import servers
from tests.needs import skip_without


@pytest.fixture
def with_settings(masterpoints, pytestconfig):
    """The command, under one of the settings modules in this folder."""
    return lambda name, **more: functools.partial(
        masterpoints, DJANGO_SETTINGS_MODULE=f"tests.operations.{name}", PYTHONPATH=str(pytestconfig.rootpath), **more
    )


def upgrade(later):
    migrated = later("manage", "migrate", "--skip-checks")
    assert "9999_made_up... OK" in migrated.stdout, migrated.stderr
    assert "agrees with the ledger" in later("verify").stdout  # which also looks for the triggers


@pytest.mark.long
def test_a_later_version_migrates_sqlite_and_restores_its_backup(masterpoints, with_settings, initialised, tmp_path):
    initialised("bfi")
    later, elsewhere = with_settings("later_settings"), {"MASTERPOINTS_HOME": str(tmp_path / "new")}
    (sheet := tmp_path / "sheet.csv").write_text("ID,Name,Date,Local\n1,Made-up One,2020-01-31,12.5\n")
    assert [masterpoints("import", kind, sheet).returncode for kind in ("players", "history")] == [0, 0]
    assert "earlier version" in later("verify").stderr
    assert later("backup", tmp_path / "before.zip").returncode == 0
    upgrade(later)
    assert "later version" in masterpoints("init", "--federation=bfi").stderr
    assert later("restore", tmp_path / "before.zip", **elsewhere).returncode == 0
    assert "1,Made-up One,0.00,12.50" in later("export", "balances", **elsewhere).stdout


@pytest.mark.long
def test_a_later_version_migrates_postgres(masterpoints, with_settings):
    skip_without(servers.postgres_bin(), "the PostgreSQL server programs")
    with servers.own_postgres() as postgres:
        assert masterpoints("init", "--federation=bfi", DATABASE_URL=postgres.url).returncode == 0
        upgrade(with_settings("later_settings", DATABASE_URL=postgres.url))
