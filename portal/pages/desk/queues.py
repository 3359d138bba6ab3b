"""Lists of results: what waits for my office, and what I have sent. Both can pass on many at once."""

from collections.abc import Sequence
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from awards.posting import approval, batches
from portal.middleware import SignedInRequest
from portal.pages.desk.permissions import senders_only
from portal.pages.gates import officers_only
from portal.pages.jobs.passed_on import report_gone
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from registry import access
from registry.models.places import Club, Region
from tournaments.models.events import Revision
from tournaments.models.uploads import Upload
from tournaments.permissions import SENDERS, queue_of, visible_revisions
from tournaments.results import standing_decisions
from tournaments.results.drafts import WITH_AUTHOR
from tournaments.results.findings import Summary

State = Revision.State
PAGE = 100


def drafts_of(request: SignedInRequest) -> QuerySet[Revision]:
    return Revision.objects.filter(author=request.user, state__in=WITH_AUTHOR).order_by("date", "pk")


def _for_listing(revisions: QuerySet[Revision]) -> QuerySet[Revision]:
    return revisions.select_related("event__region", "event__club", "author").defer("stored_result")


class QueueFilter(forms.Form):
    """Filters the queue by the hosts and kinds of event that have a result waiting."""

    def __init__(self, request: SignedInRequest, waiting: QuerySet[Revision]) -> None:
        super().__init__(request.GET)
        regions = Region.objects.filter(pk__in=waiting.values("event__region"))
        clubs = Club.objects.filter(pk__in=waiting.values("event__club"))
        groups = {
            capfirst(request.register.federation.words.regions): {f"region:{each.pk}": str(each) for each in regions},
            _("Clubs"): {f"club:{each.pk}": str(each) for each in clubs},
        }
        places = {"": _("Anywhere"), **{group: options for group, options in groups.items() if options}}
        keys = set(waiting.order_by().values_list("scale_key", flat=True).distinct())
        scales = (edition.book.scales for edition in request.register.editions)
        kinds = {key: scale.title for each in scales for key, scale in each.items() if key in keys}
        self.fields["place"] = forms.ChoiceField(label=_("Held by"), choices=places, required=False)
        self.fields["kind"] = forms.ChoiceField(
            label=_("Kind of event"), choices={"": _("Any")} | kinds, required=False
        )

    def condition(self) -> Q:
        """Return the filter. An invalid choice matches nothing, so that other results are not ticked by mistake."""
        if not self.is_valid():
            self.errors.clear()
            return Q(pk__in=[])
        field, _colon, pk = self.cleaned_data["place"].partition(":")
        kind = self.cleaned_data["kind"]
        return (Q(**{f"event__{field}": pk}) if pk else Q()) & (Q(scale_key=kind) if kind else Q())


class QueueRow(NamedTuple):
    revision: Revision
    summary: Summary
    days_waiting: int
    may_tick: bool
    ticked: bool


@officers_only(*access.SECRETARIES)
def queue(request: SignedInRequest) -> HttpResponse:
    revisions = queue_of(request.user)
    if elsewhere := "elsewhere" in request.GET:
        waiting = visible_revisions(request.user).filter(state=State.WAITING)
        revisions = waiting.exclude(pk__in=revisions).order_by("submitted_at", "pk")
    form, tick = QueueFilter(request, revisions), request.GET.get("tick", "")
    page = page_of(request, _for_listing(revisions.filter(form.condition())), PAGE)
    rows = [_queue_row(request, revision, tick) for revision in page]
    context = {
        "form": form,
        "filtered": form.has_changed(),
        "page": page,
        "rows": rows,
        "tick": tick,
        "clean": sum(not row.summary.counts for row in rows if row.may_tick),
        "harmless": sum(row.summary.has_only_known_guests for row in rows if row.may_tick),
        "elsewhere": elsewhere,
        "approving": access.is_secretariat(request.user),
        "may_let_pass": bool(standing_decisions.roles_of(request.user)),
    }
    return render(request, "desk/queue.html", context)


def _queue_row(request: SignedInRequest, revision: Revision, tick: str) -> QueueRow:
    summary = _last_summary(revision)
    days = (request.register.today() - timezone.localdate(revision.submitted_at)).days
    ticked = summary.has_only_known_guests if tick == "guests" else tick != "none" and not summary.counts
    may_tick = not (summary.has_errors or batches.needs_own_preview(revision))
    return QueueRow(revision, summary, max(days, 0), may_tick, ticked)


def _last_summary(revision: Revision) -> Summary:
    """Release 1 stored only how many findings a result had, so such a result is checked again."""
    if revision.finding_counts is None and (revision.error_count or revision.warning_count):
        return Summary.of(approval.review_of(revision).findings)
    return Summary.stored(revision.finding_counts or {})


@officers_only()
def results(request: SignedInRequest) -> HttpResponse:
    sent = visible_revisions(request.user).exclude(state__in=[State.DRAFT, State.SUPERSEDED])
    sent = sent.exclude(state=State.WITHDRAWN, submitted_at=None).exclude(pk__in=drafts_of(request))
    if text := request.GET.get("q", "").strip():
        sent = sent.filter(name__icontains=text)
    drafts = _for_listing(drafts_of(request))[:PAGE]
    context = {
        "drafts": drafts,
        "fresh": [each for each in drafts if each.state == State.DRAFT and not each.event.posted_id],
        "uploads": Upload.objects.filter(sender=request.user, revision=None).count(),
        "page": page_of(request, _for_listing(sent.order_by("-date", "-pk")), PAGE),
        "text": text,
        "sender": bool(access.offices(request.user, *SENDERS)),
    }
    return render(request, "desk/results.html", context)


@require_POST
@senders_only
def pass_on_waiting(request: SignedInRequest) -> HttpResponse:
    ticks = [
        batches.Tick(each.pk, each.waiting_for, request.POST.get(f"findings-{each.pk}") or _last_summary(each).digest)
        for each in ticked_among(request, queue_of(request.user))
    ]
    kept = QueryDict(mutable=True)
    kept.update({name: request.POST[name] for name in ("place", "kind") if request.POST.get(name)})
    return _pass_on(request, ticks, reverse("desk:queue", query=kept))


@require_POST
@senders_only
def submit_drafts(request: SignedInRequest) -> HttpResponse:
    return submit_all(request, ticked_among(request, drafts_of(request)), reverse("desk:results"))


def ticked_among(request: SignedInRequest, revisions: QuerySet[Revision]) -> list[Revision]:
    """Return the ticked results. Each tick includes the office that held it, so a second click takes no second step."""
    if not (ticked := set(request.POST.getlist("result"))):
        messages.info(request, _("Tick the results to pass on."))
    found = [each for each in revisions.defer("stored_result") if f"{each.pk}:{each.waiting_for}" in ticked]
    report_gone(request, len(ticked) - len(found))
    return found


def submit_all(
    request: SignedInRequest, drafts: Sequence[Revision], onward: str, waiver_reason: str = ""
) -> HttpResponse:
    return _pass_on(request, [batches.Tick(draft.pk, draft.waiting_for) for draft in drafts], onward, waiver_reason)


def _pass_on(
    request: SignedInRequest, ticks: Sequence[batches.Tick], onward: str, waiver_reason: str = ""
) -> HttpResponse:
    if not ticks:
        return redirect(onward)
    return redirect(progress_page(batches.start(request.user, ticks, waiver_reason).pk, onward))
