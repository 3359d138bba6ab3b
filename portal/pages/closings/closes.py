"""The secretariat's pages for year ends."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Count, F, Q, Sum
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from awards.closings import committing, figures, preview, schedule
from awards.models.closings import Close
from portal.middleware import SignedInRequest
from portal.pages.closings.forms import RestateForm, YearForm
from portal.pages.downloads import download_table
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from registry import audit, previews
from registry.exports.tables import Report
from registry.models.jobs import Job
from registry.models.players import Player
from rulesets.refusal import Refusal

MOST_UNPOSTED_LISTED = 20
NOTABLE = ~Q(rank_after="") | ~Q(grade_before=F("grade_after"))


def address_of(close: Close) -> str:
    return reverse("closings:close", args=[close.date.year, close.key])


def _find(request: SignedInRequest, year: int, key: str) -> Close:
    try:
        return schedule.close_of(request.register, year, key)
    except Refusal as refusal:
        raise Http404 from refusal


def _watch(job: Job, close: Close) -> HttpResponse:
    return redirect(progress_page(job.pk, address_of(close)))


def _confirm(request: SignedInRequest, close: Close, start: Callable[[], Job]) -> HttpResponse:
    """Start the job, or start a new preview if the one that the officer saw is out of date."""

    def start_if_fresh(seen: str) -> Job:
        committing.require_fresh_preview(close, seen)
        return start()

    try:
        job = previews.confirm_once(request.POST.get("confirm", ""), close.source, start_if_fresh).job
    except previews.OutOfDate as refusal:
        messages.warning(request, str(refusal))
        job = committing.start_preview(request.user, close)
    return _watch(job, close) if job else redirect(address_of(close))


@secretariat_only
def overview(request: SignedInRequest) -> HttpResponse:
    register, today = request.register, request.register.today()
    committed = list(Close.objects.committed().select_related("committed_by").reverse())
    form = None if committed else YearForm(request.GET or None, initial={"year": today.year - 1})
    if form and form.is_valid():
        coming = schedule.closes_in(register, form.cleaned_data["year"])
    else:
        coming = list(schedule.upcoming_closes(register))[: len(register.edition.closings())]
    context = {"committed": committed, "coming": coming, "form": form, "today": today}
    return render(request, "closings/overview.html", context | {"has_closings": register.has.year_ends})


@secretariat_only
def close(request: SignedInRequest, year: int, key: str) -> HttpResponseBase:
    close = _find(request, year, key)
    context: dict[str, Any] = {"close": close, "terms": close.terms, "edition": close.edition}
    if close.previewed_at:
        context |= _preview(request, close)
    if close.committed_at:
        return _committed(request, close, context)
    if request.method == "POST":
        with refusals_on(request):
            schedule.require_next_due(request.register, close)
            return _confirm(request, close, partial(committing.start_commit, request.user, close))
        return redirect(address_of(close))
    try:
        schedule.require_next_due(request.register, close)
    except Refusal as refusal:
        context["not_yet"] = str(refusal)
    unposted = preview.unposted_results(close)
    context |= {"unposted": unposted[:MOST_UNPOSTED_LISTED], "unposted_count": unposted.count()}
    return render(request, "closings/close.html", context)


def _preview(request: SignedInRequest, close: Close) -> dict[str, Any]:
    effects = close.effects.select_related("player").order_by("-deducted", F("value_after").desc(nulls_last=True), "pk")
    sums = effects.aggregate(players=Count("pk"), taken=Sum("deducted"), notable=Count("pk", filter=NOTABLE))
    only_notable = "changes" in request.GET
    page = page_of(request, effects.filter(NOTABLE) if only_notable else effects)
    return {
        "sums": sums,
        "effects": page,
        "only_notable": only_notable,
        "stale": preview.is_stale(close),
        "token": previews.make_token(close.previewed_state),
    }


def _committed(request: SignedInRequest, close: Close, context: dict[str, Any]) -> HttpResponseBase:
    as_published = "published" in request.GET
    if extension := request.GET.get("format"):
        tables = figures.committed_tables(request.register, close, as_published)
        report = Report(close.title, tables, _("As first published") if as_published else "")
        return download_table(request, report, extension, Player.objects.count())
    if not close.terms.restates_itself:
        form = context["form"] = RestateForm(request.POST if "reason" in request.POST else None)
        if form.is_valid():
            return _confirm(
                request, close, partial(committing.start_restating, request.user, close, form.cleaned_data["reason"])
            )
        context["corrected"] = preview.has_later_lines(close)
    rows = (
        figures.snapshots_in_order(close, as_published).select_related("player")
        if close.terms.figure
        else figures.players_deducted(close)
    )
    context |= {"as_published": as_published, "trail": audit.trail_of(close)}
    context["page"] = page_of(request, rows)
    if close.terms.deducts:
        context["deducted"] = figures.total_deducted(close)
    return render(request, "closings/committed.html", context)


@require_POST
@secretariat_only
def prepare(request: SignedInRequest, year: int, key: str) -> HttpResponse:
    close = _find(request, year, key)
    return _watch(committing.start_preview(request.user, close), close)


@secretariat_only
def preview_sheet(request: SignedInRequest, year: int, key: str, extension: str) -> HttpResponseBase:
    close = _find(request, year, key)
    if close.previewed_at is None:
        raise Http404
    table = preview.preview_table([(close, preview.stored_changes(close))])
    return download_table(request, Report(close.title, [table]), extension, close.effects.count())
