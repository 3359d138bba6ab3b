"""The nightly backups in `BACKUP_FOLDER`: taking one, listing them, and removing those no longer needed."""

import datetime
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import is_zipfile

from django.conf import settings

from awards.models.ledger import Posting
from portal.operations.archive import Manifest, check, opened
from portal.operations.backup import back_up
from rulesets.refusal import Refusal

PREFIX, UNFINISHED, INCOMPLETE = "nightly-", "unfinished-nightly.zip", "-incomplete"
NAME = re.compile(rf"{PREFIX}(\d{{4}}-\d\d-\d\d)(?:-(\d+))?({INCOMPLETE})?\.zip")


class KeptBackup(NamedTuple):
    day: datetime.date
    number: int  # among that day's
    is_whole: bool  # or else it lacks an upload that has not been given up, or has been cut short
    path: Path

    def manifest(self) -> Manifest | None:
        with suppress(Refusal), opened(self.path) as (_archive, manifest):
            return manifest
        return None


def kept_backups() -> list[KeptBackup]:
    """Newest first. Files with other names are the operator's, and are never touched."""
    found = []
    for path in settings.BACKUP_FOLDER.glob(f"{PREFIX}*"):
        if named := NAME.fullmatch(path.name):
            with suppress(ValueError):
                day, is_whole = datetime.date.fromisoformat(named[1]), not named[3] and is_zipfile(path)
                found.append(KeptBackup(day, int(named[2] or 1), is_whole, path))
    return sorted(found, reverse=True)


def take_backup(day: datetime.date) -> KeptBackup:
    """Write the day's backup, and read it back. Only then does it get its name, and only then are others removed."""
    folder: Path = settings.BACKUP_FOLDER
    unfinished = folder / UNFINISHED
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.unlink(missing_ok=True)
        for left_by_a_crash in folder.glob(f"{UNFINISHED}.*"):
            shutil.rmtree(left_by_a_crash)
        back_up(unfinished, allow_missing_files=True)
        with opened(unfinished) as (archive, manifest):
            check(archive, manifest)
        is_whole = all(fault.is_given_up for fault in manifest.file_faults)
        # It never replaces one of the same day: the register may since have been lost, or restored from an older one.
        number = 1 + max((backup.number for backup in kept_backups() if backup.day == day), default=0)
        name = f"{PREFIX}{day}{f'-{number}' if number > 1 else ''}{'' if is_whole else INCOMPLETE}.zip"
        taken = KeptBackup(day, number, is_whole, unfinished.replace(folder / name))
        for old in _not_needed(taken):
            old.path.unlink()
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be used: {error.strerror}.") from error
    return taken


def _not_needed(taken: KeptBackup) -> list[KeptBackup]:
    """An incomplete backup never pushes out a whole one. Nor does that of a register which has lost its ledger."""
    others = [backup for backup in kept_backups() if backup != taken]
    alike = [backup for backup in others if backup.is_whole == taken.is_whole]
    earlier_days = sorted({backup.day for backup in alike} - {taken.day}, reverse=True)
    spare = [backup for backup in alike if backup.day in earlier_days[settings.BACKUPS_KEPT - 1 :]]
    if taken.is_whole:
        spare += [backup for backup in others if not backup.is_whole]
    longest = max([taken, *others], key=_postings_in)  # the first of equals
    return [backup for backup in spare if backup != longest]


def _postings_in(backup: KeptBackup) -> int:
    manifest = backup.manifest()
    return manifest.tables[Posting._meta.db_table].rows if manifest else 0
