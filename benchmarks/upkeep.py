"""The commands that read a whole register."""

import tempfile

from benchmarks._command import cost_of
from benchmarks.closings import bare_sum
from benchmarks.report import Report, seconds


def run(report: Report) -> None:
    baseline = seconds(bare_sum, repeats=3)
    with tempfile.TemporaryDirectory() as folder:
        for name, rest, goal in (
            ("verify", [], "5 times, and 500 MB"),
            ("export balances", [], "500 MB"),
            ("backup", [f"{folder}/backup.zip"], "5 times, and 500 MB"),
        ):
            cost = cost_of(*name.split(), *rest)
            job = f"`{name}`, in {cost.megabytes} MB"
            report.row(job, cost.seconds, "bare SUM by player and type", baseline, goal)
