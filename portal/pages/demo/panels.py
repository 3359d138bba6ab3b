from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if request.register.is_demo:
        yield MenuItem(
            "results",
            _("Try it yourself"),
            reverse("demo:guide"),
            _("Things to try, sample files, and a login for each role."),
            on_desk=True,
        )
