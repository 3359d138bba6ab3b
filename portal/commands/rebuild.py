"""`masterpoints rebuild`."""

import click

from portal.commands._register import open_register
from portal.commands.verify import AGREES, check_register


@click.command()
def command() -> None:
    """Work out every stored total and rank again from the ledger, and verify them."""
    open_register()
    from awards.verification import rebuild

    rebuild()
    if not check_register():
        click.echo(AGREES)
