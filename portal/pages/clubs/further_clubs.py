"""Further clubs, from both sides: a club's members from other clubs, and one member's clubs."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from office.reports.club_roster import Roster
from portal.middleware import SignedInRequest
from portal.pages.clubs.fields import PlaceField
from portal.pages.clubs.overview import club_run_by
from portal.pages.gates import officers_only, refusals_on, signed_in
from portal.pages.members.form_pages import form_of, form_page
from registry import access
from registry.membership import further_clubs
from registry.models.places import Club
from registry.models.players import Player
from registry.players.lookup import players_by_number
from rulesets.refusal import Refusal
from rulesets.result import id_key


@officers_only(*access.KEEPERS)
def of_club(request: SignedInRequest, pk: int) -> HttpResponse:
    club, ticked = club_run_by(request, pk), request.POST.getlist("number")
    about = _("With a comma or a new line between each.")
    typed = forms.CharField(label=_("IDs"), help_text=about, widget=forms.Textarea, max_length=2_000, required=False)
    form = form_of(request, {"typed": typed})
    if form.is_valid():
        with refusals_on(form):
            named = _named([*ticked, *re.split(r"[,;\t\r\n]", form.cleaned_data["typed"])])
            added = further_clubs.join(request.user, club, named)
            text = ngettext("%(count)s member was added.", "%(count)s members were added.", len(added))
            messages.success(request, " ".join([text % {"count": len(added)}, ", ".join(map(str, added))]))
            return redirect(request.path)
    roster = Roster(request.user, request.register, club)
    context = {
        "club": club,
        "form": form,
        "ticked": ticked,
        "further": [line.player for line in roster.lines if not line.is_home],
        "visitors": roster.regular_visitors(),
    }
    return render(request, "clubs/further_members.html", context)


@signed_in
def of_member(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    access.require(further_clubs.speaks_for(request.user, player))
    further = player.further_clubs.exclude(club=player.club).select_related("club")
    others = Club.objects.exclude(pk__in=[player.club_id or 0, *(each.club_id for each in further)])
    return form_page(
        request,
        form_of(request, {"club": PlaceField(others.select_related("region"), label=_("Another club"))}),
        lambda club: further_clubs.join(request.user, club, [player]),
        request.path,
        "clubs/further_clubs.html",
        player=player,
        further=further,
    )


@require_POST
@signed_in
def leave(request: SignedInRequest, pk: int, player_pk: int) -> HttpResponse:
    club, player = get_object_or_404(Club, pk=pk), get_object_or_404(Player, pk=player_pk)
    further_clubs.leave(request.user, club, player)
    messages.success(request, _("It is taken off the list."))
    if "from_club" in request.POST or not further_clubs.speaks_for(request.user, player):
        return redirect("clubs:further-members", pk)
    return redirect("clubs:of-member", player_pk)


def _named(typed: list[str]) -> list[Player]:
    if not (numbers := [number.strip() for number in typed if number.strip()]):
        raise Refusal(_("Tick the players to add, or type their IDs."))
    found = players_by_number(numbers)
    if unknown := [number for number in numbers if id_key(number) not in found]:
        raise Refusal(_("Nobody was added: %s is not the ID of a member whom you can add.") % unknown[0])
    return list(dict.fromkeys(found[id_key(number)] for number in numbers))
