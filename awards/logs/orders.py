"""Players in order of a score, highest first and then by primary key. Equal scores share a position."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from operator import neg
from typing import Any, Protocol

from django.db.models import QuerySet


class Order(Protocol):
    @property
    def size(self) -> int: ...

    def between(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Each player, with their score."""

    def score_of(self, player: int) -> int | None: ...

    def above(self, score: int) -> int:
        """How many have more."""

    def level_before(self, player: int, score: int) -> int:
        """How many with the same score are listed before this player."""


class StoredOrder:
    """Read through an index on the score and the player."""

    def __init__(self, rows: QuerySet[Any], column: str) -> None:
        self.rows, self.column = rows, column

    @cached_property
    def size(self) -> int:
        return self.rows.count()

    def between(self, start: int, stop: int) -> list[tuple[int, int]]:
        pairs = self.rows.values_list("player_id", self.column).order_by(f"-{self.column}", "player_id")
        if start <= self.size // 2:
            return list(pairs[start:stop])
        # An offset is walked row by row, so the far half is read from the bottom.
        return list(pairs.reverse()[max(self.size - stop, 0) : max(self.size - start, 0)])[::-1]

    def score_of(self, player: int) -> int | None:
        return next(iter(self.rows.filter(player=player).values_list(self.column, flat=True)), None)

    def above(self, score: int) -> int:
        return self.rows.filter(**{f"{self.column}__gt": score}).count()

    def level_before(self, player: int, score: int) -> int:
        return self.rows.filter(player__lt=player, **{self.column: score}).count()


class SummedOrder:
    """Held in memory, already in order."""

    def __init__(self, players: Sequence[int], scores: Sequence[int]) -> None:
        self.players, self.scores, self.size = players, scores, len(players)

    def between(self, start: int, stop: int) -> list[tuple[int, int]]:
        return list(zip(self.players[start:stop], self.scores[start:stop], strict=True))

    def score_of(self, player: int) -> int | None:
        return self.scores[self.players.index(player)] if player in self.players else None

    def above(self, score: int) -> int:
        return bisect_left(self.scores, -score, key=neg)

    def level_before(self, player: int, score: int) -> int:
        return self.players.index(player) - self.above(score)
