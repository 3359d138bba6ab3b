"""Background jobs: the nightly backup."""

from django.conf import settings
from django.utils.translation import gettext as _

from portal.operations.nightly import take_backup
from registry import access
from registry.jobs import Lane, task
from registry.models.jobs import Job
from registry.models.notices import Topic
from registry.models.register import Register
from registry.notices import Message, notify
from rulesets.refusal import Refusal

BACKUP_JOB = "back-up"


@task(BACKUP_JOB, daily=True, lane=Lane.DOWNLOADS)  # so that no posting waits for it
def back_up_nightly(job: Job) -> str:
    if settings.BACKUPS_KEPT < 1:
        return _("Nightly backups are turned off.")
    try:
        taken = take_backup(Register.current().today())
    except Refusal as refusal:
        _tell_secretariat(_("The nightly backup failed"), str(refusal))
        raise
    if not taken.is_whole:
        _tell_secretariat(_("The nightly backup is incomplete"), _("Some uploaded files are missing or damaged."))
    return taken.path.name


def _tell_secretariat(subject: str, body: str) -> None:
    officers = access.holders_of(access.Role.SECRETARIAT)
    notify(Topic.OFFICE, (Message(officer, subject, body, "/backups/") for officer in officers))
