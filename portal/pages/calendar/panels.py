"""The calendar's tiles, the coming tournaments on the front page, and an event's way back to its tournament."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import Request, SignedInRequest
from portal.pages.calendar.public import announced
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.models.register import Register
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event
from tournaments.permissions import SENDERS
from tournaments.sanctions import online
from tournaments.sanctions.applications import awaiting_decision, tournaments_visible_to
from tournaments.sanctions.overdue import overdue

ON_THE_FRONT_PAGE = 5


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    register = request.register
    text = _("Sanctions, and the calendar.") if register.has.sanctions else _("Put events on the calendar.")
    yield MenuItem("results", _("Tournaments"), reverse("calendar:applications"), text)
    if register.edition.book.policy.quotas:
        yield MenuItem("results", _("Quotas"), reverse("calendar:quotas"), _("What is used, and what is left."))
    if access.offices(request.user, *SENDERS):
        text = _("Who may play, a seeding order, and the member list for your scoring program.")
        yield MenuItem("results", _("Check entries"), reverse("calendar:entries"), text, on_desk=True)
        if online.is_offered(register):
            text = _("Registration and fee, by the half-year.")
            yield MenuItem("results", _("Online organisers"), reverse("calendar:organisers"), text)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    user, register = request.user, request.register
    if not access.offices(user):
        return
    theirs = tournaments_visible_to(user)
    if access.is_secretariat(user):
        waiting = awaiting_decision(theirs).count()
        title = _("Sanctions to decide") if register.has.sanctions else _("Listings to decide")
        yield Tile("waiting", title, reverse("calendar:waiting"), _("Oldest first."), waiting)
    missing = sum(map(len, overdue(theirs, register.today()).values()))
    yield Tile("due", _("Overdue results"), reverse("calendar:overdue"), _("Played, and not yet sent."), missing)


def front_panels(request: Request, register: Register) -> Iterator[Panel]:
    if coming := announced().filter(ends__gte=register.today())[:ON_THE_FRONT_PAGE]:
        yield Panel("calendar/front_panel.html", {"tournaments": coming})


def event_panels(request: Request, event: Event) -> Iterator[Panel]:
    if event.tournament and event.tournament.state == Tournament.State.GRANTED:
        yield Panel("calendar/event_panel.html", {"tournament": event.tournament})
