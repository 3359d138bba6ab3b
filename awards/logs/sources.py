"""Where a log's figures come from: the stored totals, those of an earlier time, or what a year end fixed."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from django.db.models import Q, QuerySet, Sum

from awards.closings import figures
from awards.ledger.holdings import holdings, lines
from awards.ledger.past_sums import Part, earned_parts, held_parts, weighted_sums
from awards.logs.filters import TOTAL, Log
from awards.logs.ranks import RanksOnDay
from awards.models.closings import Close, CloseSnapshot
from awards.models.ledger import EARNED
from awards.models.standings import Balance, Standing
from registry.bulk import among, batches
from registry.models.players import Player
from registry.players.facts import grades_on
from rulesets.edition import Edition

Points = dict[int, dict[str, int]]


class Details(NamedTuple):
    points: Points  # by player, then by type
    ranks: dict[int, str]


class Source(Protocol):
    """Sources are cache keys, so two equal ones must give the same figures until the register changes."""

    def __hash__(self) -> int: ...

    def scores(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        """Each of the log's members, hidden or not, with the figure that orders them; or only those among `players`."""

    def details(self, players: list[int]) -> Details: ...


@dataclass(frozen=True)
class CurrentTotals:
    def scores(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        of_rank = Q() if log.rank_level is None else Q(player__standing__rank_level=log.rank_level)
        whose = of_rank & _members(log, players)
        if log.kind == TOTAL:
            return Standing.objects.filter(whose).values_list("player", "log_key")
        return Balance.objects.filter(whose, point_type=log.kind).values_list("player", "hundredths")

    def details(self, players: list[int]) -> Details:
        balances = Balance.objects.filter(among(players)).values_list("player", "point_type", "hundredths")
        return Details(
            _by_player(balances), dict(Standing.objects.filter(among(players)).values_list("player", "rank"))
        )


@dataclass(frozen=True)
class PastTotals:
    edition: Edition
    day: datetime.date
    last_posting: int | None

    def scores(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        if log.rank_level is None and (log.kind != TOTAL or self.edition.orders_by_total):
            return _scores(held_parts(self.day, self.last_posting), self.edition, log, players)
        return self._scores_with_ranks(log, players)

    def _scores_with_ranks(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        members = log.members()
        listed = (Player.objects.all() if members is None else members).filter(among(players, "pk"))
        for batch in batches(listed.order_by("pk").values_list("pk", flat=True)):
            for player, held in holdings(batch, self.day, self.last_posting).items():
                has_played = any(held.points.values()) or any(held.deducted.values())  # as for a `Standing`
                if has_played and (log.rank_level is None or self.edition.rank(held).level == log.rank_level):
                    yield player, self.edition.log_key(held) if log.kind == TOTAL else held.points.get(log.kind, 0)

    def details(self, players: list[int]) -> Details:
        held = holdings(players, self.day, self.last_posting)
        ranks = {player: self.edition.rank(holding).title for player, holding in held.items()}
        return Details({player: dict(holding.points) for player, holding in held.items()}, ranks)


@dataclass(frozen=True)
class PeriodTotals:
    edition: Edition
    since: datetime.date
    until: datetime.date | None
    last_posting: int | None
    filtered_ranks: RanksOnDay

    def scores(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        scores = _scores(earned_parts(self.since, self.until, self.last_posting), self.edition, log, players)
        return self.filtered_ranks.keep_level(log.rank_level, scores)

    def details(self, players: list[int]) -> Details:
        ranks = RanksOnDay(self.edition, self.until, self.last_posting)
        won = lines(self.until, self.last_posting).filter(among(players), date__gte=self.since, kind__in=EARNED)
        points = _by_player(won.values_list("player", "point_type").annotate(Sum("hundredths")).order_by())
        return Details(points, ranks.titles(players))


@dataclass(frozen=True)
class YearEndTotals:
    close: Close | None  # None before the first
    as_published: bool
    day: datetime.date
    ranks: RanksOnDay

    @property
    def snapshots(self) -> QuerySet[CloseSnapshot]:
        return figures.snapshots_in_order(self.close, self.as_published) if self.close else CloseSnapshot.objects.none()

    def scores(self, log: Log, players: Collection[int] | None) -> Iterable[tuple[int, int]]:
        scores = self.snapshots.filter(_members(log, players)).values_list("player", "value")
        return self.ranks.keep_level(log.rank_level, scores)

    def details(self, players: list[int]) -> Details:
        if not (self.close and self.close.terms.grade):
            return Details({}, self.ranks.titles(players))
        grades = dict(self.snapshots.filter(among(players)).values_list("player", "grade"))
        set_aside = self.close.terms.committee and not self.as_published
        return Details({}, grades | (grades_on(players, self.day) if set_aside else {}))


def _scores(
    parts: list[Part], edition: Edition, log: Log, players: Collection[int] | None
) -> Iterable[tuple[int, int]]:
    """The log's one point type, or else `Edition.total`, for many players at once."""
    if players is not None and not players:
        return []
    weights, divisor = (edition.whole_weights, edition.weight_divisor) if log.kind == TOTAL else ({log.kind: 1}, 1)
    sums = weighted_sums(parts, weights, _members(log, players))
    return zip(sums, [amount // divisor for amount in sums.values()], strict=True)


def _members(log: Log, players: Collection[int] | None) -> Q:
    members = log.members()
    return among(players) & (Q() if members is None else Q(player__in=members))


def _by_player(rows: Iterable[tuple[Any, ...]]) -> Points:
    points: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for player, point_type, hundredths in rows:
        points[player][point_type] = hundredths
    return points
