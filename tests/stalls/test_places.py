"""Requests that wait for a file leave their places, and their connections, to those that have work."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from portal.threads import Places


def test_many_wait_aside_while_another_works_in_the_only_place():
    places, aside, ready = Places(1), threading.Semaphore(0), threading.Event()

    def wait():
        with places.working():
            mine = connections["default"]
            aside.release()
            places.wait_aside(ready.is_set, 60)
            return ready.is_set() and not places.free and connections["default"] is mine

    def work():
        with places.working():
            ready.set()

    with ThreadPoolExecutor(9) as pool:
        waiting = [pool.submit(wait) for _ in range(8)]
        assert all(aside.acquire(timeout=60) for _ in waiting)
        pool.submit(work).result()
        assert all(each.result() for each in waiting)
    assert len(places.free) == 1


def test_a_place_and_its_connection_pass_to_the_next_thread_after_an_error():
    places, used = Places(2), []

    def fail():
        with places.working():
            used.append(connections["default"])
            raise KeyError

    for _thread in range(3):
        with ThreadPoolExecutor(1) as pool, pytest.raises(KeyError):
            pool.submit(fail).result()
    assert (len(set(used)), len(places.free)) == (1, 2)
