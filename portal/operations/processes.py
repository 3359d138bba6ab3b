"""Sharing a long check of the register among the machine's processors."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import django
from django.db import connection

Batch = TypeVar("Batch")
Outcome = TypeVar("Outcome")
LEAST_BATCHES, MOST_PROCESSES = 10, 4


def map_in_processes(work: Callable[[Batch], Outcome], batches: list[Batch]) -> Iterator[Outcome]:
    """Like `map`. Other processes cannot see an open transaction, so inside one this process does the work."""
    processes = min(os.cpu_count() or 1, MOST_PROCESSES)
    if processes == 1 or len(batches) < LEAST_BATCHES or connection.in_atomic_block:
        yield from map(work, batches)
        return
    connection.close()  # so that no child shares it
    with ProcessPoolExecutor(processes, initializer=django.setup) as pool:
        yield from pool.map(work, batches)
