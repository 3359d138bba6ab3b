"""Any report, a player's statement included, as A4 pages with the header row on each."""

import datetime
from decimal import Decimal

from awards.documents.typeset import Letterhead, typeset
from awards.tables import Cell, Report, Table
from rulesets.refusal import Refusal

MOST_ROWS = 20_000
LONGEST_LINE = 45  # letters; a longer cell wraps


def to_pdf(report: Report, letterhead: Letterhead) -> bytes:
    tables = [_laid_out(table) for table in report.tables]
    return typeset("report", letterhead, title=report.title, subtitle=report.subtitle, tables=tables)


def _laid_out(table: Table) -> dict[str, object]:
    """Widths are judged here by counting letters, since measuring every cell would double the time."""
    rows = list(table.rows)
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A PDF holds at most {MOST_ROWS:,} rows of a table. Download this as XLSX or CSV.")
    texts = [[_text(cell) for cell in row] for row in rows]
    total = [_text(cell) for cell in table.total]
    columns = []
    for at, heading in enumerate(table.columns):
        longest = max(map(len, [*heading.split(" "), *total[at : at + 1], *(row[at] for row in texts)]))
        numeric = any(isinstance(row[at], int | Decimal) for row in rows)
        columns.append({"heading": heading, "numeric": numeric, "letters": min(longest, LONGEST_LINE)})
    return {"title": table.title, "note": table.note, "columns": columns, "rows": texts, "total": total}


def _text(cell: Cell) -> str:
    if isinstance(cell, datetime.date):
        return f"{cell.day} {cell:%b %Y}"
    return "" if cell is None else str(cell)
