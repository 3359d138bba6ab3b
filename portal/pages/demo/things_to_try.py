"""What the guide suggests. Each takes about a minute, and needs only what this federation's rulebook has."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.urls import reverse
from django.utils.translation import gettext as _

from awards.closings.schedule import closes_in
from awards.corrections.held import UNIDENTIFIED, held_awards
from awards.models.closings import Close
from portal.demo import championship, people, recent_games, samples
from portal.demo.club_nights import everyday_scale
from portal.pages.closings.closes import address_of
from registry.access import Role
from registry.models.places import Club
from registry.models.register import Register
from registry.wording import worded
from tournaments.models.events import Revision

OFFERED = 5


@dataclass(frozen=True)
class Thing:
    key: str
    title: str
    steps: str
    username: str
    path: str
    file: str = ""  # the sample that it needs
    is_done: bool = False


def things_to_try(register: Register, files: dict[str, samples.Sample]) -> list[Thing]:
    return list(islice(_all_things(register, files), OFFERED))


def _all_things(register: Register, files: dict[str, samples.Sample]) -> Iterator[Thing]:
    if player := next(iter(people.regulars()), None):
        steps = _("You are %(name)s. Open any award in your statement: it shows its sums, and the rule behind each.")
        path = reverse("public:statement", args=[player.pk])
        yield Thing("working", _("See how a point was earned"), steps % {"name": player.name}, player.number, path)
    steps = _("Upload it: one session of “%(scale)s” at %(club)s. Check who gets what, and submit it.")
    scale = register.edition.scale(everyday_scale(register.edition))
    steps %= {"scale": scale.title, "club": Club.objects.earliest("pk")}
    yield Thing("send", _("Send this week's result"), steps, Role.DIRECTOR, reverse("desk:send"), samples.CLUB_GAME)
    if waiting := Revision.objects.filter(event__code=recent_games.TO_CORRECT, number=2).first():
        steps = worded(
            _("The %(office)s has corrected a paid game, so a colleague must agree. See who is affected, and approve.")
        )
        is_done = waiting.state != Revision.State.WAITING
        yield Thing("correct", _("Approve a correction"), steps, people.COLLEAGUE, waiting.path, is_done=is_done)
    if game := samples.first_revision(recent_games.HELD):
        held = held_awards().filter(revision__event=game.event, hold__in=UNIDENTIFIED).first()
        path = f"{reverse('corrections:move', args=[held.pk])}?held" if held else reverse("corrections:held")
        steps = _("A runner-up gave no ID. Choose the member of that name, give a reason, preview and confirm.")
        yield Thing("held", _("Pay a held award"), steps, Role.SECRETARIAT, path, is_done=not held)
    if close := _latest_close(register):
        steps = _("Preview what “%(close)s” does to each player. Then commit it, at the foot of the page.")
        steps, is_done = steps % {"close": close}, bool(close.committed_at)
        yield Thing("close", _("Close a year"), steps, Role.SECRETARIAT, address_of(close), is_done=is_done)
    if (final := files.get(samples.FINAL)) and (begun := samples.first_revision(championship.UNDER_WAY)):
        steps = _("Its qualifying stage is in. Upload the final, see the overall places and awards, and submit it.")
        is_done = begun.state != Revision.State.DRAFT
        yield Thing("final", _("Finish a championship"), steps, Role.DIRECTOR, str(final.path), final.name, is_done)


def _latest_close(register: Register) -> Close | None:
    """The last one that was due when the demonstration was made."""
    day = people.made_on(register)
    due = [close for year in (day.year - 1, day.year) for close in closes_in(register, year) if close.date <= day]
    return due[-1] if due else None
