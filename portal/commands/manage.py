"""`masterpoints manage`."""

import click

from portal.commands._register import start_django


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands."""
    from django.core.management import execute_from_command_line

    start_django()
    execute_from_command_line(["masterpoints manage", *arguments])
