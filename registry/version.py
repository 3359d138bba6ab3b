"""The register's version: a key under which anything drawn from the register can be kept and never be stale."""

import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection

from registry.models.register import Register
from registry.version_triggers import TOKENS


def register_version() -> str:
    """A text that changes with any visible write, with the federation's date and with the code. It costs one query.

    Read it before any of the data that you keep under it, the `Register` row included.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT federation_key, {TOKENS[connection.vendor]} FROM {Register._meta.db_table}")
        federation_key, tokens = cursor.fetchone()
    today = Register(federation_key=federation_key).today()
    return sha256(f"{tokens} {today} {release()}".encode()).hexdigest()[:32]


@cache
def release() -> str:
    """A digest of the code, templates, libraries and settings that shape a page. A build from git has no number."""
    digest = sha256(f"{settings.SITE_URL} {settings.SENDS_MAIL} {settings.SECRET_KEY}".encode())
    root = Path(__file__).parent.parent
    for folder in [*(root / package for package in ("rulesets", *settings.OUR_APPS)), settings.ASSETS / "templates"]:
        for path in sorted(folder.rglob("*.*")):
            if path.suffix in (".py", ".yaml", ".html", ".txt", ".typ"):
                digest.update(path.read_bytes())
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    digest.update(" ".join(sorted(libraries)).encode())
    return digest.hexdigest()
