"""The desk's way to the news, and to the member's own statement."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import Tile
from registry import access


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if request.user.player_id:
        statement = reverse("public:statement", args=[request.user.player_id])
        yield Tile("mine", _("My statement"), statement, _("Every line, to filter and download."))
    if access.is_secretariat(request.user):
        yield Tile("register", _("News"), reverse("public:news"), _("What the front page announces."))
