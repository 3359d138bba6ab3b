"""The order of a log, kept in memory for as long as nothing that it rests on has changed.

Counting a position in SQL walks every row above it. Here it is a bisection, after a few small queries that show the
order to be still true. So no writer, in whatever process, has to remember to clear anything.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter, neg
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet, Sum

from awards.logs.choice import Log
from awards.logs.sources import Fixed, Source
from awards.models.standings import Stamp

ORDERS_KEPT = 64  # the nation's and every region's, with room to spare; 16 bytes a player each
PRIME = 2**31 - 1


class Order(NamedTuple):
    """Highest score first, and then by primary key."""

    players: Sequence[int]
    scores: Sequence[int]

    def position_at(self, offset: int) -> int:
        """Equal scores share a position."""
        return bisect_left(self.scores, -self.scores[offset], key=neg) + 1


def order_of(log: Log, source: Source) -> Order:
    members = log.members()
    sets: list[QuerySet[Any]] = [*log.left_out(), *([] if members is None else [members])]
    if isinstance(source, Fixed):
        sets.append(source.snapshots)
    return _order(log, source, (*Stamp.objects.values_list("token", flat=True), *map(_fingerprint, sets)))


@lru_cache(maxsize=ORDERS_KEPT)
def _order(log: Log, source: Source, _state_of_the_register: tuple[object, ...]) -> Order:
    left_out = {pk for players in log.left_out() for pk in players.values_list("pk", flat=True)}
    # A year end may grade a player who has no points.
    least = 0 if isinstance(source, Fixed) else 1
    rows = sorted(row for row in source.scores(log) if row[1] >= least and row[0] not in left_out)
    rows.sort(key=itemgetter(1), reverse=True)
    return Order(array("q", map(itemgetter(0), rows)), array("q", map(itemgetter(1), rows)))


def _fingerprint(rows: QuerySet[Any]) -> tuple[int, ...]:
    """Differs once a row has joined or left the set, or one has taken another's place."""
    return tuple(rows.aggregate(size=Count("pk"), cubes=Sum(F("pk") * F("pk") % PRIME * F("pk") % PRIME)).values())
