"""Year ends on the desk, and on a player's page."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.closings import grading, schedule
from portal.middleware import Request, SignedInRequest
from portal.pages.closings.closes import address_of
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.models.players import Player


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    register = request.register
    if access.is_secretariat(request.user) and register.has.year_ends:
        yield MenuItem("register", _("Year ends"), reverse("closings:overview"), _("Preview, commit and look back."))
        if terms := grading.grading_terms(register):
            text = _("Changes of grade, and appeals.")
            yield MenuItem("members", terms.committee, reverse("closings:committee"), text)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    register = request.register
    if not (access.is_secretariat(request.user) and register.has.year_ends):
        return
    if due := next(schedule.overdue_closes(register), None):
        yield Tile("waiting", due.title, address_of(due), _("Its date has come. Read the preview, then commit it."))
    elif coming := next(schedule.upcoming_closes(register), None):
        yield Tile("due", date_format(coming.date), address_of(coming), coming.title, day=coming.date)
    if grading.grading_terms(register):
        committee = reverse("closings:committee")
        yield Tile("waiting", _("Grading appeals"), committee, count=grading.open_appeals().count())


def player_panels(request: Request, player: Player) -> Iterator[Panel]:
    terms, officer = grading.grading_terms(request.register), access.is_secretariat(request.user)
    if (terms and grading.may_appeal(request.user, player)) or (
        officer and request.register.edition.book.policy.honours
    ):
        context = {"player": player, "terms": terms, "officer": officer, "appeals": player.grade_appeals.reverse()[:5]}
        yield Panel("closings/player_panel.html", context)
