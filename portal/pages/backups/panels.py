from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.operations.nightly import kept_backups
from portal.pages.backups.state import backup_state
from portal.pages.slots import MenuItem, Tile
from registry import access


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.is_secretariat(request.user):
        yield MenuItem("register", _("Backups"), reverse("backups:list"), _("The copies taken each night."))


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if access.is_secretariat(request.user):
        state = backup_state(kept_backups(), request.register.today())
        yield Tile("waiting" if state.needs_attention else "upkeep", _("Backups"), reverse("backups:list"), state.text)
