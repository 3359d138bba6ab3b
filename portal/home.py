"""The folder that holds a register's own files: its secret key, its uploads and, by default, its database."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def home() -> Path:
    return Path(os.environ.get("MASTERPOINTS_HOME") or "~/.masterpoints").expanduser().absolute()


def database_file() -> Path:
    return home() / "register.sqlite3"


def key_file() -> Path:
    return home() / "secret-key"


def make_home() -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError), key_file().open("x") as key:
        key_file().chmod(0o600)
        key.write(secrets.token_urlsafe(50))
