"""The office's side of a tournament: the lists of applications and overdue results, and the decisions."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.middleware import Request, SignedInRequest
from portal.pages.gates import officers_only, refusals_on
from portal.pages.paging import page_of
from registry import access, audit
from tournaments.models.calendar import Addition, Tournament
from tournaments.permissions import SENDERS
from tournaments.sanctions import additions, applications
from tournaments.sanctions.overdue import overdue
from tournaments.sanctions.prospectus import MOST_MEGABYTES
from tournaments.sanctions.terms import terms_of

State = Tournament.State
A_PAGE = 40


def office_view(request: Request, tournament: Tournament) -> dict[str, object]:
    """What a tournament's page adds for those concerned with it."""
    undecided, plans = tournament.state == State.APPLIED, list(tournament.plans.all())
    terms = terms_of(request.register, tournament, plans) if undecided else None
    addition = tournament.additions.select_related("charge").last()
    if addition and addition.state == Addition.State.WAITING:
        undecided, terms = True, additions.terms_of_addition(request.register, addition, plans)
        plans = addition.plans() or plans
    return {
        "inside": True,
        "plans": plans,
        "terms": terms,
        "addition": addition,
        "most_megabytes": MOST_MEGABYTES,
        "waivable": sorted({finding.code for finding in terms.errors}) if terms else [],
        "decides": undecided and access.is_secretariat(request.user),
        "changes": tournament.state != State.CANCELLED and applications.may_change(request.user, tournament),
        "trail": audit.trail_of(tournament),
    }


@officers_only()
def listing(request: SignedInRequest, *, waiting: bool) -> HttpResponse:
    found = applications.tournaments_visible_to(request.user).select_related("region", "club", "charge")
    found = applications.awaiting_decision(found) if waiting else found.reverse()
    page = page_of(request, found, A_PAGE)
    context = {"page": page, "waiting": waiting, "may_apply": bool(access.offices(request.user, *SENDERS))}
    return render(request, "calendar/applications.html", context)


@officers_only()
def overdue_results(request: SignedInRequest) -> HttpResponse:
    missing = overdue(applications.tournaments_visible_to(request.user), request.register.today())
    page = page_of(request, list(missing.items()), A_PAGE)
    return render(request, "calendar/overdue.html", {"page": page})


@require_POST
@officers_only()
def decide(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(applications.tournaments_visible_to(request.user), pk=pk)
    reason = request.POST.get("reason", "")
    with refusals_on(request):
        match request.POST.get("decision"):
            case "grant":
                applications.grant(request.user, tournament, reason, request.POST.get("waive", "").split())
                messages.success(request, _("Granted. It is on the public calendar."))
            case "refuse":
                applications.refuse(request.user, tournament, reason)
            case "cancel":
                applications.cancel(request.user, tournament, reason)
    return redirect(tournament)
