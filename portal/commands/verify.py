"""`masterpoints verify`."""

from pathlib import Path

import click

from portal.commands._options import FILE, warn
from portal.commands._register import open_register, start_django
from rulesets.refusal import Refusal

HOW_TO_MEND = 'To mend them, run `masterpoints mend --dry-run`, or open Corrections, "Faults" in the portal.'
HOW_TO_FIND = 'Put them back in {}, or give them up as lost under The register, "Backups" in the portal.'
AGREES = "Every total and rank agrees with the ledger."


class LedgerDiffers(Refusal):
    pass


@click.command()
@click.option("--backup", type=FILE, help="Check this backup's counts and digests instead. It needs no register.")
def command(backup: Path | None) -> None:
    """Recompute every stored total and rank from the ledger, judge every award's hold again, and check the uploads."""
    if backup:
        return _check_backup(backup)
    open_register()
    faults = check_register()
    if not faults:
        click.echo(AGREES)
    _check_uploads()
    if faults:
        raise click.exceptions.Exit(1)
    return None


def _check_backup(path: Path) -> None:
    start_django()
    from portal.operations.archive import check, opened, refuse_faulty_files

    with opened(path) as (archive, manifest):
        check(archive, manifest)
    refuse_faulty_files(manifest.file_faults, f"Apart from these, {path} is as it was written.")
    warn(map(str, manifest.file_faults))
    if manifest.uploads is None:
        warn(["This backup is from release 1, and has no digests. Only `restore` can tell whether it lacks an upload."])
    click.echo(f"{path} is as it was written: {manifest}.")


def _check_uploads() -> None:
    from django.conf import settings

    from portal.operations.archive import refuse_faulty_files
    from registry.uploaded_files import faults_on_disk

    faults = faults_on_disk()
    refuse_faulty_files(faults, HOW_TO_FIND.format(settings.MEDIA_ROOT))
    warn(map(str, faults))


def check_register() -> int:
    """Refuse a register that differs from its ledger. Print the faults in its records, and return their number."""
    from awards.verification import ledger_differences, record_faults
    from portal.operations.processes import map_in_processes

    count = 0
    for difference in ledger_differences(mapper=map_in_processes):
        count += 1
        click.echo(difference, err=True)
    if faults := record_faults():
        click.echo("\n".join([*faults, f"Faults in the records: {len(faults)}. {HOW_TO_MEND}"]), err=True)
    if count:
        raise LedgerDiffers(f"The register differs from its ledger in {count} places.")
    return len(faults)
