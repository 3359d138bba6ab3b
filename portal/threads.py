"""How a web process shares out its threads, so that some are always left for readers and for the health probes.

A request works only while it has one of a few places, each with its database connection. A program that waits for a
large file gives its place up meanwhile, and keeps nothing but a sleeping thread.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

PLACES = 12
FOR_WRITERS = 4  # of the places
FOR_WAITING_DOWNLOADS = 100  # programs that wait for a large file, since they cannot follow a page of progress
THREADS = PLACES + FOR_WAITING_DOWNLOADS  # the server starts them only as they are needed
POLL = 0.2


class Places:
    """First come, first served, which a semaphore does not promise."""

    def __init__(self, count: int) -> None:
        self.free: list[BaseDatabaseWrapper | None] = [None] * count  # the one last used is at the end
        self.queue: deque[SimpleQueue[BaseDatabaseWrapper | None]] = deque()
        self.lock, self.mine = threading.Lock(), threading.local()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Wait for a place, and use its connection as this thread's own."""
        if (lent := self._take()) is None:
            lent = connections.create_connection(DEFAULT_DB_ALIAS)
            lent.inc_thread_sharing()
        connections[DEFAULT_DB_ALIAS] = self.mine.connection = lent
        try:
            yield
        finally:
            del connections[DEFAULT_DB_ALIAS], self.mine.connection
            self._give(lent)

    def wait_aside(self, is_over: Callable[[], bool], seconds: float) -> None:
        """Wait without a place or a connection. So `is_over` must not ask the database."""
        if lent := getattr(self.mine, "connection", None):
            lent.close()
            self._give(None)
        try:
            deadline = time.monotonic() + seconds
            time.sleep(POLL)
            while not is_over() and time.monotonic() < deadline:
                time.sleep(POLL)
        finally:
            if lent and (spare := self._take()):  # the request goes on with the connection that it began with
                spare.close()

    def _take(self) -> BaseDatabaseWrapper | None:
        with self.lock:
            if self.free:
                return self.free.pop()
            turn: SimpleQueue[BaseDatabaseWrapper | None] = SimpleQueue()
            self.queue.append(turn)
        return turn.get()

    def _give(self, place: BaseDatabaseWrapper | None) -> None:
        with self.lock:
            if self.queue:
                self.queue.popleft().put(place)
            else:
                self.free.append(place)


places = Places(PLACES)
