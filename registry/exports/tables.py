"""The `ReportTable` and `Report` that exports are built from, and the test for text that looks like a formula."""

import datetime
from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

Cell = str | int | Decimal | datetime.date | None
Row = Sequence[Cell]


class ReportTable(Struct, frozen=True):
    """`rows` is read once by each writer, so a generator streams. `total` is a closing row of sums."""

    columns: Sequence[str]
    rows: Iterable[Row]
    title: str = ""
    note: str = ""
    total: Row = ()
    unprinted: Sequence[str] = ()  # columns that a PDF leaves out; a spreadsheet keeps them, for programs that read it


class Report(Struct, frozen=True):
    title: str
    tables: Sequence[ReportTable]
    subtitle: str = ""


def looks_like_formula(text: str) -> bool:
    return text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
