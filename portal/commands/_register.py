"""Starting Django for the subcommands that work on a register. They import models only after this."""

import os
from typing import TYPE_CHECKING

import click

from portal.home import database_file, home, make_home
from rulesets.refusal import Refusal

if TYPE_CHECKING:
    from registry.models.register import Register

DATE = click.DateTime(["%Y-%m-%d", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y"])


def start_django() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()


def create_register(federation: str, *, is_demo: bool = False) -> "Register":
    from rulesets import catalogue

    catalogue.editions_of(federation)
    make_home()
    start_django()
    from django.core.management import call_command

    from registry.founding import found_register

    call_command("migrate", verbosity=0)
    return found_register(federation, is_demo=is_demo)


def open_register() -> "Register":
    """Jobs that the command starts are run by it, so that its work is finished when it exits."""
    missing = Refusal(f"There is no register in {home()}. Make one with `masterpoints init` or `masterpoints demo`.")
    if not os.environ.get("DATABASE_URL") and not database_file().exists():
        raise missing
    make_home()
    start_django()
    from django.conf import settings
    from django.db import connection

    from registry.models.register import Register

    settings.JOB_DISPATCHER = "registry.jobs.run"
    if Register._meta.db_table not in connection.introspection.table_names() or not Register.objects.exists():
        raise missing
    return Register.current()
