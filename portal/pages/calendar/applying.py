"""Applying for a place on the calendar, or changing an application. The terms are shown before it is sent."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.calendar.forms import TournamentForm, plan_forms
from portal.pages.gates import officers_only, refusals_on
from registry import access
from tournaments.models.calendar import Tournament
from tournaments.permissions import SENDERS
from tournaments.sanctions import applications
from tournaments.sanctions.terms import prepare, terms_of

ROW_COUNT = "event-TOTAL_FORMS"


@officers_only(*SENDERS)
def apply(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    tournament = get_object_or_404(applications.in_view_of(request.user), pk=pk) if pk else Tournament()
    access.require(pk is None or applications.may_change(request.user, tournament))
    data = _with_rows_asked_for(request.POST) if request.method == "POST" else None
    form, rows = TournamentForm(request, data, tournament), plan_forms(request, data, tournament)
    context: dict[str, object] = {"form": form, "rows": rows, "changing": pk}
    if "more" not in request.POST and all([form.is_valid(), rows.is_valid()]):
        plans = [row.plan_of(tournament) for row in rows if row.cleaned_data and not row.cleaned_data["DELETE"]]
        with refusals_on(form):
            if "send" in request.POST:
                tournament = (applications.change if pk else applications.apply)(request.user, tournament, plans)
                messages.success(request, _next_step(tournament))
                return redirect(tournament)
            prepare(request.register, tournament, plans)
            context |= {"plans": plans, "terms": terms_of(request.register, tournament, plans)}
    return render(request, "calendar/apply.html", context)


def _with_rows_asked_for(posted: QueryDict) -> QueryDict:
    data = posted.copy()
    if "more" in data and (count := data.get(ROW_COUNT, "")[:3]).isdecimal():
        data[ROW_COUNT] = str(int(count) + 1)
    return data


def _next_step(tournament: Tournament) -> str:
    if tournament.state == Tournament.State.GRANTED:
        return _("The tournament is on the public calendar.")
    if tournament.charge and tournament.charge.is_open:
        return _("Your application has been sent. Pay the fee next: the decision waits for it.")
    return _("Your application has been sent. You will be told of the decision.")
