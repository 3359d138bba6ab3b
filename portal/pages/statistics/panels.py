"""The officers' statistics in their menu."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem
from registry import access


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.offices(request.user, *access.SECRETARIES):
        yield MenuItem("reports", _("Shrinking clubs"), reverse("statistics:shrinking"), _("Fewer tables or members."))
        yield MenuItem("reports", _("Stopped playing"), reverse("statistics:stopped"), _("Members worth a call."))
