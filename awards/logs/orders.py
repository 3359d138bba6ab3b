"""Keeps each log's order in memory, and updates it for the players who have changed since it was last read.

Counting a position in SQL reads every row above it. Here it is a binary search, after one query that checks that the
order is still current. So no writer, in any process, has to clear a cache.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import lru_cache
from itertools import compress, count
from operator import neg
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from awards.logs.filters import Log
from awards.logs.sources import Source, YearEndTotals
from awards.models.standings import StandingsChange
from awards.standings import totals
from registry.bulk import JOINED, among

ORDERS_KEPT = 64  # the nation's and every region's, with room to spare; 16 bytes a player each


class Order(NamedTuple):
    """A log's players and their scores, in two parallel arrays: highest score first, and then by primary key."""

    players: "array[int]"
    scores: "array[int]"

    def position_at(self, offset: int) -> int:
        """Return the position of the row at this offset. Equal scores share a position."""
        return bisect_left(self.scores, -self.scores[offset], key=neg) + 1

    def offset_for(self, player: int, score: int) -> int:
        """Return the offset at which a player with that score is, or would be inserted."""
        tied = bisect_left(self.scores, -score, key=neg), bisect_right(self.scores, -score, key=neg)
        return bisect_left(self.players, player, *tied)

    def amended(self, moved: set[int], scores: dict[int, int]) -> "Order":
        """A copy without the players who moved, and with these scores."""
        order = Order(self.players[:], self.scores[:])
        for offset in reversed(list(compress(count(), map(moved.__contains__, self.players)))):
            del order.players[offset], order.scores[offset]
        for player, score in scores.items():
            offset = order.offset_for(player, score)
            order.players.insert(offset, player)
            order.scores.insert(offset, score)
        return order


def order_of(log: Log, source: Source) -> Order:
    return _cached(log, source).current()


class LogState(NamedTuple):
    """Everything that a log's order depends on. The order is read again only when this changes."""

    last_change: UUID | str | None  # the token of the last `StandingsChange`
    player_sets: list[str | None]


class CachedOrder:
    def __init__(self, log: Log, source: Source) -> None:
        self.log, self.source, self.lock = log, source, Lock()
        self.state_query = _state_query(log)
        self.state = LogState(None, [])
        self.order = Order(array("q"), array("q"))

    def current(self) -> Order:
        with connection.cursor() as cursor:
            cursor.execute(*self.state_query)
            last_change, *player_sets = cursor.fetchone()
        state = LogState(last_change, player_sets)
        with self.lock:
            if state != self.state:
                same_players = state.player_sets == self.state.player_sets
                moved = totals.changed_since(self.state.last_change) if same_players else None
                self.order = self._read_all() if moved is None else self.order.amended(moved, self._scores(moved))
                self.state = state
            return self.order

    def _read_all(self) -> Order:
        scores = self._scores(None)
        players = sorted(scores)
        players.sort(key=scores.__getitem__, reverse=True)
        return Order(array("q", players), array("q", sorted(scores.values(), reverse=True)))

    def _scores(self, players: Collection[int] | None) -> dict[int, int]:
        excluded = (each.filter(among(players, "pk")).values_list("pk", flat=True) for each in self.log.left_out())
        left_out = set().union(*excluded)
        least = 0 if isinstance(self.source, YearEndTotals) else 1  # a year end may grade a player who has no points
        scores = self.source.scores(self.log, players)
        return {player: score for player, score in scores if score >= least and player not in left_out}


_cached = lru_cache(maxsize=ORDERS_KEPT)(CachedOrder)


def _state_query(log: Log) -> tuple[str, list[Any]]:
    """One query for the `LogState`: the last change of standings, and the players taken in or left out."""
    members = log.members()
    sets = [*log.left_out(), *([] if members is None else [members])]
    parts = [StandingsChange.objects.order_by("-pk").values("token")[:1].query.sql_with_params()]
    for players in sets:
        sql, params = players.order_by("pk").values("pk").query.sql_with_params()
        # All the keys as one text. Unlike a checksum, it differs for any two sets.
        parts.append((f"SELECT {JOINED[connection.vendor].format('pk')} FROM ({sql}) AS players", params))
    return "SELECT " + ", ".join(f"({sql})" for sql, _ in parts), [param for _, params in parts for param in params]
