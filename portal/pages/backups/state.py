"""How the nightly backups stand, in one sentence for the desk and their page."""

import datetime
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.operations.nightly import KeptBackup
from portal.operations.tasks import BACKUP_JOB
from registry.models.jobs import Job

MOST_DAYS_OLD = 1  # just after midnight, yesterday's is the newest


class BackupState(NamedTuple):
    text: str
    needs_attention: bool
    failure: str = ""  # why the last try failed


def backup_state(backups: list[KeptBackup], today: datetime.date) -> BackupState:
    if settings.BACKUPS_KEPT < 1:
        return BackupState(_("Nightly backups are turned off."), needs_attention=False)
    tried = Job.objects.filter(name=BACKUP_JOB, finished_at__isnull=False).order_by("finished_at").last()
    if not (backups or tried):
        return BackupState(_("The first nightly backup has not been taken yet."), needs_attention=False)
    age = next(((today - backup.day).days for backup in backups if backup.is_whole), None)
    if tried and tried.has_failed:
        return BackupState(f"{_('The last backup failed.')} {_age_in_words(age)}", True, tried.message)
    if backups and not backups[0].is_whole:
        return BackupState(f"{_('The last backup is incomplete.')} {_age_in_words(age)}", True)
    return BackupState(_age_in_words(age), age is None or age > MOST_DAYS_OLD)


def _age_in_words(days: int | None) -> str:
    if days is None:
        return _("There is no complete backup.")
    if days < 1:
        return _("The newest complete backup is from today.")
    return (
        ngettext("The newest complete backup is %s day old.", "The newest complete backup is %s days old.", days) % days
    )
