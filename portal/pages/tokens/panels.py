from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    yield MenuItem("results", _("API tokens"), reverse("tokens:list"), _("Let a scoring program act for you."))
