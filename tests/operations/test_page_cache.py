"""A real server's cached pages follow what other processes do."""

import os
import sqlite3
from contextlib import closing
from urllib.request import urlopen

from tests.servers import BIN, Process, free_port


def test_a_command_and_plain_sql_show_at_once(initialised, masterpoints, tmp_path):
    home, port = initialised("bfi"), free_port()
    (tmp_path / "players.csv").write_text("ID,Name,State\n100001,Made-up Newcomer,West Bengal\n")
    inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")}

    def found():
        with urlopen(f"http://127.0.0.1:{port}/players/?q=100001") as page:
            assert page.headers["ETag"]
            return page.read().decode()

    words = [BIN / "granian", "--interface=wsgi", f"--port={port}", "portal.wsgi:application"]
    with Process(words, port, env=inherited | {"MASTERPOINTS_HOME": str(home)}):
        assert "Newcomer" not in found()
        assert masterpoints("import", "players", tmp_path / "players.csv").returncode == 0
        assert "Newcomer" in found()
        with closing(sqlite3.connect(next(home.glob("*.sqlite3")), timeout=60)) as database, database:
            database.execute("UPDATE registry_player SET hidden = 1")
        assert "Newcomer" not in found()
