"""Keeps each `YearTotal` equal to the sum of its lines. The writer stores them in the posting's own transaction."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from operator import add, itemgetter, sub
from typing import Any

from django.db.models import Q

from awards.ledger.timelines import Run, Timelines
from awards.models.ledger import DEDUCTION, EARNED
from awards.models.standings import YearTotal
from registry.bulk import among, batches, insert_rows, plain_rows

COLUMNS = ("player_id", "point_type", "year", "is_last", "held", "deducted", "earned", "earned_in_year")
Row = tuple[int, str, int, bool, int, int, int, int]
Sums = tuple[int, int, int, int]  # held, deducted, earned, and earned in the year
Change = tuple[int, int, int]  # to what is held, deducted and earned
NO_CHANGE = (0, 0, 0)
PLAYERS_AT_ONCE, MOST_CHANGES = 1_000, 400_000  # these bound the memory of a large import


class YearChanges:
    """New lines, added up by player, point type and year."""

    def __init__(self) -> None:
        self.changes: defaultdict[int, defaultdict[str, dict[int, Change]]] = defaultdict(lambda: defaultdict(dict))
        self.count = 0

    def add(self, player: int, point_type: str, year: int, kind: str, hundredths: int) -> None:
        years = self.changes[player][point_type]
        self.count += year not in years
        held, deducted, earned = years.get(year, NO_CHANGE)
        years[year] = (
            held + hundredths,
            deducted - hundredths if kind == DEDUCTION else deducted,
            earned + hundredths if kind in EARNED else earned,
        )

    @property
    def is_full(self) -> bool:
        return self.count > MOST_CHANGES

    def store(self) -> None:
        """Add the changes to the stored rows, and forget them."""
        for players in batches(sorted(self.changes), PLAYERS_AT_ONCE):
            self._store(players)
        self.changes.clear()
        self.count = 0

    def _store(self, players: list[int]) -> None:
        changes = {(player, kind): years for player in players for kind, years in self.changes[player].items()}
        first = {key: min(years) for key, years in changes.items()}
        rows = _read(among(players) & Q(year__gte=min(first.values())))
        # A second query, since the index cannot find a last row without reading all of the player's years.
        found = {(player, kind) for _pk, player, kind, *_rest in rows}
        if ended_earlier := {player for player, _kind in first.keys() - found}:
            rows += _read(among(ended_earlier) & Q(is_last=True, year__lt=min(first.values())))
        stored: defaultdict[tuple[int, str], dict[int, Sums]] = defaultdict(dict)
        outdated = []
        for pk, player, kind, year, is_last, *figures in rows:
            if (player, kind) in first and (is_last or year >= first[player, kind]):
                stored[player, kind][year] = tuple(figures)
                outdated.append(pk)
        YearTotal.objects.filter(among(outdated, "pk")).delete()
        _insert(row for key, years in changes.items() for row in _changed_rows(*key, stored[key], years))


def _read(which: Q) -> list[Any]:
    return plain_rows(YearTotal.objects.filter(which).values_list("pk", *COLUMNS))


def _changed_rows(
    player: int, point_type: str, stored: Mapping[int, Sums], changes: Mapping[int, Change]
) -> Iterator[Row]:
    """Yield the rows that replace `stored`, which are those from the first changed year on, and the last."""
    years = [*stored, *changes]
    last = max(years)
    held = deducted = earned = 0  # as stored
    more_held = more_deducted = more_earned = 0  # the changes so far
    for year in range(min(years), last + 1):
        held, deducted, earned, in_year = stored.get(year) or (held, deducted, earned, 0)
        net, cut, won = changes.get(year, NO_CHANGE)
        more_held, more_deducted, more_earned = more_held + net, more_deducted + cut, more_earned + won
        sums = held + more_held, deducted + more_deducted, earned + more_earned, in_year + won
        yield player, point_type, year, year == last, *sums


def due_rows(timelines: Timelines) -> list[Row]:
    """Return the rows that all of these players' lines should give. It shares no arithmetic with the writer."""
    rows: list[Row] = []
    for player, runs in timelines.items():
        for point_type in {run.point_type for run in runs}:
            rows += _rows_of(player, point_type, [run for run in runs if run.point_type == point_type])
    return rows


def _rows_of(player: int, point_type: str, runs: list[Run]) -> Iterator[Row]:
    years = range(min(run.dates[0] for run in runs).year, max(run.dates[-1] for run in runs).year + 1)
    ends = [datetime.date(year, 12, 31) for year in years]
    held = deducted = earned = [0] * len(years)
    for run in runs:
        sums = run.sums_to(ends)
        held = list(map(add, held, sums))
        if run.kind == DEDUCTION:
            deducted = list(map(sub, deducted, sums))
        if run.kind in EARNED:
            earned = list(map(add, earned, sums))
    is_last, in_year = map(years[-1].__eq__, years), map(sub, earned, [0, *earned])
    return zip(repeat(player), repeat(point_type), years, is_last, held, deducted, earned, in_year, strict=False)


def stored_rows(players: Collection[int]) -> Iterable[Row]:
    return plain_rows(YearTotal.objects.filter(among(players)).values_list(*COLUMNS))


def rebuild(players: Collection[int], timelines: Timelines) -> None:
    if (due := set(due_rows(timelines))) != set(stored_rows(players)):
        YearTotal.objects.filter(among(players)).delete()
        _insert(due)


def _insert(rows: Iterable[Row]) -> None:
    # A log reads one year's rows, so they are kept side by side on disk.
    by_year = itemgetter(COLUMNS.index("year"), COLUMNS.index("player_id"))
    insert_rows(YearTotal, COLUMNS, sorted(rows, key=by_year))
