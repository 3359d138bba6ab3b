"""`masterpoints verify`."""

import click

from portal.commands._register import open_register
from rulesets.refusal import Refusal


@click.command()
def command() -> None:
    """Recompute every stored total and rank from the ledger."""
    open_register()
    check_register()


def check_register() -> None:
    from awards.verification import differences

    count = 0
    for difference in differences():
        count += 1
        click.echo(difference, err=True)
    if count:
        raise Refusal(f"The register differs from its ledger in {count} places.")
    click.echo("Every total and rank agrees with the ledger.")
