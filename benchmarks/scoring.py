"""Scoring a large event, and starting the commands that need no register."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.report import Report, seconds
from rulesets import catalogue
from rulesets.result import Entry, Result, Seat

EVENTS = {
    "bfi-2020": ("nationals", {}),
    "bfi-2002": ("state-championship", {}),
    "sabf": ("national", {}),
    "nibu-2016": ("ni-pairs", {"graded_tables": "40"}),
    "hkcba-2025": ("tier1-open", {}),
}


def pairs(count: int) -> Result:
    places = range(1, count + 1)
    return Result("pairs", tuple(Entry(n, (Seat("North", f"{n}1"), Seat("South", f"{n}2"))) for n in places), boards=64)


def run(report: Report) -> None:
    for key, (scale, facts) in EVENTS.items():
        small, large = (seconds(partial(catalogue.edition(key).score, pairs(n), scale, facts), 9) for n in (100, 1000))
        report.row(f"Score 1,000 pairs, {key}", large, "100 pairs", small, "under 0.1 s")
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "result.csv")
        sheet.write_text("Place,Name 1,ID 1,Name 2,ID 2\n" + "".join(f"{n},A,{n}1,B,{n}2\n" for n in range(1, 24)))
        command = [Path(sys.executable).with_name("masterpoints"), "score", sheet, "--rules=bfi-2020", "--scale=club"]
        scoring = seconds(partial(subprocess.run, [*command, "--set=boards=24"], capture_output=True, check=True), 9)
    bare = seconds(partial(subprocess.run, [sys.executable, "-c", "pass"], check=True), 9)
    report.row("`masterpoints score`, start to end", scoring, "`python -c pass`", bare, "under 0.5 s")
