"""Any table that a user sends, as sheets of numbered rows of text: CSV, TSV, XLSX, XLS, ODS, HTML or pasted text."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from registry.sheets.delimited import delimited_rows
from registry.sheets.text import decode, unquoted, visible
from registry.sheets.web_page import is_web_page, page_rows
from registry.sheets.workbook import MEGABYTE, SIGNATURES, UnreadableWorkbook, worksheets
from rulesets.refusal import Finding, Refusal

MOST_COLUMNS = 1000
PLAIN = re.compile("[ -&(-<>-~]*")  # printable ASCII with no ' or =: such a row needs only trimming


class Limits(NamedTuple):
    size: int = 10 * MEGABYTE
    rows: int = 20_000  # over all sheets, not counting empty ones
    unpacked: int = 50 * MEGABYTE


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]  # trimmed, and without the empty ones at the end
    width: int = 0  # with them

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str  # empty unless it is a worksheet
    rows: Iterator[Row]  # read once; empty rows are left out; may raise a Refusal on the way


def check_size(size: int, limits: Limits) -> None:
    if size > limits.size:
        raise Refusal(Finding("too-large", f"This file is larger than the limit of {limits.size // MEGABYTE} MB."))


def too_many_rows(limits: Limits) -> Refusal:
    return Refusal(Finding("too-large", f"This file has more than the limit of {limits.rows:,} rows."))


def read_sheets(data: bytes | str, limits: Limits = Limits()) -> list[Sheet]:  # noqa: B008
    """The visible sheets. Dates come as ISO text, and a cell merged down several rows is repeated in each."""
    check_size(len(data), limits)
    counter = count(1)

    def numbered(rows: Iterable[list[str]]) -> Iterator[Row]:
        for number, raw in enumerate(rows, 1):
            is_plain = PLAIN.fullmatch("".join(raw))
            cells = list(map(str.strip, raw)) if is_plain else [unquoted(visible(cell)) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise Refusal(Finding("too-large", f"This row has more than {MOST_COLUMNS:,} columns.", row=number))
            if cells:
                if next(counter) > limits.rows:
                    raise too_many_rows(limits)
                yield Row(number, cells, len(raw))

    if isinstance(data, bytes) and data.startswith(SIGNATURES):
        try:
            return [Sheet(visible(name), numbered(rows)) for name, rows in worksheets(data, limits.unpacked)]
        except UnreadableWorkbook as error:
            raise Refusal(Finding("bad-workbook", str(error))) from None
    text = decode(data) if isinstance(data, bytes) else data.replace("\0", " ").removeprefix("\ufeff")
    return [Sheet("", numbered(page_rows(text, limits.rows) if is_web_page(text) else delimited_rows(text)))]
