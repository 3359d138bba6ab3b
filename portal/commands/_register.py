"""Starting Django for the subcommands that work on a register. They import models only after this."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from portal.home import database_file, home, make_home
from rulesets.refusal import Refusal

if TYPE_CHECKING:
    from registry.models.register import Register


def start_django() -> None:
    import django
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured

    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings"))
    except (ImproperlyConfigured, KeyError, ValueError) as error:
        advice = "Check DATABASE_URL, EMAIL_URL, PROXIES and SITE_URL. In a password, write / as %2F and # as %23."
        raise Refusal(f"A setting cannot be read ({error}). {advice}") from error
    django.setup()
    # A command runs the jobs that it starts, so that its work is finished when it exits.
    settings.JOB_DISPATCHER = "registry.jobs.run"


def open_database() -> list[str]:
    """Start Django, connect to the database and return the names of its tables."""
    try:
        make_home()
    except OSError as error:
        raise Refusal(f"The folder {home()} cannot be used: {error.strerror}.") from error
    start_django()
    from django.db import DatabaseError, connection

    from registry import disk

    try:
        return connection.introspection.table_names()
    except DatabaseError as error:
        if disk.is_full(error):
            raise
        raise Refusal(f"The database cannot be opened: {error}") from error


def prepare_database(*, for_demo: bool = False) -> None:
    """Run the migrations that the database lacks. A new demonstration skips them, to start sooner."""
    is_empty = not open_database()
    from django.apps import apps
    from django.core.management import call_command
    from django.db import connection

    from portal.operations.versions import known_migrations, schema_transaction

    if not is_empty:
        known_migrations()
        call_command("migrate", verbosity=0)
        return
    # Use one transaction, since tables left without their migration records could never be migrated.
    with schema_transaction():
        if for_demo:
            with connection.schema_editor() as editor:
                for model in apps.get_models():
                    editor.create_model(model)
        call_command("migrate", fake=for_demo, verbosity=0)


def create_database_and_register(federation: str) -> "Register":
    from rulesets import catalogue

    if federation not in catalogue.federations() and not has_register():  # one that exists may have its own rulebook
        catalogue.editions_of(federation)
    prepare_database()
    from registry.federation import create_register

    return create_register(federation)


def connect() -> None:
    """Connect to the register's database without checking its version, or refuse if there is no register."""
    if not has_register():
        raise _no_register()


def has_register() -> bool:
    return bool(os.environ.get("DATABASE_URL") or database_file().exists()) and "registry_register" in open_database()


def _no_register() -> Refusal:
    place = "that database" if os.environ.get("DATABASE_URL") else home()
    return Refusal(f"There is no register in {place}. Make one with `masterpoints init` or `masterpoints demo`.")


def open_register() -> "Register":
    connect()
    from portal.operations.versions import needs_migrating
    from registry.models.register import Register

    if needs_migrating():
        raise Refusal("This register is from an earlier version. Back it up, then run `masterpoints manage migrate`.")
    if not (register := Register.objects.first()):
        raise _no_register()
    return register
