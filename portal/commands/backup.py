"""`masterpoints backup`."""

from pathlib import Path

import click

from portal.commands._options import warn
from portal.commands._register import connect


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--allow-missing-files", is_flag=True, help="Back up although some uploads are missing or damaged.")
def command(file: Path, allow_missing_files: bool) -> None:
    """Write the whole register, uploads included, to one new file. The portal may stay in use."""
    connect()
    from portal.operations.backup import back_up

    manifest = back_up(file, allow_missing_files=allow_missing_files)
    warn(map(str, manifest.file_faults))
    click.echo(f"{file} holds {manifest}.", err=True)
