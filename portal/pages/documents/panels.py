"""The links to cards, certificates and award slips."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from office.documents.cards import may_print
from office.documents.slips import may_print_slips
from portal.middleware import Request, SignedInRequest
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.fees.dues import standing_of
from registry.models.players import Player
from tournaments.models.events import Event


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.offices(request.user, *access.KEEPERS):
        yield MenuItem("members", _("Cards for a club"), reverse("documents:clubs"), _("Ten to an A4 sheet."))


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if player := request.user.player_id:
        page = reverse("documents:overview", args=[player])
        yield Tile(
            "mine", _("Card and certificates"), page, _("Print your membership card, and each promotion's certificate.")
        )


def player_panels(request: Request, player: Player) -> Iterator[Panel]:
    if may_print(request.user, player):
        not_good = not standing_of(request.register, player).is_good
        yield Panel("documents/player_panel.html", {"player": player, "not_good": not_good})


def event_panels(request: Request, event: Event) -> Iterator[Panel]:
    if may_print_slips(request.user, event):
        yield Panel("documents/event_panel.html", {"event": event})
