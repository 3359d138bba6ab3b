"""Django's Redis cache, with a stand-in for as long as Redis does not answer.

Only the call that finds Redis down waits for it. After that a thread watches for its return.
"""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.cache import BaseCache
from django.core.cache.backends.filebased import FileBasedCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.core.files import locks
from redis import Redis, RedisError

RETRY_SECONDS = 2

logger = logging.getLogger(__name__)
_watchers: dict[str, threading.Thread] = {}
_starting = threading.Lock()


def is_down(url: str) -> bool:
    """Say, without asking Redis, whether this process has found it down."""
    return url in _watchers and _watchers[url].is_alive()


def mark_down(url: str) -> None:
    with _starting:
        if not is_down(url):
            logger.warning("Redis is down. The site goes on without it, and jobs wait.")
            _watchers[url] = threading.Thread(target=_wait_for, args=[url], name="redis-watch", daemon=True)
            _watchers[url].start()


def _wait_for(url: str) -> None:
    while True:
        time.sleep(RETRY_SECONDS)
        try:
            with Redis.from_url(url, socket_connect_timeout=RETRY_SECONDS, socket_timeout=RETRY_SECONDS) as redis:
                redis.set("watch", "", ex=1)  # a Redis that is out of memory still answers a ping
        except RedisError:
            continue
        return


class SharedFolderCache(FileBasedCache):
    """Django's file cache, with an `add` that only one process can win."""

    def __init__(self, folder: Path, params: dict[str, Any]) -> None:
        super().__init__(str(folder), params)
        self.lock_file = folder / "lock"

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with self.lock_file.open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            return super().add(*args, **kwargs)


def _with_stand_in(name: str) -> Callable[..., Any]:
    def call(self: "RedisWithStandIn", *args: Any, **kwargs: Any) -> Any:
        if not is_down(self.url):
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                mark_down(self.url)
        return getattr(self.stand_in(), name)(*args, **kwargs)

    return call


class RedisWithStandIn(RedisCache):
    """The stand-in is the folder `STAND_IN_FOLDER`, which all processes share, or else this process's own memory."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.url, self.params = server, params | {"OPTIONS": params.get("STAND_IN_OPTIONS", {})}

    def stand_in(self) -> BaseCache:
        if folder := self.params.get("STAND_IN_FOLDER"):
            return SharedFolderCache(folder, self.params)
        return LocMemCache(f"stand-in {self.key_prefix}", self.params)

    add = _with_stand_in("add")
    clear = _with_stand_in("clear")
    delete = _with_stand_in("delete")
    delete_many = _with_stand_in("delete_many")
    get = _with_stand_in("get")
    get_many = _with_stand_in("get_many")
    has_key = _with_stand_in("has_key")
    incr = _with_stand_in("incr")
    set = _with_stand_in("set")
    set_many = _with_stand_in("set_many")
    touch = _with_stand_in("touch")
