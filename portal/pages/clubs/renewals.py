"""Collecting renewals at the club, and sending them on."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from portal.middleware import SignedInRequest
from portal.pages.clubs.overview import club_run_by
from portal.pages.gates import officers_only, refusals_on
from portal.pages.members.dues import require_dues
from registry import access
from registry.fees import club_renewals
from registry.fees.dues import RENEWAL
from registry.fees.renewals import RENEWAL_SEASON
from registry.models.clubs import CollectedRenewal
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.players.roster import members
from registry.players.standing import paid_for, with_standing
from rulesets.refusal import Refusal

PAYMENTS_SHOWN = 20


@officers_only(*access.KEEPERS)
def renewals(request: SignedInRequest, pk: int) -> HttpResponse:
    require_dues(request)
    club, ticked = club_run_by(request, pk), request.POST.getlist("paid")
    owing = _owing(request.register, club)
    if request.method == "POST":
        offered = {f"{player.pk}:{year}": (player, year) for player, years in owing.items() for year in years}
        with refusals_on(request):
            if not offered.keys() >= set(ticked):
                raise Refusal(_("The list has changed since you opened it, so nothing was noted. Check it again."))
            count = club_renewals.collect(request.user, club, [offered[each] for each in ticked])
            messages.success(request, ngettext("%s renewal is noted.", "%s renewals are noted.", count) % count)
            return redirect("clubs:renewals", pk)
    unsent = list(club.collected_renewals.unsent().select_related("player").order_by("player__search_name", "year"))
    context = {
        "club": club,
        "amount": request.register.fee_amount(RENEWAL),
        "owing": [(player, {f"{player.pk}:{year}": str(year) for year in years}) for player, years in owing.items()],
        "ticked": ticked,
        "unsent": unsent,
        "in_hand": sum(row.hundredths for row in unsent),
        "payments": club_renewals.payments_of(club).order_by("-pk")[:PAYMENTS_SHOWN],
    }
    return render(request, "clubs/renewals.html", context)


@require_POST
@officers_only(*access.KEEPERS)
def send_on(request: SignedInRequest, pk: int) -> HttpResponse:
    club = club_run_by(request, pk)
    with refusals_on(request):
        first, *others = club_renewals.send_on(request.user, club)
        if not others:
            return redirect(first)
        messages.info(request, _("These members owe their dues to different offices, so there is a payment for each."))
    return redirect("clubs:renewals", pk)


@require_POST
@officers_only(*access.KEEPERS)
def take_off(request: SignedInRequest, pk: int, row_pk: int) -> HttpResponse:
    row = club_run_by(request, pk).collected_renewals.filter(pk=row_pk).first()
    with refusals_on(request):
        if row is None:
            raise Refusal(_("That renewal is no longer waiting to be sent on."))
        club_renewals.take_off(request.user, row)
        messages.success(request, _("%s is off the list.") % row.player)
    return redirect("clubs:renewals", pk)


@require_POST
@officers_only(*access.KEEPERS)
def withdraw(request: SignedInRequest, pk: int, charge_pk: int) -> HttpResponse:
    club = club_run_by(request, pk)
    charge = get_object_or_404(club_renewals.payments_of(club), pk=charge_pk)
    with refusals_on(request):
        club_renewals.withdraw(request.user, club, charge)
        messages.success(request, _("The payment is withdrawn, and its renewals are back on the list."))
    return redirect("clubs:renewals", pk)


def _owing(register: Register, club: Club) -> dict[Player, list[int]]:
    """The home members who have a year to pay that no club has collected. Next year is offered as it draws near."""
    today, home = register.today(), members(register).filter(club=club)
    collected = set(CollectedRenewal.objects.unsettled().filter(player__club=club).values_list("player", "year"))
    years = defaultdict(list)
    for year in range(today.year, (today + RENEWAL_SEASON).year + 1):
        for pk in home.values_list("pk", flat=True).difference(home.filter(paid_for(year, today)).values_list("pk")):
            if (pk, year) not in collected:
                years[pk].append(year)
    players = with_standing(home.filter(pk__in=years), register, today).order_by("search_name", "pk")
    return {player: years[player.pk] for player in players}
