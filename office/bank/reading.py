"""Reads a bank's statement, as CSV or a workbook, into dated lines of money in and out."""

import datetime
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec import Struct

from office.bank.columns import Columns, from_contents, from_headings, roles_in
from office.sheets.amounts import AmountParser
from registry.parsing.dates import DateOrder, read_date
from registry.parsing.words import Unreadable, fold
from registry.sheets.grid import Limits, Row, read_sheets
from registry.sheets.workbook import MEGABYTE
from rulesets.federation import Federation
from rulesets.refusal import Finding, Refusal

LIMITS = Limits(size=2 * MEGABYTE, rows=5_000, unpacked=20 * MEGABYTE)
LONGEST_TEXT = 500
CURRENCY_NAMES = {"₹": ("inr", "rs.", "rs"), "R": ("zar",), "£": ("gbp",), "HK$": ("hkd", "$", "港幣", "港元")}
SIGNS = dict.fromkeys(("cr", "c", "credit", "deposit", "in", "貸", "存入"), 1)
SIGNS |= dict.fromkeys(("dr", "d", "debit", "withdrawal", "out", "借", "支出"), -1)
MARKED = re.compile(r"(?P<before>cr|dr)\b\.?|\(?(?P<after>cr|dr)\.?\)?$")
BALANCE_OR_TOTAL = re.compile(
    "(opening|closing|open|close)(balance|bal)?|(balance|bal)?(bf|cf|(brought|carried)forward)(balance)?"
    "|(grand|page|sub|transaction)?totals?|承前結餘|承上結餘|合計|總計"
)
SUMMARY = re.compile("(statement|account)?summary")
NOT_ARRIVED = {"pending", "failed", "declined", "reversed", "reverted", "rejected", "cancelled"}


class StatementLine(Struct, frozen=True, array_like=True):
    row: int
    date: datetime.date
    hundredths: int  # money out is negative
    text: str


class Statement(Struct, frozen=True):
    lines: list[StatementLine]
    findings: list[Finding]  # rows that could not be read, and what had to be assumed


@dataclass
class _Entry:
    """A row that has an amount, before its date and its sign are settled."""

    row: Row
    columns: Columns
    text: str
    hundredths: int = 0
    marked: int = 0  # 1 or -1 if the file says Cr or Dr, in words or by the column

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.row.cell(column)

    @property
    def day(self) -> str:
        return self.row.cell(self.columns.date)


def read_statement(data: bytes, federation: Federation, today: datetime.date, order: DateOrder = "") -> Statement:
    if data.startswith(b"%PDF"):
        raise Refusal(_("This is a PDF. Download the statement from the bank as CSV or for Excel."))
    reader = _Reader(federation.currency, today)
    sheets = [list(sheet.rows) for sheet in read_sheets(data, LIMITS, federation.code_page)]
    entries = [entry for rows in sheets for entry in reader.entries(rows)]
    if not entries:
        needs = _("It needs columns headed Date, Description, and either Amount or Debit and Credit.")
        raise Refusal(reader.findings[:10] or f"{_('No payments were found in this file.')} {needs}")
    order, unmarked = order or reader.date_order(entries), reader.sign_of_unmarked(entries)
    lines = []
    for entry in entries:
        try:
            day = read_date(entry.day, order, today.year + 1)
        except Unreadable as error:
            reader.leave_out(entry.row, f"“{entry.day}” {error}")
            continue
        if day > today:
            reader.leave_out(entry.row, _("Its date, %s, is in the future.") % date_format(day))
        elif sign := entry.marked or unmarked:
            lines.append(StatementLine(entry.row.number, day, sign * entry.hundredths, entry.text[:LONGEST_TEXT]))
        else:
            reader.leave_out(entry.row, _("It is marked neither Cr nor Dr."))
    return Statement(lines, sorted(reader.findings, key=lambda finding: finding.row or 0))


class _Reader:
    def __init__(self, currency: str, today: datetime.date) -> None:
        self.today, self.parser, self.findings = today, AmountParser(), list[Finding]()
        own = currency.strip()
        self.currency = (*CURRENCY_NAMES.get(own, ()), own.casefold())
        self.currency_sign = re.compile("|".join(map(re.escape, self.currency)))

    def leave_out(self, row: Row, cause: str) -> None:
        self.findings.append(Finding("bad-row", f"{cause} {_('The row is left out.')}", row=row.number))

    def assume(self, message: str) -> None:
        self.findings.append(Finding("assumed", message, severity="warning"))

    def entries(self, rows: Sequence[Row]) -> Iterator[_Entry]:
        """Yield one sheet's transactions, without the bank's preamble, repeated headings, balances and totals."""
        headings = {row.number: from_headings(row) for row in rows if not self._has_date(row)}
        columns = None if any(headings.values()) else self._without_headings(rows)
        last: _Entry | None = None
        for row in rows:
            above, last = last, None
            if headings.get(row.number) or SUMMARY.fullmatch(fold("".join(row.cells))):
                columns = headings.get(row.number)
            elif columns is None or _is_balance_or_total(row, columns):
                continue
            elif above and all(index in columns.words for index, cell in enumerate(row.cells) if cell):
                above.text, last = f"{above.text} {_words(row, columns)}", above  # a description that runs on
            elif last := self._entry(row, columns):
                yield last

    def _without_headings(self, rows: Sequence[Row]) -> Columns | None:
        if any({"date", "value_date"} & set(roles_in(row)) and len(row.cells) > 2 for row in rows):
            return None  # it has headings, and they are not a statement's
        if columns := from_contents(rows, self._is_date, self._is_amount):
            assert columns.amount is not None
            self.assume(_("The file has no headings, so column %s was read as the amount.") % (columns.amount + 1))
        return columns

    def _entry(self, row: Row, columns: Columns) -> _Entry | None:
        entry = _Entry(row, columns, _words(row, columns))
        figures = [entry.cell(column) for column in (columns.amount, columns.credit, columns.debit)]
        is_dated = self._is_date(entry.day)
        if not (is_dated or any(re.search(r"\d", figure) for figure in figures)):
            return None
        try:
            if not any(figures):
                raise Unreadable(_("It has no amount."))
            self._check(entry)
            self._read_amount(entry, *figures)
        except Unreadable as error:
            if error.spoils_file:
                raise Refusal(Finding("ambiguous", str(error), row=row.number)) from None
            if is_dated or entry.text:
                self.leave_out(row, str(error))
            return None
        if entry.hundredths and not entry.day:
            if entry.text:
                self.leave_out(row, _("It has no date."))
            return None
        return entry if entry.hundredths else None

    def _check(self, entry: _Entry) -> None:
        columns = entry.columns
        if len(entry.row.cells) > columns.width and columns.width - 1 not in columns.words:
            raise Unreadable(_("It has more cells than there are headings, so its amount is not certain."))
        if fold(status := entry.cell(columns.status)) in NOT_ARRIVED:
            raise Unreadable(_("The bank marks it “%s”.") % status)
        currency = entry.cell(columns.currency)
        if currency and len(self.currency) > 1 and currency.casefold() not in self.currency:
            raise Unreadable(_("It is in another currency, %s.") % currency)

    def _read_amount(self, entry: _Entry, amount: str, credit: str, debit: str) -> None:
        if entry.columns.amount is None:
            (paid_in, mark), (paid_out, _mark) = self._money(credit), self._money(debit)
            if paid_in and paid_out:
                raise Unreadable(_("It has both money in and money out."))
            entry.hundredths, entry.marked = (paid_in, mark or 1) if paid_in else (abs(paid_out), -1)
            return
        entry.hundredths, mark = self._money(amount)
        stated = entry.cell(entry.columns.mark)
        if stated and fold(stated) not in SIGNS:
            raise Unreadable(_("“%s” is neither Cr nor Dr.") % stated)
        entry.marked = mark or SIGNS.get(fold(stated or entry.cell(entry.columns.type)), 0)
        if entry.hundredths < 0:
            entry.hundredths, entry.marked = -entry.hundredths, -1

    def _money(self, cell: str) -> tuple[int, int]:
        """Return a cell's hundredths, and 1 or -1 if it carries Cr or Dr."""
        text, mark = self._bare(cell)
        try:
            return self.parser(text) if text else 0, mark
        except Unreadable as error:
            if error.spoils_file:
                cause = _("“%s” is ambiguous: this file has commas both between thousands and before decimals.")
            else:
                cause = _("“%s” is not an amount of money with at most two decimals.")
            raise Unreadable(cause % cell, spoils_file=error.spoils_file) from None

    def _bare(self, cell: str) -> tuple[str, int]:
        text = unicodedata.normalize("NFKC", cell).casefold()
        mark = MARKED.search(text)
        text = self.currency_sign.sub("", MARKED.sub("", text)).removesuffix("/-").strip()
        return text, SIGNS[mark["before"] or mark["after"]] if mark else 0

    def sign_of_unmarked(self, entries: Sequence[_Entry]) -> int:
        """Return what an amount with no sign or mark means in this file: money in, money out, or 0 if it is unclear."""
        marks = {entry.marked for entry in entries}
        if 0 not in marks or any(self._money(entry.cell(entry.columns.amount))[0] < 0 for entry in entries):
            return 1
        if marks != {0}:  # a bank that marks only one kind leaves the other bare
            return -sum(marks)
        cells = (entry.cell(entry.columns.balance) for entry in entries)
        balances = [AmountParser()(self._bare(cell)[0]) for cell in cells if self._is_amount(cell)]
        if len({after > before for before, after in pairwise(balances) if after != before}) > 1:
            cause = _("The balance both rises and falls, but the amounts do not say which are money in.")
            raise Refusal(f"{cause} {_('Download the statement with Debit and Credit columns.')}")
        self.assume(_("No amount is marked as money out, so all were read as money in."))
        return 1

    def date_order(self, entries: Sequence[_Entry]) -> DateOrder:
        """Return the order that the file's dates allow. If both do, it is day first, unless that looks wrong."""
        written = {entry.day: entry.row.number for entry in reversed(entries)}
        day_first, month_first = self._days(list(written), "dmy"), self._days(list(written), "mdy")
        differing = [text for text in written if day_first.get(text) != month_first.get(text)]
        if not differing or month_first.keys() < day_first.keys():
            return "dmy"
        example = next((text for text in differing if text not in day_first), differing[-1])
        if day_first.keys() == month_first.keys() and _span(day_first) <= _span(month_first):
            read_as = {"written": example, "day": date_format(day_first[example])}
            self.assume(_("Dates were read with the day first: “%(written)s” is %(day)s.") % read_as)
            return "dmy"
        message = _("“%s” may have its month first. Choose the order of dates, and send the file again.") % example
        raise Refusal(Finding("ambiguous", message, row=written[example]))

    def _days(self, texts: Sequence[str], order: DateOrder) -> dict[str, datetime.date]:
        """Return the texts that are past days when read in this order."""
        days = {text: self._day(text, order) for text in texts}
        return {text: day for text, day in days.items() if day and day <= self.today}

    def _day(self, text: str, order: DateOrder) -> datetime.date | None:
        try:
            return read_date(text, order, self.today.year + 1)
        except Unreadable:
            return None

    def _is_date(self, text: str) -> bool:
        return bool(self._day(text, "dmy") or self._day(text, "mdy"))

    def _has_date(self, row: Row) -> bool:
        return any(self._is_date(cell) for cell in row.cells[:3])

    def _is_amount(self, cell: str) -> bool:
        try:
            AmountParser()(self._bare(cell)[0])
        except Unreadable:
            return False
        return any(map(str.isdecimal, cell))


def _words(row: Row, columns: Columns) -> str:
    cells = dict.fromkeys([*map(row.cell, columns.words), *row.cells[columns.width :]])
    return " ".join(word for cell in cells if fold(cell).strip("0") for word in cell.split())


def _is_balance_or_total(row: Row, columns: Columns) -> bool:
    return any(BALANCE_OR_TOTAL.fullmatch(fold(text)) for text in (row.cell(0), _words(row, columns)))


def _span(days: dict[str, datetime.date]) -> datetime.timedelta:
    return max(days.values()) - min(days.values())
