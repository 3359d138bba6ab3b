import subprocess
import sys

import pytest

from tests import servers
from tests.faults.mail_drills import HANGING
from tests.mail.faults import FAULTS
from tests.needs import skip_without


@pytest.mark.parametrize("how", ["celery", "threads"])
def test_real_workers_meet_every_fault_of_a_mail_server(how, pytestconfig):
    skip_without(how == "threads" or servers.installed(), "the PostgreSQL and Redis server programs")
    command = [sys.executable, "-m", "tests.faults.mail_drills", how]
    drilled = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=900)
    assert drilled.stdout.splitlines() == [*FAULTS, HANGING], drilled.stderr[-6000:]
