"""The bank statement in the officers' menu."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem
from registry import access
from registry.fees.charges import COLLECTORS


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if request.register.has.fees and access.offices(request.user, *COLLECTORS):
        yield MenuItem("members", _("Bank statement"), reverse("bank:statement"), _("Match its lines to fees."))
