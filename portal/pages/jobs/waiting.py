"""What is truly happening to a job that has not finished, in words."""

import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext as _

from portal.dispatch import workers_are_down
from registry import jobs
from registry.models.jobs import Job
from registry.wording import worded

PICKING_UP = datetime.timedelta(seconds=3)  # a free worker has taken a job by then


class JobStatus(NamedTuple):
    title: str
    badge: str
    note: str = ""
    is_stuck: bool = False


def status_of(job: Job) -> JobStatus:
    now, is_running = timezone.now(), job.state == Job.State.RUNNING
    if is_running and not jobs.is_stranded(job):
        return JobStatus(_("Working on it"), _("Running"))
    if not is_running and datetime.timedelta() <= now - job.due_at < PICKING_UP:
        return JobStatus(_("Working on it"), _("Waiting"))
    if workers_are_down():
        note = _(
            "The part of the server that does long work is not answering. Nothing is lost: this goes on by itself "
            "when it is back. If that takes more than a few minutes, tell the %(office)s, or whoever runs the server."
        )
        return JobStatus(_("This is held up"), _("No worker"), worded(note), is_stuck=True)
    if is_running:
        note = _("The server stopped in the middle of this. It will be taken up again within a minute.")
        return JobStatus(_("This was interrupted"), _("Interrupted"), note, is_stuck=True)
    if job.due_at > now:
        wait = timeuntil(job.due_at + datetime.timedelta(minutes=1))
        return JobStatus(_("Waiting to try again"), _("Waiting"), _("The next try is within %s.") % wait, is_stuck=True)
    note = _("This has not started yet, because other work is ahead of it.")
    if now - job.due_at > datetime.timedelta(minutes=1):
        note += " " + _("It has waited for %s.") % timesince(job.due_at)
    return JobStatus(_("Waiting its turn"), _("Waiting"), note)
