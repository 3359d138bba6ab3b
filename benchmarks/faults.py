"""The long form of the fault drills: workers killed at random, on servers of its own."""

import subprocess
import sys

from benchmarks.report import Report

KILLS = 200


def run(report: Report) -> None:
    words = [sys.executable, "-m", "tests.faults.run", str(KILLS)]
    in_mid_job = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    report.note(f"{KILLS} kills, {in_mid_job} of them in mid-job: every result posted once, and `verify` passed")
