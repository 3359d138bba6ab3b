"""Any report, a player's statement included, as A4 pages with the header row on each."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace
from pypdf import PdfWriter

from office.documents.typeset import Letterhead, typeset
from registry.exports.tables import Cell, Report, ReportTable
from rulesets.refusal import Refusal

MOST_ROWS = 20_000
ROWS_A_PART, FEW_ROWS = 3_000, 100  # Typst needs about 90 KB for a row of twelve columns
LONGEST_LINE = 45  # characters; a longer cell wraps
ROOM_BESIDE = 3  # characters of padding in each column


class _Column(Struct):
    heading: str
    numeric: bool
    room: int  # its width in characters


class _PdfTable(Struct):
    title: str
    note: str
    columns: list[_Column]
    rows: list[list[str]]
    total: list[str]


def to_pdf(report: Report, letterhead: Letterhead, made_on: datetime.date | None = None) -> bytes:
    """Draw a report as a PDF. A long one is typeset in parts, which are then joined."""
    sheets = [_laid_out(table) for table in report.tables]
    widest = max((sum(column.room for column in sheet.columns) for sheet in sheets), default=0)
    footer = [letterhead.name, report.title, *([_("Printed on %s") % _text(made_on)] if made_on else [])]
    about = {"title": report.title, "subtitle": report.subtitle, "footer": " · ".join(footer), "widest": widest}
    long = sum(len(sheet.rows) for sheet in sheets) > FEW_ROWS
    parts = list(_parts(sheets))
    if len(parts) == 1:
        return typeset("report", letterhead, long, tables=sheets, pages_before=None, **about)
    whole = PdfWriter()
    for part in parts:
        pdf = typeset("report", letterhead, long, tables=part, pages_before=len(whole.pages), **about)
        whole.append(io.BytesIO(pdf))
    whole.add_metadata({"/Title": report.title, "/Author": letterhead.name})
    joined = io.BytesIO()
    whole.write(joined)
    return joined.getvalue()


def _parts(sheets: Iterable[_PdfTable]) -> Iterator[Sequence[_PdfTable]]:
    part: list[_PdfTable] = []
    for sheet in sheets:
        rest = sheet
        while len(rest.rows) > (room := ROWS_A_PART - sum(len(each.rows) for each in part)):
            if room:
                part.append(replace(rest, rows=rest.rows[:room], total=[]))
                rest = replace(rest, title="", note="", rows=rest.rows[room:])
            yield part
            part = []
        part.append(rest)
    yield part


def _laid_out(table: ReportTable) -> _PdfTable:
    """Turn a table's cells into text. Column widths count characters, since measuring would double the time."""
    rows = list(table.rows)
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A PDF holds at most {MOST_ROWS:,} rows of a table. Download this as XLSX or CSV.")
    printed = [at for at, heading in enumerate(table.columns) if heading not in table.unprinted]
    rows = [[row[at] for at in printed] for row in rows]
    texts = [[_text(cell) for cell in row] for row in rows]
    total = [_text(cell) for at, cell in enumerate(table.total) if at in printed]
    columns = []
    for at, heading in enumerate(table.columns[at] for at in printed):
        longest = max(map(len, [*heading.split(" "), *total[at : at + 1], *(row[at] for row in texts)]))
        numeric = any(isinstance(row[at], int | Decimal) for row in rows)
        columns.append(_Column(heading, numeric, min(longest, LONGEST_LINE) + ROOM_BESIDE))
    return _PdfTable(table.title, table.note, columns, texts, total)


def _text(cell: Cell) -> str:
    if isinstance(cell, datetime.date):
        return f"{cell.day} {cell:%b %Y}"
    return "" if cell is None else str(cell)
