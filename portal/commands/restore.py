"""`masterpoints restore`."""

from pathlib import Path

import click

from portal.commands._options import file_argument, warn
from portal.commands._register import open_database
from portal.commands.verify import AGREES, LedgerDiffers, check_register
from rulesets.refusal import Refusal

ADVICE = (
    "Nothing was restored. To restore it all the same, add --allow-differences, and then run `masterpoints rebuild`."
)


@click.command()
@file_argument
@click.option("--allow-missing-files", is_flag=True, help="Restore although some uploads are missing or damaged.")
@click.option("--allow-differences", is_flag=True, help="Restore although stored figures differ from the ledger.")
def command(file: Path, allow_missing_files: bool, allow_differences: bool) -> None:
    """Load a backup into an empty database of either kind, and verify it. A refusal leaves nothing behind."""
    open_database()
    from portal.operations.restore import restoring

    with restoring(file, allow_missing_files=allow_missing_files) as file_faults:
        try:
            faults = check_register()
        except LedgerDiffers as differs:
            if not allow_differences:
                raise Refusal(f"{differs} {ADVICE}") from differs
            faults = 1
            warn([f"{differs} Run `masterpoints rebuild`."])
    warn(map(str, file_faults))
    if not faults:
        click.echo(AGREES)
