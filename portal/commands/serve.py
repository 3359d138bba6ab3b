"""`masterpoints serve`."""

import os
import signal
import socket
import subprocess
import sys
from typing import NoReturn

import click

from portal.commands._register import open_register
from portal.threads import THREADS
from rulesets.refusal import Refusal

LOOPBACK = "127.0.0.1"
port_option = click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)


@click.command()
@port_option
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--workers", default=1, type=click.IntRange(1, 64), show_default=True, help="Web processes.")
def command(port: int, host: str, workers: int) -> None:
    """Serve the portal."""
    serve(port, host, workers)


def serve(port: int, host: str = LOOPBACK, workers: int = 1) -> NoReturn:
    """Replace this process with the web server, so that a signal sent to it stops the server."""
    register = open_register()
    from portal.operations.safety import unsafe_settings

    if faults := list(unsafe_settings(register, reachable=host != LOOPBACK, workers=workers)):
        raise Refusal("\n".join(faults))
    try:
        socket.create_server((host, port)).close()  # Granian would silently share a port that is in use
    except OSError as error:
        raise Refusal(f"Port {port} of {host} cannot be used: {error.strerror}. Choose another with --port.") from error
    address = os.environ.setdefault("SITE_URL", f"http://{LOOPBACK}:{port}")
    click.echo(f"The portal is at {address}/ (Ctrl-C stops it).")
    where = [f"--host={host}", f"--port={port}", f"--workers={workers}"]
    how = ["--interface=wsgi", f"--blocking-threads={THREADS}", "--respawn-failed-workers", "--workers-kill-timeout=10"]
    _become([sys.executable, "-m", "granian", *where, *how, "--log-level=error", "portal.wsgi:application"])


def _become(words: list[str]) -> NoReturn:
    # Windows has no real exec: it splits the words at spaces and returns to the prompt. Its Ctrl-C reaches a child.
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_signal: None)
        sys.exit(subprocess.call(words))
    os.execv(words[0], words)
