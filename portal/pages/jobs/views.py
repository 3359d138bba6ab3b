"""Listing jobs, and retrying or dismissing a failed one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.jobs.progress import preview_page
from portal.pages.jobs.waiting import status_of
from portal.pages.paging import page_of
from registry import jobs
from registry.models.jobs import Job


@secretariat_only
def listing(request: SignedInRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    unfinished = Job.objects.exclude(state__in=[Job.State.DONE, Job.State.DISMISSED])
    shown = Job.objects.filter(state=state) if state in Job.State.values else unfinished
    page = page_of(request, shown.select_related("actor").order_by("-id"))
    rows = [(job, preview_page(job), None if job.has_failed or job.finished_at else status_of(job)) for job in page]
    return render(request, "jobs/list.html", {"page": page, "rows": rows, "state": state, "states": Job.State.choices})


@secretariat_only
@require_POST
def retry(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_on(request):
        jobs.retry(request.user, get_object_or_404(Job, pk=pk))
        messages.success(request, _("The job will be tried again."))
    return redirect("jobs:list")


@secretariat_only
@require_POST
def dismiss(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_on(request):
        jobs.dismiss(request.user, get_object_or_404(Job, pk=pk))
        messages.success(request, _("The job is dismissed. Its work was not done."))
    return redirect("jobs:list")
