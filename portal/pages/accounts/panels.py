"""Notices and the account on the desk, and signing in on a member's record."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.accounts.inbox import notices_of
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.accounts.codes import may_issue
from registry.accounts.holders import account_of
from registry.models.notices import Topic
from registry.models.players import Player


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.offices(request.user, *access.MANAGERS):
        about = _("For a club's members who have no email.")
        yield MenuItem("members", _("Sign-in codes on paper"), reverse("accounts:club-codes"), about)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    about = _("Everything that the register has told you.")
    if latest := notices_of(request.user).exclude(topic=Topic.OFFICE).first():  # an office has its own queues
        about = _("The latest: %s") % latest.subject
    yield Tile("mine", _("Notices"), reverse("accounts:notices"), about)
    yield Tile("mine", _("Password and email"), reverse("accounts:account"), _("How you sign in, and what we mail."))


def member_panels(request: SignedInRequest, player: Player) -> Iterator[Panel]:
    if may_issue(request.user, player):
        yield Panel("accounts/member_panel.html", {"player": player, "account": account_of(player)})
