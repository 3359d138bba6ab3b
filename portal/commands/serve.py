"""`masterpoints serve`."""

import os
import sys
from typing import NoReturn

import click

from portal.commands._register import open_register

port_option = click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)


@click.command()
@port_option
def command(port: int) -> None:
    """Serve the portal."""
    open_register()
    click.echo(f"The portal is at http://127.0.0.1:{port}/", err=True)
    serve(port)


def serve(port: int) -> NoReturn:
    """Become the web server, so that a signal to this process stops it."""
    os.environ.setdefault("SITE_URL", f"http://127.0.0.1:{port}")
    options = ["--interface=wsgi", "--host=127.0.0.1", f"--port={port}", "--blocking-threads=4", "--log-level=warning"]
    sys.stdout.flush()
    os.execv(sys.executable, [sys.executable, "-m", "granian", *options, "portal.wsgi:application"])
