from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import Tile


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if request.register.is_demo and request.user.offices:
        yield Tile("results", _("Sample files"), reverse("demo:guide"), _("Results to try, and a login for each role."))
