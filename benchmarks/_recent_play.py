"""Real results and a closed year, without which a profile has no workings, partners or year-end statement."""

import datetime
import random
from collections.abc import Sequence

from django.db import connection

from awards.closings.committing import commit
from awards.closings.schedule import closes_in
from awards.posting.approval import post_directly
from benchmarks._large_register import LAST_DAY
from registry.access import operator
from registry.models.register import Register
from rulesets.result import Entry, Result, Seat
from tournaments.results.drafts import Draft

WEEKS = 50


def play_a_year(players: Sequence[tuple[str, str]]) -> None:
    for close in closes_in(Register.current(), LAST_DAY.year):
        commit(operator(), LAST_DAY.year, close.key)
    play_weekly(players)


def play_weekly(players: Sequence[tuple[str, str]]) -> None:
    """Each of these, given by ID and name, plays every week."""
    chance = random.Random(7)
    for week in range(WEEKS):
        post_pairs(f"week-{week}", chance.sample(players, len(players)), week)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def post_pairs(code: str, players: Sequence[tuple[str, str]], week: int) -> None:
    seats = [Seat(name, number) for number, name in players]
    entries = tuple(Entry(n + 1, tuple(seats[2 * n : 2 * n + 2])) for n in range(len(seats) // 2))
    day = LAST_DAY + datetime.timedelta(days=1, weeks=week)
    post_directly(operator(), code, Draft("Made-up Pairs", day, "club", Result("pairs", entries, boards=24)), "")
