"""`masterpoints export`."""

import datetime
import sys

import click

from awards.tables.csv import csv_lines
from portal.commands._register import DATE, open_register


@click.group()
def command() -> None:
    """Write the register out."""


@command.command()
@click.option("--as-of", type=DATE, metavar="DATE", help="The holding at the end of this day. The default is today.")
def balances(as_of: datetime.datetime | None) -> None:
    """Every player's points and rank, as CSV."""
    register = open_register()
    from awards.balance_sheet import balance_sheet

    sys.stdout.writelines(csv_lines(balance_sheet(register, as_of.date() if as_of else register.today())))
