"""Keeps each `YearTotal` equal to the sum of its lines. The writer stores them in the posting's own transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from operator import itemgetter

from django.db.models import Q, Sum

from awards.models.ledger import EARNED, Line
from awards.models.standings import YearTotal
from registry.bulk import among, batches, insert_rows

COLUMNS = ("player_id", "point_type", "year", "is_last", "held", "deducted", "earned", "earned_in_year")
Row = tuple[int, str, int, bool, int, int, int, int]
Figures = tuple[int, int, int, int]  # the last four of COLUMNS
Change = tuple[int, int, int]  # to what is held, deducted and earned
DEDUCTION = Line.Kind.DEDUCTION.value
NO_CHANGE, NO_FIGURES = (0, 0, 0), (0, 0, 0, 0)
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
        later = YearTotal.objects.filter(among(players), Q(year__gte=min(first.values())) | Q(is_last=True))
        stored: defaultdict[tuple[int, str], dict[int, Figures]] = defaultdict(dict)
        outdated = []
        for pk, player, kind, year, is_last, *figures in later.values_list("pk", *COLUMNS):
            if (player, kind) in first and (is_last or year >= first[player, kind]):
                stored[player, kind][year] = tuple(figures)
                outdated.append(pk)
        YearTotal.objects.filter(among(outdated, "pk")).delete()
        _insert(row for key, years in changes.items() for row in _changed_rows(*key, stored[key], years))


def _changed_rows(
    player: int, point_type: str, stored: Mapping[int, Figures], changes: Mapping[int, Change]
) -> Iterator[Row]:
    """Yield the rows that replace `stored`, which are those from the first changed year on, and the last."""
    years = [*stored, *changes]
    last, before = max(years), NO_FIGURES
    held = deducted = earned = 0
    for year in range(min(years), last + 1):
        before = stored.get(year) or (*before[:3], 0)
        net, cut, won = changes.get(year, NO_CHANGE)
        held, deducted, earned = held + net, deducted + cut, earned + won
        figures = before[0] + held, before[1] + deducted, before[2] + earned, before[3] + won
        yield player, point_type, year, year == last, *figures


def due_rows(players: Collection[int]) -> Iterator[Row]:
    """Yield the rows that these players' lines should give."""
    lines = Line.objects.filter(among(players)).values_list("player", "point_type", "date__year", "kind")
    summed = YearChanges()
    for row in lines.annotate(Sum("hundredths")):
        summed.add(*row)
    for player, by_type in summed.changes.items():
        for point_type, years in by_type.items():
            yield from _changed_rows(player, point_type, {}, years)


def stored_rows(players: Collection[int]) -> Iterable[Row]:
    return YearTotal.objects.filter(among(players)).values_list(*COLUMNS)


def rebuild(players: Collection[int]) -> None:
    if (due := set(due_rows(players))) != set(stored_rows(players)):
        YearTotal.objects.filter(among(players)).delete()
        _insert(due)


def _insert(rows: Iterable[Row]) -> None:
    # A log reads one year's rows, so they are kept side by side on disk.
    insert_rows(YearTotal, COLUMNS, sorted(rows, key=itemgetter(2, 0)))
