"""Timing, and printing each figure beside its baseline."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time of the work."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@dataclass
class Report:
    players: int

    def row(self, job: str, measured: float, baseline_name: str, baseline: float, goal: str, unit: str = "s") -> None:
        figures = f"{measured:.4g} {unit} | {baseline_name} | {baseline:.4g} {unit} | {measured / baseline:.2f}"
        print(f"| {job} | {figures} | {goal} |", flush=True)

    def note(self, text: str) -> None:
        print(f"| {text} | | | | | |", flush=True)
