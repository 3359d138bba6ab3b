"""`masterpoints code`."""

import click

from portal.commands._register import open_register
from rulesets.refusal import Refusal


@click.command()
@click.argument("who")
def command(who: str) -> None:
    """Print a one-time link into the account of an ID or user name that is locked out."""
    open_register()
    from registry.access import operator
    from registry.accounts.codes import link_to, paper_code
    from registry.accounts.holders import holders_named

    holders = holders_named(who)
    if len(holders) != 1:
        raise Refusal(f"'{who}' names {len(holders)} people. Give one ID or user name.")
    click.echo(link_to(paper_code(operator(), holders[0])))
