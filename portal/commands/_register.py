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
    from django.conf import settings

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()
    # A command runs the jobs that it starts, so that its work is finished when it exits.
    settings.JOB_DISPATCHER = "registry.jobs.run"


def prepare_database() -> None:
    make_home()
    start_django()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)


def create_register(federation: str) -> "Register":
    from rulesets import catalogue

    catalogue.editions_of(federation)
    prepare_database()
    from registry.founding import found_register

    return found_register(federation)


def open_register() -> "Register":
    missing = Refusal(f"There is no register in {home()}. Make one with `masterpoints init` or `masterpoints demo`.")
    if not os.environ.get("DATABASE_URL") and not database_file().exists():
        raise missing
    make_home()
    start_django()
    from django.db import connection

    from registry.models.register import Register

    if Register._meta.db_table not in connection.introspection.table_names() or not Register.objects.exists():
        raise missing
    return Register.current()
