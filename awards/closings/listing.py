"""A preview as a table, for the command's dry run and for downloading."""

from collections.abc import Iterable, Iterator

from awards.closings.preview import Change
from awards.models.closings import Close
from awards.tables import Cell, Row, Table
from registry.batches import batches
from registry.models.players import Player
from rulesets.amounts import to_decimal

COLUMNS = (
    *("closing", "player_id", "name", "deducted", "rank_before", "rank_after"),
    *("figure_before", "figure_after", "grade_before", "grade_after", "working"),
)


def preview_table(previews: Iterable[tuple[Close, Iterable[Change]]]) -> Table:
    return Table(COLUMNS, (row for close, changes in previews for row in _rows(close, changes)))


def _rows(close: Close, changes: Iterable[Change]) -> Iterator[Row]:
    for batch in batches(changes):
        players = Player.objects.filter(pk__in=[change.player_id for change in batch])
        named = {pk: (number, name) for pk, number, name in players.values_list("pk", "number", "name")}
        for change in batch:
            player = (close.title, *named[change.player_id], to_decimal(change.deducted))
            figures = (_figure(change.value_before), _figure(change.value_after))
            grades, working = (change.grade_before, change.grade_after), " ".join(s.text for s in change.working)
            yield (*player, change.rank_before, change.rank_after, *figures, *grades, working)


def _figure(hundredths: int | None) -> Cell:
    return None if hundredths is None else to_decimal(hundredths)
