import subprocess
import sys

from tests import servers
from tests.faults.production_drill import STEPS
from tests.needs import skip_without


def test_a_production_installation_through_its_pages(pytestconfig):
    skip_without(servers.installed(), "the PostgreSQL and Redis server programs")
    command = [sys.executable, "-m", "tests.faults.production_drill"]
    drilled = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=900)
    assert drilled.stdout.split() == list(STEPS), drilled.stderr[-6000:]
