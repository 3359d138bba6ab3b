"""Sending reports on schedule."""

from django.utils.translation import gettext as _

from awards.reports.issuing import issue_due_reports
from registry.jobs import task
from registry.models.jobs import Job
from registry.models.register import Register


@task("reports-due", daily=True)
def reports_due(job: Job) -> str:
    return _("Reports issued: %s.") % issue_due_reports(Register.current())
