"""`masterpoints restore`."""

from pathlib import Path

import click

from portal.commands._options import file_argument, warn
from portal.commands._register import open_database
from portal.commands.verify import AGREES, LedgerDiffers, check_register
from rulesets.refusal import Refusal

ADVICE = "The backup is restored. Run `masterpoints rebuild` to work those out again from the ledger."
MAIL_WAITS = (
    "Emails that were waiting when the backup was taken: {}. They may have gone since. "
    "They are sent when the portal starts, unless it first runs without EMAIL_URL."
)


@click.command()
@file_argument
@click.option("--allow-missing-files", is_flag=True, help="Restore although some uploads are missing or damaged.")
def command(file: Path, allow_missing_files: bool) -> None:
    """Load a backup into an empty database of either kind, and verify it. A refused backup leaves nothing behind."""
    open_database()
    from portal.operations.restore import restore
    from registry.mail.delivery import waiting_notices

    warn(map(str, restore(file, allow_missing_files=allow_missing_files)))
    if waiting := waiting_notices().count():
        warn([MAIL_WAITS.format(waiting)])
    try:
        faults = check_register()
    except LedgerDiffers as differs:
        raise Refusal(f"{differs} {ADVICE}") from differs
    if not faults:
        click.echo(AGREES)
