"""The nightly check of everything stored against the ledger."""

from functools import partial

from django.utils.translation import gettext as _

from awards.verification import differences
from registry import access
from registry.jobs import report_progress, task
from registry.models.jobs import Job
from registry.models.notices import Topic
from registry.notices import Message, notify

MOST_LISTED = 20


@task("verify", daily=True)
def verify(job: Job) -> str:
    listed, count = [], 0
    for count, difference in enumerate(differences(partial(report_progress, job)), 1):
        if count <= MOST_LISTED:
            listed.append(difference)
    if not count:
        return _("Every total and rank agrees with the ledger.")
    subject = _("The nightly check found differences from the ledger: %s") % count
    body = "\n".join([*listed, _("Run `masterpoints verify` on the server for the whole list.")])
    notify(Topic.OFFICE, (Message(officer, subject, body) for officer in access.holders_of(access.Role.SECRETARIAT)))
    return subject
