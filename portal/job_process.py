"""The process in which `serve` runs jobs when there is no Redis.

A busy thread in the web process would make its readers wait for Python's lock after every row that they fetch.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import django
from django.utils.module_loading import import_string

RESTART_SECONDS = 2

logger = logging.getLogger(__name__)


class JobProcess(threading.Thread):
    """Keeps the process running. It is woken through its standard input, and ends when this process does."""

    def __init__(self, start_threads: str) -> None:
        super().__init__(name="job-process", daemon=True)
        self.words = [sys.executable, "-m", __name__, start_threads]
        self.child: subprocess.Popen[bytes] | None = None

    def run(self) -> None:
        while True:
            with subprocess.Popen(self.words, stdin=subprocess.PIPE, bufsize=0) as self.child:
                self.child.wait()
            time.sleep(RESTART_SECONDS)
            logger.error("The job process ended, and is started again")

    def is_running(self) -> bool:
        return self.child is not None and self.child.returncode is None

    def wake(self) -> None:
        if self.child and self.child.stdin:
            with suppress(OSError, ValueError):  # its successor looks for jobs as it starts
                self.child.stdin.write(b".")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the web process, and so this one
    django.setup()
    threads = import_string(sys.argv[1])()
    while os.read(sys.stdin.fileno(), 4096):
        for thread in threads:
            thread.wanted.set()
    os._exit(0)  # a job that is cut short is taken up after the next start


if __name__ == "__main__":
    main()
