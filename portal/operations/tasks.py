"""Background jobs: the nightly backup."""

from django.conf import settings
from django.utils.translation import gettext as _

from portal.operations.nightly import take_backup
from registry.jobs import Lane, task
from registry.models.jobs import Job
from registry.models.register import Register
from registry.notices import notify_secretariat
from rulesets.refusal import Refusal

BACKUP_JOB, PAGE = "back-up", "/backups/"


@task(BACKUP_JOB, daily=True, lane=Lane.DOWNLOADS)  # so that no posting waits for it
def back_up_nightly(job: Job) -> str:
    if settings.BACKUPS_KEPT < 1:
        return _("Nightly backups are turned off.")
    try:
        taken = take_backup(Register.current().today())
    except Refusal as refusal:
        notify_secretariat(_("The nightly backup failed"), str(refusal), PAGE)
        raise
    if not taken.is_whole:
        notify_secretariat(
            _("The nightly backup is incomplete"), _("Some uploaded files are missing or damaged."), PAGE
        )
    return taken.path.name
