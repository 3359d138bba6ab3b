"""What the rejected rows of imported sheets state, for the reconciliation. A row that a later import mends is left out.

The rows are read again from the cells that each batch kept, as far as they can be read.
"""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field

from awards.ledger.openings import stated_openings
from awards.models.ledger import Line
from office.imports.history import HistoryImport
from office.imports.kinds import KINDS
from office.imports.members import MemberImport
from office.models.imports import ImportBatch, ListedMember
from office.sheets.context import SheetContext
from office.sheets.headings import Headings
from office.sheets.points import PointsSheet
from office.sheets.problems import Problems
from office.sheets.rows import DataRow
from office.sheets.tables import STRAY_CELLS
from registry.models.players import Player
from registry.models.register import Register
from registry.names import folded
from registry.players.lookup import players_by_number
from rulesets.result import id_key

NAME_FIELDS = ("name", "first_name", "middle_name", "surname")


@dataclass
class RejectedRow:
    batch: int
    place: str = ""  # such as "Row 12"
    number: str = ""
    name: str = ""
    region: str = ""
    player: Player | None = None
    is_member: bool = False  # a row of a member list, which has no points
    is_opening: bool = False
    date: datetime.date | None = None
    points: dict[str, int] = field(default_factory=dict)  # the figures that can be read
    unreadable: bool = False  # it has a figure that cannot


def outstanding_rows(register: Register) -> list[RejectedRow]:
    batches = list(ImportBatch.objects.imported().order_by("pk"))
    rows = []
    for batch in batches:
        if issubclass(KINDS[batch.kind].plan, MemberImport | HistoryImport):
            later = [each for each in batches if each.pk > batch.pk]
            rows += [row for row in _read(register, batch) if not (later and _is_mended(row, later))]
    return rows


def _read(register: Register, batch: ImportBatch) -> Iterator[RejectedRow]:
    kind, reading = KINDS[batch.kind], SheetContext(b"", register.editions, batch.options, register.today())
    headings, *rows = batch.rejects or [[]]
    meanings = Headings(kind.layout(reading), batch.options.columns)
    columns = meanings.columns(headings[:-1])
    sheet = PointsSheet(reading, openings=getattr(kind.plan, "openings_by_default", False))
    found = []
    for *cells, problem in rows:
        # Sheets of one workbook may word a heading differently, and a row has cells only under its own sheet's.
        own = [heading if cell else "" for heading, cell in zip(headings, cells, strict=False)]
        record = DataRow("", 0, cells, meanings.columns(own) if columns.doubled else columns, Problems())
        name = " ".join(filter(None, map(record.text, NAME_FIELDS)))
        row = RejectedRow(batch.pk, problem.partition(": ")[0], record.text("id"), name, record.text("region"))
        if not kind.has_points:
            row.is_member = True
        elif STRAY_CELLS in problem:
            row.is_opening, row.unreadable = sheet.openings, True
        else:
            row.is_opening, row.date, row.points, row.unreadable = sheet.salvage(record)
        found.append(row)
    players = players_by_number(row.number for row in found)
    for row in found:
        row.player = players.get(id_key(row.number))
        yield row
    for _erased in range(batch.outcome.rejected - len(rows)):  # an erasure deletes the member's rejected rows
        yield RejectedRow(batch.pk, is_member=not kind.has_points, unreadable=kind.has_points)


def _is_mended(row: RejectedRow, later: list[ImportBatch]) -> bool:
    """Whether a later import gave this member what the row states. Without a known ID, they are found by name."""
    batches = [batch.pk for batch in later]
    if row.is_member:
        listed = ListedMember.objects.filter(batch__in=batches, date=None).exclude(player=None)
        by_id = bool(row.number) and listed.filter(key=id_key(row.number)).exists()
        return by_id or (bool(row.name) and listed.filter(player__search_name=folded(row.name)).exists())
    if not (row.player or row.name):
        return False
    whose = {"player": row.player} if row.player else {"player__search_name": folded(row.name)}
    if row.is_opening:
        stated = stated_openings().filter(batch_id__in=batches, date__gte=row.date or datetime.date.min, **whose)
        types = set(stated.values_list("point_type", flat=True))
        return bool(types) and types >= {key for key, hundredths in row.points.items() if hundredths}
    lines = Line.objects.filter(posting__source__in=[batch.source for batch in later], **whose)
    return (lines.filter(date=row.date) if row.date else lines.filter(hundredths__in=row.points.values())).exists()
