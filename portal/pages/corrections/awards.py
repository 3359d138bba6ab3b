"""The awards of a posted event: moving one, and ruling on one."""

from functools import partial
from itertools import groupby

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import identifying, rulings
from awards.corrections.held import expires_on
from awards.models.results import Award
from awards.posting.holds import membership_hold
from portal.middleware import SignedInRequest
from portal.pages.corrections.candidates import candidates_context
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import MoveForm, RulingForm
from portal.pages.corrections.seat_choices import SeatsField
from portal.pages.gates import secretariat_only
from portal.pages.paging import page_of
from registry import audit
from registry.models.players import Player
from registry.names import folded
from registry.players.facts import Hold, holds_on
from tournaments.models.events import Event


@secretariat_only
def awards(request: SignedInRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.exclude(posted=None), pk=pk)
    rows = Award.objects.filter(revision=event.posted_id).defer("working").select_related("player", "ruling__actor")
    rows = rows.prefetch_related("revision").order_by("place", "entry", "seat", "point_type", "date")
    sought = request.GET.get("q", "")
    seats = [list(seat) for _position, seat in groupby(rows, lambda award: award.position)]
    found = [seat for seat in seats if folded(sought) in folded(f"{seat[0].name_in_result} {seat[0].player or ''}")]
    context = {"event": event, "sought": sought, "page": page_of(request, found), "trail": audit.trail_of(event)}
    return render(request, "corrections/awards.html", context)


@secretariat_only
def move(request: SignedInRequest, pk: int) -> HttpResponse:
    award = get_object_or_404(Award, pk=pk)
    revision, form = award.revision, MoveForm(request.POST or None, initial={"player": request.GET.get("chosen")})
    name = revision.result.entries[award.entry].seats[award.seat].name
    _offer_more(request, form, award)
    context = _award_context(award) | candidates_context(
        request, name, Player.objects.exclude(awards__revision=revision)
    )
    if form.is_valid():
        chosen = form.cleaned_data["player"]
        hold = holds_on(request.register, [chosen], award.date).get(chosen.pk)
        context |= {"chosen": chosen, "hold": hold and Hold(hold).label}
    page = CorrectionPage(
        _("Move an award") if award.player_id else _("Identify a player"),
        _("The partner's award stays as it is. Later corrections of the result keep to this decision."),
        _("Credit the award to this player"),
        partial(_moved, award),
        _return_address(request, award),
        "corrections/move.html",
        context,
    )
    return preview_and_confirm(request, page, form, partial(identifying.identify, request.user, award))


def _moved(award: Award) -> str:
    seat = Award.objects.filter(revision=award.revision_id, entry=award.entry, seat=award.seat)
    if held := seat.exclude(hold="").first():
        return _("The award is now this player's, but it is held: %s.") % held.get_hold_display()
    return _("The award has been credited.")


def _offer_more(request: SignedInRequest, form: MoveForm, award: Award) -> None:
    """Add fields for the same person's other awards, ticked if at the same club, and for remembering the spelling."""
    club = award.revision.event.club
    if others := identifying.seats_spelt_alike(request.register, award):
        form.fields["others"] = SeatsField(
            request,
            others,
            label=_("These are written the same way. Tick those that are the same person's"),
            ticked=lambda each: club is not None and each.award.revision.event.club == club,
        )
    if spelling := identifying.spelling_to_remember(award):
        label = _("%(club)s should remember %(name)s as this player") % {"club": club, "name": spelling}
        form.fields["remember"] = forms.BooleanField(label=label, required=False)
    form.order_fields(["player", "others", "remember"])


@secretariat_only
def rule(request: SignedInRequest, pk: int) -> HttpResponse:
    award = get_object_or_404(Award, pk=pk)
    form = RulingForm(award, request.POST or None)
    page = CorrectionPage(
        _("Withhold an award") if form["pay"].is_hidden else _("Rule on an award"),
        _("Nobody moves up. To disqualify an entry and rescore the rest, amend the result instead."),
        _("Make the ruling"),
        _("The ruling is on record."),
        _return_address(request, award),
        "corrections/ruling.html",
        _award_context(award),
    )
    return preview_and_confirm(request, page, form, partial(rulings.rule_on, request.user, award))


def _award_context(award: Award) -> dict[str, object]:
    entry = list(award.revision.awards.filter(entry=award.entry).select_related("player").order_by("seat", "pk"))
    return {
        "award": award,
        "amounts": [each for each in entry if each.seat == award.seat],
        "partners": {each.seat: each for each in entry if each.seat != award.seat}.values(),
        "expires": expires_on(award),
        "also_held": award.hold not in ("", award.first_hold) and membership_hold(award),
    }


def _return_address(request: SignedInRequest, award: Award) -> str:
    if "held" in request.GET:
        return reverse("corrections:held")
    return reverse("corrections:awards", args=[award.revision.event_id])
