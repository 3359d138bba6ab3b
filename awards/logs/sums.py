"""Logs of a period or of an earlier day, which have to be summed from the ledger."""

import datetime
from array import array
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Sum

from awards.holdings import holdings, lines
from awards.logs.choice import TOTAL
from awards.models.ledger import Line
from rulesets.edition import Edition
from rulesets.ranks import Holding

EARNED = (Line.Kind.AWARD, Line.Kind.ADJUSTMENT)


class Span(NamedTuple):
    """A part of the ledger that can never change, since the ledger only grows."""

    since: datetime.date | None
    until: datetime.date | None
    last_posting: int
    posted_at: datetime.datetime | None  # tells that posting from one of the same number in a restored register

    def holdings(self, players: Collection[int] | None = None) -> dict[int, Holding]:
        """What was earned in the period or, with no start, held at its end."""
        if self.since is None:
            return holdings(players, self.until, self.last_posting)
        won = lines(self.until, self.last_posting).filter(date__gte=self.since, kind__in=EARNED)
        won = won if players is None else won.filter(player__in=players)
        points: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for player, point_type, net in won.values_list("player", "point_type").annotate(Sum("hundredths")).order_by():
            points[player][point_type] = net
        return {player: Holding(earned) for player, earned in points.items()}


class Sums(NamedTuple):
    players: "array[int]"
    scores: "array[int]"


@lru_cache(maxsize=16)
def ordered(span: Span, edition: Edition, kind: str, rank_level: int | None) -> Sums:
    """Everyone with a score, hidden or not. Turning the pages of a log then sums nothing again."""

    def score(holding: Holding) -> int:
        if kind != TOTAL:
            return holding.points.get(kind, 0)
        return edition.total(holding.points) if span.since else edition.log_key(holding)

    rows = sorted(
        (-points, player)
        for player, holding in span.holdings().items()
        if (points := score(holding)) > 0 and (rank_level is None or edition.rank(holding).level == rank_level)
    )
    return Sums(array("q", (player for _points, player in rows)), array("q", (-points for points, _player in rows)))
