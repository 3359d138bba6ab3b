"""A preview as a table, for the command's dry run and for downloading."""

from collections.abc import Iterable, Iterator

from awards.closings.preview import Change
from awards.models.closings import Close
from awards.tables import Row, Table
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
        named = {pk: naming for pk, *naming in players.values_list("pk", "number", "name")}
        for change in batch:
            values = (
                None if value is None else to_decimal(value) for value in (change.value_before, change.value_after)
            )
            yield (
                *(close.title, *named[change.player_id], to_decimal(change.deducted)),
                *(change.rank_before, change.rank_after, *values, change.grade_before, change.grade_after),
                " ".join(step.text for step in change.working),
            )
