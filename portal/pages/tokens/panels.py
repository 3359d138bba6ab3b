from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import Tile


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if request.user.offices:
        yield Tile("mine", _("API tokens"), reverse("tokens:list"), _("Let a scoring program act for you."))
