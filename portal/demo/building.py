"""Filling a demonstration register from its first day to today."""

import datetime
import random
from collections.abc import Callable
from functools import partial

from django.db import transaction

from awards.closings.committing import commit
from awards.closings.schedule import closes_in
from portal.demo import amendment, championship, league, office, people, recent_games
from portal.demo.club_nights import WEEK, last_night
from portal.demo.officers import Officers
from portal.demo.seasons import Seasons
from registry.access import operator
from registry.federation import create_register
from registry.models.register import Register
from rulesets.refusal import Refusal


@transaction.atomic
def build_demo(federation: str, players: int, years: int) -> Register:
    """Build the demonstration in one transaction. One that already exists is left as it is."""
    if existing := Register.objects.first():
        if not existing.is_demo:
            raise Refusal("This is a real register. For a demonstration, set MASTERPOINTS_HOME to an empty folder.")
        return create_register(federation)
    register, chance = create_register(federation, is_demo=True), random.Random(52)
    first = max(register.today() - datetime.timedelta(days=365 * years), min(register.starts.values()))
    opening = first - datetime.timedelta(days=1)
    people.enrol(register, chance, players, opening)
    people.appoint(register, chance, opening)
    officers = Officers(register)
    _play(Seasons(register, chance, officers), first)
    office.leave_work(Register.current(), chance, officers)
    return Register.current()


def _play(seasons: Seasons, first: datetime.date) -> None:
    """The first club's latest night is left for the sample files, and the latest year end for a visitor to close."""
    register, today = seasons.register, seasons.today
    latest = last_night(seasons.home, today)
    nights = [latest - weeks * WEEK for weeks in range((latest - first) // WEEK, 0, -1)]
    if first.month == 12:  # a few days' play would look like a bad year in the statistics
        nights = [night for night in nights if night.year > first.year]
    past, recent = nights[: -recent_games.WEEKS], nights[-recent_games.WEEKS :]
    saturday = today - WEEK - datetime.timedelta((today.weekday() + 2) % 7)
    final_weekend, jubilee = saturday - 20 * WEEK, saturday - 10 * WEEK
    closes = [close for year in range(first.year, today.year + 1) for close in closes_in(register, year)]
    due = [close for close in closes if first <= close.date <= today]
    fixtures: list[tuple[datetime.date, Callable[[], object]]] = [
        *seasons.club_games(past, nights),
        *seasons.other_events(past, spared={league.scale_of(register.edition)}),
        (final_weekend, partial(championship.play, seasons, final_weekend)),
        (jubilee, partial(amendment.amend_and_play, seasons, jubilee)),
        *((close.date, partial(commit, operator(), close.date.year, close.key)) for close in due[:-1]),
    ]
    for _day, play in sorted(fixtures, key=lambda fixture: fixture[0]):
        play()
    championship.start(seasons, "President's Pairs", saturday, championship.UNDER_WAY)
    league.play(seasons)
    recent_games.play(seasons, recent)
