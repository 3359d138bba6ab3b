"""Sixteen anonymous clients over loopback, against a bare page in as many web processes.

On PostgreSQL the portal has two web processes and Redis, as under Compose. On SQLite it has one, and no Redis.
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import quote

from django.db import connection

from benchmarks._large_register import LAST_DAY
from benchmarks._recent_play import play_weekly
from benchmarks.report import Report
from portal.home import home
from registry import jobs
from registry.models.jobs import Job
from registry.models.players import Player
from tests.servers import BIN, Process, free_port, listening, wait_until
from tournaments.models.events import Event

CLIENTS = 16
SECONDS = float(os.environ.get("LOAD_SECONDS", "6"))  # for each figure
MOST_IMPORTED = 400_000
BARE = "A bare page of three queries"
Sample = Sequence[tuple[str, str]]


class Served(NamedTuple):
    rate: float  # requests a second
    p95: float  # in milliseconds, like the next
    slowest: float


def run(report: Report) -> None:
    chance = random.Random(5)
    sample = chance.sample(list(Player.objects.order_by("pk").values_list("number", "name")), 200)
    play_weekly(sample)
    pages = {
        "Front page": ["/"],
        "Log page": [f"/log/?page={chance.randint(1, report.players // 55)}" for _ in sample],
        "Profile": [f"/players/{number}/" for number, _name in sample],
        "Search": [f"/players/?q={quote(name)}" for _number, name in sample],
    }
    mix, workers = _mix_of_visitors(pages, chance), 1 if connection.vendor == "sqlite" else 2
    with _bare_server(workers) as bare_port, _portal(workers) as port:

        def bare() -> Served:
            """Measured anew beside each part, since a machine's speed drifts."""
            return _warm(bare_port, [f"/{number}/" for number, _name in sample], SECONDS / 2)

        _during(report, port, mix, "a close", "close-year", str(LAST_DAY.year))
        for name, paths in pages.items():
            cached, baseline, drawn = _warm(port, paths), bare(), _load(port, paths, _after(SECONDS), drawn=True)
            for how, served, goal in (("cached", cached, "1.0"), ("not cached", drawn, "0.25")):
                job = f"{name}, {how}, 95% within {served.p95:.0f} ms"
                report.row(job, served.rate, BARE, baseline.rate, goal, "a second")
        baseline = bare()
        with _office("post") as poster:
            busy = _load(port, mix, _after(2 * SECONDS))
            assert poster.poll() is None, "The postings stopped."
        job = "A mix of visitors, with a posting every two seconds"
        report.row(job, busy.rate, BARE, baseline.rate, "0.5", "a second")
        report.row(f"{job}: 95th percentile", busy.p95, BARE, baseline.p95, "3", "ms")
        _during(report, port, mix, "a national report", "report")
        lines = min(MOST_IMPORTED, 20 * report.players)
        _during(report, port, mix, f"an import of {lines:,} lines", "import", "history", _history_file(lines))


def _mix_of_visitors(pages: dict[str, list[str]], chance: random.Random) -> list[str]:
    """Each kind of page has a fixed share. Within a kind, the nth page is asked for 1/n as often as the first."""
    events = [f"/events/{pk}/" for pk in Event.objects.order_by("-pk").values_list("pk", flat=True)]
    log = ["/log/", *(f"/log/?page={number}" for number in range(2, 21))]
    shares = ((25, ["/"]), (20, log), (20, ["/events/", *events]), (25, pages["Profile"]), (10, pages["Search"]))
    return [
        path
        for share, paths in shares
        for path in chance.choices(paths, [1 / n for n in range(1, len(paths) + 1)], k=50 * share)
    ]


def _during(report: Report, port: int, mix: list[str], name: str, *words: str | Path) -> None:
    """The mix's rate until that work ends, or for four times the usual time, against its rate just before."""
    quiet = _warm(port, mix)
    with _office(*words) as work:
        start, is_late = time.monotonic(), _after(4 * SECONDS)
        busy = _load(port, mix, lambda: work.poll() is not None or is_late())
        taken = time.monotonic() - start
        assert work.wait() == 0, f"{name} failed"
    job = f"The mix during {taken:.0f} s of {name}, the slowest in {busy.slowest:.0f} ms"
    report.row(job, busy.rate, "The mix when all is quiet", quiet.rate, "0.5", "a second")


def _history_file(lines: int) -> Path:
    chance, path = random.Random(3), home() / "history.csv"
    numbers = list(Player.objects.order_by("pk").values_list("number", flat=True)[: lines // 100])
    with path.open("w", encoding="utf-8") as file:
        file.write("ID,Date,Type,Points,Event\n")
        for n in range(lines):
            event = n // 40
            file.write(
                f"{chance.choice(numbers)},{2000 + event % 10}-06-15,local,{chance.randint(1, 15)},Old {event}\n"
            )
    return path


@contextmanager
def _office(*words: str | Path) -> Iterator["subprocess.Popen[bytes]"]:
    with Process([sys.executable, "-m", "benchmarks._office_work", *words], stdout=subprocess.PIPE) as office:
        office.process.stdout.readline()
        yield office.process


@contextmanager
def _bare_server(workers: int) -> Iterator[int]:
    port = free_port()
    words = [BIN / "granian", "--interface=wsgi", f"--port={port}", f"--workers={workers}", "--blocking-threads=4"]
    with Process([*words, "benchmarks._bare_page:application"], port):
        yield port


@contextmanager
def _portal(workers: int) -> Iterator[int]:
    with patch("registry.jobs.dispatch"):  # count tonight's jobs as done, or a server without Redis would start them
        jobs.enqueue_daily()
    Job.objects.update(state=Job.State.DONE)
    with ExitStack() as stack:
        redis_url = ""
        if workers > 1:
            port = free_port()
            words = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", home()]
            stack.enter_context(Process(words, port))
            redis_url = f"redis://127.0.0.1:{port}/0"
        port = free_port()
        words = [BIN / "masterpoints", "serve", f"--port={port}", f"--workers={workers}"]
        stack.enter_context(Process(words, env=os.environ | {"REDIS_URL": redis_url, "BACKUPS_KEPT": "0"}))
        wait_until(lambda: listening(port), "the portal")
        yield port


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def _warm(port: int, paths: Sequence[str], seconds: float = SECONDS) -> Served:
    """The load, once each page has been visited."""
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(lambda path: _visits(port, iter([path])), [*set(paths), *paths[:1] * CLIENTS]))
    return _load(port, paths, _after(seconds))


def _load(port: int, paths: Sequence[str], is_over: Callable[[], bool], *, drawn: bool = False) -> Served:
    """With `drawn`, no address is asked for twice, so that each page is looked for, drawn and stored."""

    def wanted(client: int) -> Iterator[str]:
        chance = random.Random(client)
        for number in itertools.count():
            path = chance.choice(paths)
            yield f"{path}{'&' if '?' in path else '?'}visit={client}-{number}" if drawn else path
            if is_over():
                return

    with ThreadPoolExecutor(CLIENTS) as pool:
        start = time.perf_counter()
        times = [each for own in pool.map(lambda n: _visits(port, wanted(n)), range(CLIENTS)) for each in own]
        rate = len(times) / (time.perf_counter() - start)
    return Served(rate, statistics.quantiles(times, n=20)[-1], max(times))


def _visits(port: int, paths: Iterator[str]) -> list[float]:
    """The milliseconds that each took. Any error ends the benchmark."""
    times = []
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        for path in paths:
            start = time.perf_counter()
            client.request("GET", path)
            response = client.getresponse()
            assert response.read() and response.status == 200, f"{path} gave {response.status}"
            times.append(1000 * (time.perf_counter() - start))
    return times
