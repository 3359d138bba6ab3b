"""Ranks: the highest row of a ladder whose minimums are all met."""

import datetime
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor, inf
from typing import Annotated

from msgspec import Struct

from rulesets.amounts import to_hundredths
from rulesets.datafiles import FIXED, About, Data

UNRANKED = "Unranked"
LONGEST_RANK = 80  # characters of a title and its stars that the register can store


class Holding(Struct, frozen=True):
    """What a player holds on one date, in hundredths by point type."""

    points: Mapping[str, int]
    deducted: Mapping[str, int] = {}  # taken off `points` by year closes so far, as positive amounts
    honours: frozenset[str] = frozenset()


class Rank(Struct, frozen=True):
    title: str
    level: int  # the ladder row, counted from 1; 0 is below the ladder
    stars: int = 0


class NextRank(Struct, frozen=True):
    title: str
    shortfall: dict[str, int]  # hundredths still needed, by point type or `total`
    minimums: dict[str, int]
    honour: str = ""  # the key of an achievement still needed


class KeptMinimums(Data, frozen=True):
    """A rank's minimums before an amendment raised them. They still apply to those who held the rank then."""

    raised_on: datetime.date
    minimums: dict[str, Fraction]
    star_every: Fraction | None


def holder_mark(raised_on: datetime.date, level: int) -> str:
    """Return the honour key which records that a player had this level on the day before its minimum was raised."""
    return f"held:{raised_on}:{level}"


def is_holder_mark(honour: str) -> bool:
    return honour.startswith("held:")


class RankRow(Data, frozen=True):
    title: Annotated[str, About("title", is_text=True)]
    clause: str
    minimums: Annotated[dict[str, Fraction], About("", positive=True, decimals=2)] = {}  # by point type or `total`
    honour: str = ""
    # A star for each such amount above the row's total.
    star_every: Annotated[Fraction | None, About("points for each star", least=1, decimals=2, unordered=True)] = None
    protected: bool = False  # year-end deductions never take it away, where the edition's `rank` honours this
    former_titles: tuple[str, ...] = ()  # amendments fill in this and the next
    kept: Annotated[tuple[KeptMinimums, ...], FIXED] = ()

    def figure_name(self) -> str:
        return self.titles[0]

    @property
    def titles(self) -> tuple[str, ...]:
        """Its titles, oldest first. Other rules refer to the rank by the first, which is the printed one."""
        return *self.former_titles, self.title


def protected_rank(rows: Sequence[RankRow], holding: Holding, rank_of: Callable[[Holding], Rank]) -> Rank:
    """Return the rank that `rank_of` gives, or a higher protected one that only deductions have put out of reach."""
    rank = rank_of(holding)
    if not holding.deducted:
        return rank
    protected = [
        Rank(row.title, level) for level, row in enumerate(rows[rank.level :], rank.level + 1) if row.protected
    ]
    if not protected:
        return rank
    gross = Counter(holding.points)
    gross.update(holding.deducted)
    reached = rank_of(Holding(gross, honours=holding.honours)).level
    return next((each for each in reversed(protected) if each.level <= reached), rank)


class Conversion(Data, frozen=True):
    """Points of one type that also count towards a rank's minimum in another type. The total is not affected."""

    type: str
    counts_as: str
    clause: str
    every: Annotated[Fraction, About("points converted", positive=True)] = Fraction(1)
    gives: Annotated[Fraction, About("points that they count as", positive=True)] = Fraction(1)
    whole: bool = False  # only each complete `every` counts


def converted(points: Mapping[str, int], conversions: Iterable[Conversion]) -> dict[str, int]:
    """The hundredths that count towards a minimum in each type. What was converted is not converted again."""
    gained: dict[str, Fraction] = {}
    for conversion in conversions:
        lots = Fraction(points.get(conversion.type, 0), 100) / conversion.every
        more = (floor(lots) if conversion.whole else lots) * conversion.gives * 100
        gained[conversion.counts_as] = gained.get(conversion.counts_as, 0) + more
    return {**points, **{key: points.get(key, 0) + floor(more) for key, more in gained.items()}}


class Ladder:
    """Finds ranks from a player's amounts, given in hundredths by point type and `total`."""

    def __init__(self, rows: tuple[RankRow, ...]) -> None:
        self.rows = rows
        self._minimums = [{key: to_hundredths(least) for key, least in row.minimums.items()} for row in rows]
        totals = [minimums.get("total", -inf) for minimums in self._minimums]
        self._least_totals = [min(totals[index:]) for index in range(len(totals))]  # of each row and those above it
        self.raised_on = sorted({kept.raised_on for row in rows for kept in row.kept})

    def rank(self, figures: Mapping[str, int], honours: frozenset[str]) -> Rank:
        rank = self._on_minimums(figures, honours)
        if not (honours and self.raised_on):
            return rank
        kept = (
            self._reached(level, figures["total"] - earlier.minimums.get("total", 0) * 100, earlier.star_every)
            for level, row in enumerate(self.rows, 1)
            for earlier in row.kept
            if holder_mark(earlier.raised_on, level) in honours
            and all(figures.get(key, 0) >= least * 100 for key, least in earlier.minimums.items())
        )
        return max([rank, *kept], key=lambda each: (each.level, each.stars))

    def _reached(self, level: int, above: Fraction | int, star_every: Fraction | None) -> Rank:
        stars = above // (star_every * 100) if star_every else 0
        return Rank(
            f"{self.rows[level - 1].title} {'*' * min(stars, LONGEST_RANK)}"[:LONGEST_RANK].strip(), level, stars
        )

    def _on_minimums(self, figures: Mapping[str, int], honours: frozenset[str]) -> Rank:
        for level in range(bisect_right(self._least_totals, figures.get("total", 0)), 0, -1):
            row, minimums = self.rows[level - 1], self._minimums[level - 1]
            for key, least in minimums.items():
                if figures.get(key, 0) < least:
                    break
            else:
                if not row.honour or row.honour in honours:
                    return self._reached(level, figures.get("total", 0) - minimums.get("total", 0), row.star_every)
        return Rank(UNRANKED, 0)

    def next_above(self, level: int, figures: Mapping[str, int], honours: frozenset[str]) -> NextRank | None:
        if level >= len(self.rows):
            return None
        row, minimums = self.rows[level], self._minimums[level]
        shortfall = {key: least - figures.get(key, 0) for key, least in minimums.items() if least > figures.get(key, 0)}
        return NextRank(row.title, shortfall, minimums, "" if row.honour in honours else row.honour)
