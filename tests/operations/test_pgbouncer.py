"""The portal through a PgBouncer of its own, in front of a PostgreSQL of its own."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests import servers
from tests.needs import skip_without

CONFIGURATION = """
[databases]
by_session = host=127.0.0.1 port={postgres} dbname=postgres user=postgres pool_mode=session
by_transaction = host=127.0.0.1 port={postgres} dbname=postgres user=postgres pool_mode=transaction
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
"""
LOOK = """
from django.db import connection
from portal.postgres import sessions_are_shared
from registry import jobs
job = jobs.enqueue("verify")
job.refresh_from_db()
cursor = connection.cursor()
cursor.execute("SELECT current_setting('jit'), current_setting('work_mem')")
print(job.state, *cursor.fetchone(), sessions_are_shared())
"""


@pytest.mark.long
def test_pooling_by_session_works_and_pooling_by_transaction_is_refused(masterpoints):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    skip_without(program and servers.installed(), "the PgBouncer and PostgreSQL server programs")
    with servers.own_postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        port, settings = servers.free_port(), Path(folder, "pgbouncer.ini")
        settings.write_text(CONFIGURATION.format(postgres=postgres.port, port=port))
        Path(folder).chmod(0o755)
        with servers.Process([program, "--quiet", settings], port, user="postgres" if os.geteuid() == 0 else None):
            pooled = f"postgres://postgres@127.0.0.1:{port}/by_"
            made = masterpoints("init", "--federation=nibu", DATABASE_URL=pooled + "session")
            assert made.returncode == 0, made.stderr
            seen = masterpoints("manage", "shell", "--no-imports", "-c", LOOK, DATABASE_URL=pooled + "session")
            assert seen.stdout.split() == ["done", "off", "32MB", "False"], seen.stderr
            refused = masterpoints("serve", f"--port={port}", DATABASE_URL=pooled + "transaction")
            assert (refused.returncode, "pool_mode = session" in refused.stderr) == (1, True)
