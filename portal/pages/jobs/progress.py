"""The page on which somebody waits for the job that they started."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from awards.posting import batches
from office.reports import issuing
from portal.middleware import SignedInRequest
from portal.pages.gates import signed_in
from portal.pages.jobs.passed_on import report_outcome
from portal.pages.jobs.waiting import status_of
from registry import access
from registry.models.jobs import Job

# What is said when a job is done, unless the job has left a message of its own.
DONE = {
    "amend-rules": _("The rulebook is amended."),
    "withdraw-amendment": _("The amendment is withdrawn."),
    "change-reading": _("The reading is changed."),
    "move-edition-start": _("The first day is moved."),
    "upload-table": _("The table is recorded."),
    "commit-close": _("The year end is committed."),
    issuing.JOB: _("The report is issued, and this copy is kept."),
}


def progress_page(job_pk: int | None, onward: str) -> str:
    return reverse("jobs:progress", args=[job_pk], query={"next": onward})


def preview_page(job: Job) -> str:
    """Where a job that follows a preview can be previewed again."""
    about = job.arguments
    match job.name:
        case "commit-close" | "restate-close":
            return reverse("closings:close", args=[about["year"], about["closing"]])
        case "change-reading":
            return reverse("corrections:reading", args=[about["edition"], about["reading"]])
        case "move-edition-start":
            return reverse("corrections:first-day", args=[about["edition"]])
        case "upload-table" | "apply-table":
            return reverse("corrections:rules")
        case "import":
            return reverse("imports:batch", args=[about["batch"]])
    return ""


@signed_in
def progress(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows a job's progress, and goes on to `next` when it is done."""
    job = get_object_or_404(Job, pk=pk)
    access.require(job.actor_id == request.user.pk or access.is_secretariat(request.user))
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, allowed_hosts=None)):
        onward = reverse("home:desk")
    if job.state == Job.State.DONE:
        if job.name == batches.JOB:
            report_outcome(request, job)
        elif job.name in DONE:
            messages.success(request, job.message or DONE[job.name])
        return redirect(job.outcome["address"] if job.name == issuing.JOB and job.outcome else onward)
    context = {"job": job, "onward": onward, "preview_page": preview_page(job)}
    if job.has_failed:
        return render(request, "jobs/progress.html", context)
    status = status_of(job)
    # This page is gone in a second, so messages are left unread for the page that follows it.
    response = render(request, "jobs/progress.html", context | {"messages": [], "status": status})
    response["Refresh"] = "5" if status.is_stuck else "1" if job.done == 0 else "2"
    return response
