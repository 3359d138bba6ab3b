"""Tables as CSV: plain numbers, ISO dates, and an apostrophe before text that a spreadsheet would run."""

import csv
import io
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain

from msgspec.structs import replace

from registry.exports.tables import Cell, Report, ReportTable, Row, looks_like_formula


def csv_lines(table: ReportTable) -> Iterator[str]:
    """The header and each row as it comes, for standard output or a streamed response."""
    return _lines(chain([table.columns], table.rows, [table.total] if table.total else []))


def to_csv(report: Report) -> bytes:
    """A file to download. A lone table starts with its header; several are set apart, each under its title."""
    if len(report.tables) == 1:
        lines = list(csv_lines(report.tables[0]))
    else:
        lines = list(_lines([[report.title], [report.subtitle]]))
        for table in report.tables:
            lines += chain(_lines([[], [table.title]]), csv_lines(table))
    return "".join(lines).encode("utf-8-sig")  # without the BOM, Excel garbles every name outside ASCII


def with_notice_column(table: ReportTable, notice: str) -> ReportTable:
    """Put a notice at the head of a last, empty column. A CSV has no subtitle, and a row would be read as data."""
    return replace(table, columns=[*table.columns, notice], rows=([*row, None] for row in table.rows))


def _lines(rows: Iterable[Row]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)  # with its default line ending, it quotes carriage returns as well as line feeds
    for row in rows:
        writer.writerow(map(_written, row))
        yield line.getvalue().removesuffix("\r\n") + "\n"
        line.seek(0)
        line.truncate()


def _written(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return f"'{cell}" if isinstance(cell, str) and looks_like_formula(cell) else cell
