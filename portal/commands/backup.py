"""`masterpoints backup`."""

from pathlib import Path

import click

from portal.commands._register import connect


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the whole register, uploads included, to one new file. The portal may stay in use."""
    connect()
    from portal.operations.backup import back_up

    manifest = back_up(file)
    click.echo(f"{file} holds {sum(table.rows for table in manifest.tables.values())} rows.", err=True)
