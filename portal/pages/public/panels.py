"""The desk's links to the member's own page, results and statement, and the menu's to the public site."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem, Tile
from registry import access
from registry.wording import worded


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.is_secretariat(request.user):
        yield MenuItem("site", _("News"), reverse("public:news"), _("What the front page announces."))
        text = _("The brand colour, the footer, and the About, Contact and Privacy pages.")
        yield MenuItem("site", _("Colour, pages and links"), reverse("website:settings"), text)
        yield MenuItem(
            "site", _("Named lists"), reverse("lists:index"), _("Such as the best five results, for selectors.")
        )


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if player := request.user.player:
        page, statement = reverse("public:player", args=[player.number]), reverse("public:statement", args=[player.pk])
        yield Tile("mine", worded(_("My points and %(rank)s")), page, _("Every award, with its working."))
        yield Tile("mine", _("My results"), reverse("public:results", args=[player.pk]), _("Every event, and my form."))
        yield Tile("mine", _("My statement"), statement, _("Every line, to filter and download."))
