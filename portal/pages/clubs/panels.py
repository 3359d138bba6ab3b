"""My club in the menu and on the desk, and a member's clubs on their record."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import Request, SignedInRequest
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.fees.club_renewals import payments_of
from registry.membership.further_clubs import speaks_for
from registry.models.fees import Charge
from registry.models.places import Club
from registry.models.players import Player


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    own = _own_clubs(request)
    for club in own:
        title, page = _("My club") if len(own) == 1 else club.name, reverse("clubs:overview", args=[club.pk])
        yield MenuItem("members", title, page, _("The roster, attendance, and a message to all."), on_desk=True)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    for club in _own_clubs(request):
        page = reverse("clubs:renewals", args=[club.pk])
        yield Tile("waiting", _("Renewals to send on"), page, club.name, club.collected_renewals.unsent().count())
        for charge in payments_of(club).filter(state=Charge.State.DUE):
            yield Tile("due", str(charge), charge.get_absolute_url(), charge.get_state_display())


def member_panels(request: Request, player: Player) -> Iterator[Panel]:
    if player.is_live and not player.guest:
        context = {
            "player": player,
            "further": player.further_clubs.exclude(club=player.club).select_related("club"),
            "collected": player.collected_renewals.unsettled().select_related("club"),
            "may_change": speaks_for(request.user, player),
        }
        yield Panel("clubs/member_panel.html", context)


def _own_clubs(request: SignedInRequest) -> list[Club]:
    return list(dict.fromkeys(office.club for office in access.offices(request.user, access.Role.CLUB) if office.club))
