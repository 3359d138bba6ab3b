from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem, Tile
from registry import access
from registry.mail import failures


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.is_secretariat(request.user):
        yield MenuItem("register", _("Email"), reverse("mail:overview"), _("Addresses that fail, and a test mail."))


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if access.is_secretariat(request.user):
        page = reverse("mail:overview")
        yield Tile("waiting", _("Mailings that are held up"), page, count=failures.held_up().count())
        yield Tile("waiting", _("Email addresses that fail"), page, count=len(failures.failing_addresses()))
