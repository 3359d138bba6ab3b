"""Replaying the ledger to find the day on which each rank was gained or lost, judged at the end of each day."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Generator, Iterator
from itertools import chain
from typing import NamedTuple

from awards.ledger.holdings import NOTHING, PlayerHoldings, ranking_edition
from awards.ledger.timelines import Run, Timelines, read_timelines
from awards.models.ledger import DEDUCTION, Line
from awards.models.standings import RankChange
from registry.models.register import Register
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank

Kind = RankChange.Kind
AWARD, OPENING = Line.Kind.AWARD.value, Line.Kind.OPENING.value
DAY = datetime.timedelta(days=1)


class RankMove(NamedTuple):
    player_id: int
    date: datetime.date
    title: str
    level: int
    edition: str
    kind: str


class PlayerHistory:
    """One player's holding on any day since their runs begin. It works back from what they hold now."""

    def __init__(self, player: int, now: Holding, runs: list[Run], honours: list[tuple[str, datetime.date]]) -> None:
        self.player, self.runs, self.honours = player, runs, honours
        self.points, self.deducted = dict(now.points), dict(now.deducted)
        for run in runs:
            self.points[run.point_type] = self.points.get(run.point_type, 0) - run.running[-1]
            if run.kind == DEDUCTION:
                self.deducted[run.point_type] = self.deducted.get(run.point_type, 0) + run.running[-1]
        self.days = sorted(chain.from_iterable(run.dates for run in runs))  # with a day for each line

    def held_on(self, day: datetime.date) -> Holding:
        points, deducted = self.points.copy(), self.deducted.copy()
        for point_type, kind, dates, _amounts, running in self.runs:
            amount = running[bisect_right(dates, day)]
            points[point_type] += amount
            if kind == DEDUCTION:
                deducted[point_type] -= amount
        honours = frozenset(key for key, won in self.honours if won <= day) if self.honours else NOTHING.honours
        return Holding(points, deducted, honours)

    def eventful_days(self) -> set[datetime.date]:
        """The days on which something happened besides winning points."""
        days = {day for _key, day in self.honours}
        for run in self.runs:
            if run.kind != AWARD:
                days.update(run.dates)
            elif min(run.amounts) < 0:
                days.update(day for day, amount in zip(run.dates, run.amounts, strict=True) if amount < 0)
        return days

    def has_opening_on(self, day: datetime.date) -> bool:
        return any(run.kind == OPENING and day in run.dates for run in self.runs)


def replay_ranks(
    register: Register,
    holdings: PlayerHoldings,
    since: datetime.date = datetime.date.min,
    timelines: Timelines | None = None,
) -> Iterator[RankMove]:
    """Yield each change of rank from `since` on. Earlier lines are not read, nor any if `timelines` has them."""
    eve, today = max(since, datetime.date.min + DAY) - DAY, register.today()
    timelines = read_timelines(holdings.players, since) if timelines is None else timelines
    honours = defaultdict(list)
    for player, key, day in holdings.won:
        honours[player].append((key, day))
    new_ladders = {day for day in register.ranking_days if since <= day <= today}
    for player in holdings.players:
        history = PlayerHistory(player, holdings.held.get(player, NOTHING), timelines.get(player, []), honours[player])
        yield from _walk(register, history, eve, new_ladders, holdings.died.get(player))


def _walk(
    register: Register,
    history: PlayerHistory,
    eve: datetime.date,
    new_ladders: set[datetime.date],
    died: datetime.date | None,
) -> Iterator[RankMove]:
    """Yield one player's changes of rank.

    Days with only awards are searched as a run, and any other day is judged alone.
    """
    edition, days = ranking_edition(register, eve, died), history.days
    rank, done = edition.rank(history.held_on(eve)), bisect_right(days, eve)
    for day in sorted(day for day in new_ladders | history.eventful_days() if day > eve):
        rank = yield from _promotions(edition, history, rank, days[done : bisect_left(days, day)])
        previous_edition, edition = edition, ranking_edition(register, day, died)
        carried = edition.key != previous_edition.key
        if (carried or day in new_ladders) and not any(history.held_on(day - DAY).points.values()):
            rank, carried = edition.rank(NOTHING), False
        previous, rank, done = rank, edition.rank(history.held_on(day)), bisect_right(days, day)
        if rank.title != previous.title:
            carried |= history.has_opening_on(day)
            carried |= (rank.level, rank.stars) == (previous.level, previous.stars)  # the title was amended
            rose = (rank.level, rank.stars) > (previous.level, previous.stars)
            how = Kind.CARRIED if carried else Kind.PROMOTION if rose else Kind.FALL
            yield RankMove(history.player, day, rank.title, rank.level, edition.key, how.value)
    yield from _promotions(edition, history, rank, days[done:])


def _promotions(
    edition: Edition, history: PlayerHistory, rank: Rank, days: list[datetime.date]
) -> Generator[RankMove, None, Rank]:
    """More points never lower a rank, so each promotion in a run of gains is found by bisection."""
    if not days:
        return rank
    known: dict[datetime.date, Rank] = {}

    def rank_on(day: datetime.date) -> Rank:
        return known.get(day) or known.setdefault(day, edition.rank(history.held_on(day)))

    last, counted = rank_on(days[-1]), 0
    while (title := rank.title) != last.title:
        day = days[bisect_left(days, True, counted, key=lambda day: rank_on(day).title != title)]
        rank, counted = rank_on(day), bisect_right(days, day)
        yield RankMove(history.player, day, rank.title, rank.level, edition.key, Kind.PROMOTION.value)
    return last
