"""`masterpoints read`: print any result file as the standard sheet."""

import sys
from typing import BinaryIO

import click

from awards.tables import Table
from awards.tables.csv import csv_lines
from registry.sheets.grid import Limits
from tournaments.readers import read
from tournaments.readers.standard import standard_table


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Print a result file as the standard sheet, in CSV."""
    reading = read(file.read(Limits().size + 1))
    for warning in reading.warnings:
        click.echo(f"Warning: {warning}", err=True)
    sys.stdout.writelines(csv_lines(Table(*standard_table(reading.result))))
