"""A sheet with an ID and an amount in each row, such as the ranking points of one tournament."""

from typing import NamedTuple

from office.sheets.amounts import AmountParser
from office.sheets.context import SheetContext
from office.sheets.headings import NAME, Layout, SheetField, id_field
from office.sheets.points import POINTS
from office.sheets.problems import in_order
from registry.models.players import Player
from registry.names import folded, likeness
from registry.parsing.identifiers import read_id
from registry.players.lookup import records_by_number
from registry.sheets.grid import Limits, check_size, too_many_rows
from registry.sheets.workbook import MEGABYTE
from rulesets.book import PointType
from rulesets.refusal import Finding, Refusal
from rulesets.result import id_key

LIMITS = Limits(size=2 * MEGABYTE, rows=1_000)
MOST_ERRORS = 20


class PlayerPoints(NamedTuple):
    points: dict[Player, int]  # hundredths, by the record whose ID was given. Rows of zero are left out
    warnings: list[str]


def read_player_points(reading: SheetContext, kind: PointType) -> PlayerPoints:
    """Read each player's points. Any bad row refuses the whole sheet, so that a sheet is never half entered."""
    check_size(len(reading.data), LIMITS)
    amounts = SheetField(f"{kind.label} points", f"{kind.label}, {kind.label} pts, {kind.label[0]}p, points, {POINTS}")
    layout = Layout({"id": id_field(reading.federation), "name": NAME, "points": amounts}, [("id",), ("points",)])
    parse_amount, rows = AmountParser(), []
    for row in reading.tables(layout):
        rows.append((row, row.read("id", read_id), row.read("points", parse_amount)))
        if len(rows) > LIMITS.rows:
            raise too_many_rows(LIMITS)
    records = records_by_number(number for _row, number, _amount in rows if number)
    points: dict[Player, int] = {}
    listed: set[Player] = set()
    for row, number, amount in rows:
        if not (number and amount):
            continue
        record, name = records.get(id_key(number)), row.words("name", 200)
        if record is None or record.erased_at:
            row.reject(f"Nobody has the ID {number}.")
            continue
        player = record.merged_into or record
        if name and not _is_called(player, folded(name)):
            row.reject(f"The ID {number} is that of {player.name}, not of {name}.")
        elif player in listed:
            row.reject(f"{player} is on an earlier row too. Give each player one row.")
        elif amount < 0:
            row.reject(f"{row.quote('points')} is below zero.")
        else:
            points[record] = amount
            listed.add(player)
    if errors := in_order(reading.problems.errors):
        raise Refusal([Finding("bad-row", str(error)) for error in errors[:MOST_ERRORS]])
    if not points:
        raise Refusal("No row of this sheet has any points.")
    return PlayerPoints(points, list(map(str, reading.problems.warnings)))


def _is_called(player: Player, name: str) -> bool:
    return bool(likeness(name, player.search_name)) or any(
        likeness(name, former.search_name) for former in player.former_names.all()
    )
