"""`masterpoints init`."""

import click

from portal.commands._register import create_register


@click.command()
@click.option("--federation", required=True, help="Whose register this is: bfi, sabf, nibu or hkcba.")
def command(federation: str) -> None:
    """Make an empty register."""
    register = create_register(federation.strip().lower())
    click.echo(f"The register of {register.name} is ready.", err=True)
