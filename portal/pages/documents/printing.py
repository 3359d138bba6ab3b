"""A player's card and certificates, a club's sheets of cards, and an event's award slips."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from office.documents import cards, certificates, slips
from office.documents.certificates import Attainment
from office.models.documents import Certificate
from portal.middleware import SignedInRequest
from portal.pages.downloads import as_file
from portal.pages.gates import officers_only, signed_in
from portal.pages.paging import page_of
from registry import access
from registry.fees.dues import has_dues, standing_of
from registry.models.places import Club
from registry.models.players import Player
from tournaments.models.events import Event


@signed_in
def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    access.require(cards.may_print(request.user, player))
    issued = {Attainment.of(certificate): certificate for certificate in player.certificates.all()}
    attained = [(attainment, issued.pop(attainment, None)) for attainment in certificates.attainments(player)]
    standing = standing_of(request.register, player)
    context = {
        "player": player,
        "has_card": cards.cardholders().filter(pk=pk).exists(),
        "standing": standing,
        "may_renew": standing.lapsed and standing.is_member and has_dues(request.register),
        "fee": cards.owes_fee(request.user, request.register, player) and request.register.fee_amount(cards.FEE),
        "card": player.cards.filter(cancelled_at=None).first(),
        "attained": attained,
        "replaced": [(certificate, certificates.held_since(certificate)) for certificate in issued.values()],
    }
    return render(request, "documents/overview.html", context)


@signed_in
def card(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    return as_file(cards.print_card(request.user, request.register, player), f"card {player.number}")


@signed_in
@require_POST
def order_card(request: SignedInRequest, pk: int) -> HttpResponse:
    charge = cards.order_card(request.user, get_object_or_404(Player, pk=pk))
    return redirect(charge) if charge else redirect("documents:overview", pk)


@signed_in
@require_POST
def cancel_card(request: SignedInRequest, pk: int) -> HttpResponse:
    if cards.cancel_card(request.user, get_object_or_404(Player, pk=pk)):
        messages.success(request, _("The old card is cancelled. Print a new one."))
    else:
        messages.info(request, _("There was no card to cancel."))
    return redirect("documents:overview", pk)


@signed_in
@require_POST
def issue_certificate(request: SignedInRequest, pk: int, key: str) -> HttpResponse:
    issued = certificates.issue_certificate(request.user, get_object_or_404(Player, pk=pk), key)
    return redirect("documents:certificate", issued.number)


@signed_in
def certificate(request: SignedInRequest, number: int) -> HttpResponse:
    issued = get_object_or_404(Certificate, number=number)
    return as_file(certificates.print_certificate(request.user, request.register, issued), f"{issued} {issued.title}")


@officers_only(*access.KEEPERS)
def clubs(request: SignedInRequest) -> HttpResponse:
    members = cards.cardholders_under(request.user).exclude(club=None)
    sizes = members.values_list("club", "club__name").annotate(size=Count("pk")).order_by("club__name", "club")
    page = page_of(request, sizes)
    step = cards.CARDS_AT_ONCE
    rows = [(pk, name, [(at + 1, min(at + step, size)) for at in range(0, size, step)]) for pk, name, size in page]
    return render(request, "documents/clubs.html", {"page": page, "rows": rows})


@signed_in
def club_cards(request: SignedInRequest, pk: int, first: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    return as_file(cards.print_club_cards(request.user, request.register, club, first), f"cards {club} {first}")


@signed_in
def award_slips(request: SignedInRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    return as_file(slips.print_slips(request.user, request.register, event), f"award slips {event}")
