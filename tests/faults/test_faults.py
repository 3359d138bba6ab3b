import csv
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import servers
from tests.faults.run import DRILLS
from tests.needs import skip_without


@pytest.fixture(scope="module")
def drilled(pytestconfig):
    skip_without(servers.installed(), "the PostgreSQL and Redis server programs")
    command = [sys.executable, "-m", "tests.faults.run"]
    return subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=900)


@pytest.mark.parametrize("drill", DRILLS)
def test_every_approved_result_is_posted_once_after_a_fault(drilled, drill):
    assert drill in drilled.stdout.split(), drilled.stderr[-6000:]


def test_several_processes_write_to_sqlite_at_once(masterpoints, initialised, tmp_path):
    (members := tmp_path / "members.csv").write_text("ID,Name\n" + "".join(f"{n},Made-up {n}\n" for n in range(1, 21)))
    pairs = "".join(f"{n},Made-up {n},{n},Made-up {n + 10},{n + 10}\n" for n in range(1, 11))
    (result := tmp_path / "result.csv").write_text("Place,Name 1,ID 1,Name 2,ID 2\n" + pairs)
    initialised("bfi")
    masterpoints("import", "players", members)

    def post(code):
        return masterpoints("post", result, f"--event={code}", "--date=2025-06-07", "--scale=club", "--set=boards=24")

    with ThreadPoolExecutor(5) as pool:
        assert [done.returncode for done in pool.map(post, "AABBC")] == [0] * 5
    balances = {
        row["player_id"]: row["local"] for row in csv.DictReader(io.StringIO(masterpoints("export", "balances").stdout))
    }
    assert (balances["1"], balances["2"], balances["3"]) == ("4.50", "4.05", "0.00")
    assert masterpoints("verify").returncode == 0
