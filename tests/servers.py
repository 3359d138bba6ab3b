"""Servers that a test starts for itself, and may stop or kill."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

BIN = Path(sys.executable).parent


def postgres_bin():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).parent for path in found if path), None)


def installed():
    return bool(postgres_bin() and shutil.which("redis-server"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=120, every=0.05):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(every)
    return outcome


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    """A program in a process group of its own, so that killing it takes its children too."""

    def __init__(self, words, port=None, **options):
        self.words, self.port, self.options = [*map(str, words)], port, {"stdout": subprocess.DEVNULL} | options

    def start(self):
        self.process = subprocess.Popen(self.words, start_new_session=True, **self.options)
        if self.port:
            wait_until(lambda: self.process.poll() is not None or listening(self.port), self.words[0])
            assert self.process.poll() is None, f"{self.words} ended"
        return self

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_error):
        self.kill()


class Postgres:
    def __init__(self, folder):
        self.data, self.port = folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.owner = "postgres" if os.geteuid() == 0 else None  # the server will not run as root
        if self.owner:
            shutil.chown(folder, self.owner)
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *words):
        command = [postgres_bin() / program, "--pgdata", self.data, *words]
        subprocess.run(command, user=self.owner, cwd=self.data, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.data} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--options", options, "--log", f"{self.data}/log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")


@contextmanager
def own_postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def own_services():
    """PostgreSQL, Redis, and the environment of a register that uses them."""
    with ExitStack() as stack:
        home, postgres, port = (
            stack.enter_context(tempfile.TemporaryDirectory()),
            stack.enter_context(own_postgres()),
            free_port(),
        )
        words = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", home]
        redis = stack.enter_context(Process(words, port))
        settings = {"DATABASE_URL": postgres.url, "REDIS_URL": f"redis://127.0.0.1:{port}/0", "MASTERPOINTS_HOME": home}
        settings["TMPDIR"] = home  # where a worker dumps the messages that it could not give back
        yield postgres, redis, os.environ | settings | {"DJANGO_SETTINGS_MODULE": "portal.settings"}


@contextmanager
def redis_down(settings, folder):
    """Gives the caches a Redis that refuses connections: a port that is held, with nothing listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{held.getsockname()[1]}/0"
        cache = settings.SHARED_CACHE | {"LOCATION": url, "STAND_IN_FOLDER": folder}
        settings.CACHES = settings.CACHES | {"default": cache, "responses": cache}
        with patch("portal.redis_cache._wait_for", lambda _url: over.wait()):
            over = threading.Event()
            try:
                yield url
            finally:
                over.set()
