"""The first club's last few weeks: a held award, two corrections, and a result waiting on each desk."""

import datetime
from dataclasses import replace

import msgspec

from portal.demo.seasons import Seasons
from registry.access import Role
from registry.models.players import Player
from rulesets.result import Result
from tournaments.editing import with_seat
from tournaments.models.events import Revision
from tournaments.results import drafts, route
from tournaments.results.drafts import Draft

HELD, CORRECTED, TO_CORRECT = "DEMO-HELD", "DEMO-CORRECTED", "DEMO-TO-CORRECT"  # the events' codes
WEEKS = 8
WRONG_WAY = "Board 7 was scored to the wrong side, and a substitute was entered as the regular partner."


def play(seasons: Seasons, nights: list[datetime.date]) -> None:
    """Play one game on each of the `WEEKS` nights."""
    officers, days = seasons.officers, iter(nights)

    def start(code: str = "") -> Revision:
        return seasons.start(seasons.game(next(days), seasons.home), seasons.home, code)

    def correct(revision: Revision) -> Revision:
        """The office sends it, so that only its second login can approve it."""
        seated = {seat.player_id for entry in revision.result.entries for seat in entry.seats}
        absent = (player for player in seasons.entrants(revision.date, seasons.home) if player.number not in seated)
        result = with_swapped(revision.result, 1)
        if substitute := next(absent, None):  # where only boards played are paid, places alone would move no points
            result = with_seat(result, 0, 1, name=substitute.name, player_id=substitute.number)
        draft = replace(Draft.of(revision), result=result)
        correction = drafts.start_revision(officers.secretariat, revision.event, draft, WRONG_WAY)
        return officers.send(correction, sender=officers.secretariat)

    corrected, to_correct = start(CORRECTED), start(TO_CORRECT)
    officers.enter_past(corrected)
    officers.enter_past(to_correct)
    officers.catch_up()
    officers.approve(correct(corrected))
    correct(to_correct)
    officers.approve(officers.send(seasons.start(_with_holds(seasons, next(days)), seasons.home, HELD)))
    first_office = route.steps_of(corrected)[0]
    for office in (Role.SECRETARIAT, first_office, first_office):
        officers.send(start(), office)
    returned = officers.send(start(), first_office)
    route.send_back(officers.holder(first_office, returned), returned, "Please check the number of boards.")
    start()


def with_swapped(result: Result, other: int) -> Result:
    """Exchange the place and score of the winners with those of another entry."""
    entries = list(result.entries)
    for index, old in ((0, other), (other, 0)):
        standing = result.entries[index]
        entries[index] = msgspec.structs.replace(result.entries[old], place=standing.place, score=standing.score)
    return msgspec.structs.replace(result, entries=tuple(entries))


def without_id(result: Result, entry: int) -> Result:
    return with_seat(result, entry, 1, player_id="")


def _with_holds(seasons: Seasons, day: datetime.date) -> Draft:
    """A game in which a runner-up gave no ID and, where dues are paid, a winner had not paid them."""
    draft = seasons.game(day, seasons.home, regular_wins=True)
    result = without_id(draft.result, 1)
    if lapsed := Player.objects.filter(club=seasons.home, dues__ends__lt=day).order_by("dues__ends", "pk").first():
        result = with_seat(result, 0, 1, name=lapsed.name, player_id=lapsed.number)
    return replace(draft, result=result)
