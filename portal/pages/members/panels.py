"""Membership and fees on the desk, and on a player's page."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.middleware import Request, SignedInRequest
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.fees import charges, dues
from registry.fees.renewals import RENEWAL_SEASON
from registry.membership import offices, transfers
from registry.membership.joining import RECRUITERS
from registry.models.applications import Application, ErasureRequest
from registry.models.fees import Charge
from registry.models.players import Player
from registry.players.standing import MemberState


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    yield from _own(request)
    if request.user.offices:
        yield from _waiting(request)


def player_panels(request: Request, player: Player) -> Iterator[Panel]:
    if access.may_see_private(request.user, player):
        pays = dues.has_dues(request.register) and not (player.guest or player.erased_at)
        context = {"player": player, "standing": dues.standing_of(request.register, player) if pays else None}
        yield Panel("members/player_panel.html", context | {"own": access.is_self(request.user, player)})


def _own(request: SignedInRequest) -> Iterator[Tile]:
    owed = list(charges.owed_by(request.user))
    for charge in owed:
        yield Tile("due", str(charge), charge.get_absolute_url(), charge.get_state_display())
    if player := request.user.player:
        yield Tile("mine", _("My details"), reverse("members:mine"), _("Contact details, photo, privacy and history."))
    if player and dues.has_dues(request.register):
        standing, page = dues.standing_of(request.register, player), reverse("members:dues", args=[player.pk])
        until = standing.paid_until
        text = _("Paid until %s.") % date_format(until) if until else ""
        if standing.state != MemberState.PAID_UP or not until:
            text = f"{standing.state.label}. {text}".strip()
        soon = standing.lapsed or (until and until <= request.register.today() + RENEWAL_SEASON)
        if soon and standing.is_member and not any(charge.fee == dues.RENEWAL for charge in owed):
            lapsed = standing.state == MemberState.LAPSED
            yield Tile("due", _("Your membership has lapsed") if lapsed else _("Renew your membership"), page, text)
        else:
            yield Tile("mine", _("My dues"), page, text)


def _waiting(request: SignedInRequest) -> Iterator[Tile]:
    user, secretariat = request.user, access.is_secretariat(request.user)
    if secretariat:
        count = Application.objects.filter(state=Application.State.WAITING).count()
        yield Tile("waiting", _("Registrations"), reverse("members:applications"), count=count)
        yield Tile(
            "waiting", _("Requests for erasure"), reverse("members:erasures"), count=ErasureRequest.objects.count()
        )
    if access.offices(user, *charges.COLLECTORS):
        reported = charges.collected_by(user).filter(state=Charge.State.REPORTED, region__isnull=secretariat)
        yield Tile("waiting", _("Payments to confirm"), reverse("members:fees"), count=reported.count())
        yield Tile("waiting", _("Transfers"), reverse("members:transfers"), count=transfers.waiting_for(user).count())
    if any(fee.owed_to == "region" for fee in request.register.edition.book.policy.fees.values()):
        for region in (office.region for office in access.offices(user, access.Role.REGION)):
            if region and not (region.payment_details or region.payment_address):
                page = reverse("members:place", args=["region", region.pk])
                yield Tile("waiting", _("Enter your bank details"), page, _("Members cannot see how to pay you."))


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    register = request.register
    fees, several = register.edition.book.policy.fees, register.has_regions
    regions = capfirst(register.federation.words.regions)
    about_regions = _("Names, codes and bank details.") if fees else _("Names and codes.")
    pages = (
        (access.SECRETARIES, True, "list", _("Members"), _("Find a member, and keep their record.")),
        (RECRUITERS, True, "spot", _("Register a newcomer"), _("An ID to play under today.")),
        (charges.COLLECTORS, dues.has_dues(register), "renewals", _("Renewals"), _("Record many at once.")),
        (charges.COLLECTORS, bool(fees), "fees", _("Fees and receipts"), _("What is owed, and what has come in.")),
        (transfers.DECIDERS, several, "transfers", _("Transfers"), _("Release a member, or bring one in.")),
        (access.SECRETARIES, True, "clubs", _("Clubs"), _("Their details and affiliation.")),
        (offices.APPOINTERS, several, "regions", regions, about_regions),
        ((), True, "staff", _("Officers and directors"), _("Who holds each office, and handing one over.")),
    )
    for roles, applies, route, title, text in pages:
        if applies and access.offices(request.user, *roles):
            yield MenuItem("members", title, reverse(f"members:{route}"), text, on_desk=route in ("list", "spot"))
