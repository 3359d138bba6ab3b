"""Finding the tables in an office's file: their headings, and the rows of data among titles, notes and totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from office.sheets.headings import Columns, Headings, Layout
from office.sheets.options import Options
from office.sheets.problems import Problem, Problems
from office.sheets.rows import MOST_REMEMBERED, DataRow
from registry.parsing.words import fold
from registry.sheets.grid import MOST_COLUMNS, Limits, Row, Sheet, read_sheets
from registry.sheets.workbook import MEGABYTE
from rulesets.refusal import Refusal

LIMITS = Limits(size=100 * MEGABYTE, rows=2_000_000, unpacked=100 * MEGABYTE)
ROWS_ABOVE_HEADINGS = 50
STRAY_CELLS = "It has more cells than there are headings."
ROWS_NAMED = 30
NO_HEADINGS = "State that it has none, and what each column holds."
ONLY_IDS = (
    "This sheet lists only IDs, as a sheet of members to remove does. An import never removes a member, since their "
    "points stay on record. To mark them as gone, add Name and Status columns, and import it as members."
)
TOTAL = r"(?:grand|sub|page)?\W?(?:totals?|合計|合计|總計|总计|小計|小计|कुल)"
ONLY_TOTAL = re.compile(rf"\W*{TOTAL}(?: members| players| points)?\W*", re.IGNORECASE)
WITH_TOTAL = re.compile(rf"(?<!\w){TOTAL}(?!\w)", re.IGNORECASE)
NOTE = re.compile(r"[#*]|.*:|(?:notes?|page|printed|prepared|exported|generated|source|end of|as (?:at|on))\b", re.I)
SPLIT_FIGURE = re.compile(r"-?\d{1,3},\d{1,3}(?:\.\d+)?")
CODE = re.compile(r"\S*\d\S*")


class Tables:
    """The rows of data in every sheet of a file, read once."""

    def __init__(
        self, data: bytes, code_page: str, layout: Layout, options: Options, problems: Problems, seen: dict[str, str]
    ) -> None:
        self.data = data
        self.layout = layout
        self.code_page = code_page
        self.options = options
        self.headings = Headings(layout, {} if options.no_headings else options.columns)
        self.problems = problems
        self.seen = seen  # filled in with every heading met, and its field or ''
        self.width = 0  # of the row of headings, with its empty cells

    def __iter__(self) -> Iterator[DataRow]:
        passed_over = []
        sheets = read_sheets(self.data, LIMITS, self.code_page)
        top: list[Row] = []
        for sheet in sheets:
            first_rows = list(islice(sheet.rows, ROWS_ABOVE_HEADINGS))
            top, rows = top or first_rows, chain(first_rows, sheet.rows)
            sheet = Sheet(sheet.name, rows)
            columns = self._by_number(first_rows) if self.options.no_headings else self._find_headings(sheet)
            if lacking := self.layout.lacking(columns.places):
                passed_over.append((sheet.name, columns, " or ".join(lacking)))
            else:
                yield from self._records(sheet, columns)
        if len(passed_over) == len(sheets):
            if not any(columns.headings for _, columns, _ in passed_over):
                raise Refusal("This file is empty.")
            _, columns, missing = max(passed_over, key=lambda each: len(each[1].places))
            if self.options.no_headings or _lacks_headings(top, columns):
                self._offer_numbers(top)
                problem = "" if self.options.no_headings else f"The file seems to have no headings. {NO_HEADINGS} "
                raise Refusal(f"{problem}No column is known to hold the {missing}.")
            self._remember(columns)
            if list(columns.places) == ["id"] and sum(map(bool, columns.headings)) == 1:
                raise Refusal(ONLY_IDS)
            found = ", ".join(heading[:40] for heading in columns.headings[:20] if heading)
            raise Refusal(f"The file has no {missing} column. Its headings seem to be: {found}.")
        for name, columns, missing in passed_over:
            if len(columns.headings) > 1:
                self._remember(columns)
            if columns.headings:
                self.problems.add(Problem("warning", f"Left out, since it has no {missing} column.", name))

    def _find_headings(self, sheet: Sheet) -> Columns:
        """Return the first row, or pair of rows, that has every needed heading, or else the closest match."""
        nearest = self.headings.columns([])
        above: list[Row] = []
        for row in islice(sheet.rows, ROWS_ABOVE_HEADINGS):
            for cells in (row.cells, self._stacked(above[-1].cells if above else [], row.cells)):
                columns = self.headings.columns(cells)
                if not self.layout.lacking(columns.places):
                    self._check_top(sheet, above, row, columns)
                    self.width = row.width
                    return columns
                if (len(columns.places), len(cells)) > (len(nearest.places), len(nearest.headings)):
                    nearest = columns
            above.append(row)
        return nearest

    def _check_top(self, sheet: Sheet, above: Sequence[Row], header: Row, columns: Columns) -> None:
        """Refuse a row of data mistaken for the headings, and warn of data above the headings."""
        key = next(columns.places[field] for field in self.layout.needs[0] if field in columns.places)
        if _is_number(columns.headings[key]):
            self._offer_numbers([*above, header])
            raise Refusal(
                f"Row {header.number} holds {columns.headings[key]}, so it is no row of headings. {NO_HEADINGS}"
            )
        for row in above:
            if _is_number(row.cell(key)) and sum(map(bool, row.cells)) > 1:
                message = f"This is above the headings, and was left out: {', '.join(filter(None, row.cells))[:200]}."
                self.problems.add(Problem("warning", message, sheet.name, row.number))

    def _by_number(self, top: Sequence[Row]) -> Columns:
        """Map a sheet with no headings by column number.

        Fields' labels become headings, so rejected rows can be imported again.
        """
        if not top:
            return self.headings.columns([])
        if not self.layout.lacking(self.headings.columns(top[0].cells).places):
            raise Refusal(f"The file was said to have no headings, but row {top[0].number} has them.")
        self.width = max(row.width for row in top)
        stated = {fold(key).removeprefix("column"): field for key, field in self.options.columns.items()}
        fields = [stated.get(str(number), "") for number in range(1, min(self.width, MOST_COLUMNS) + 1)]
        while fields and not fields[-1] and len(fields) > max(len(row.cells) for row in top):
            fields.pop()
        headings = [self.layout.fields[f].label if f else f"Column {n}" for n, f in enumerate(fields, 1)]
        self._offer_numbers(top, fields)
        doubled = [headings[index] for index, field in enumerate(fields) if field and field in fields[:index]]
        return Columns(headings, {field: index for index, field in enumerate(fields) if field}, doubled)

    def _offer_numbers(self, top: Sequence[Row], fields: Sequence[str] = ()) -> None:
        """List the columns by number, each with an example cell, for the officer to map."""
        if self.seen:
            return
        width = max(len(row.cells) for row in top)
        full = sorted(top, key=lambda row: 2 * len(row.cells) <= width)  # a title comes last
        for index in range(width):
            example = next((row.cell(index) for row in full if row.cell(index)), "")
            self.seen[f"Column {index + 1} ({example[:40]})"] = "".join(fields[index : index + 1])

    def _stacked(self, upper: Sequence[str], lower: Sequence[str]) -> list[str]:
        pairs = zip_longest(upper, lower, fillvalue="")
        return [low if self.headings.meaning(low)[1] or not up else up for up, low in pairs]

    def _records(self, sheet: Sheet, columns: Columns) -> Iterator[DataRow]:
        needed: list[int] = []  # the columns that every row of data fills; empty until a table's first row
        in_data: set[str] = set()  # cells known to be data, so that a row made of them skips the checks
        passed_over = []
        for row in sheet.rows:
            cells = row.cells + [""] * (len(columns.headings) - len(row.cells))
            if not (needed and in_data.issuperset(map(cells.__getitem__, needed))):
                if needed and _is_plainly_data(cells, needed):
                    in_data.update(cells[index] for index in needed if len(in_data) < MOST_REMEMBERED)
                elif not self.options.no_headings and (other := self._more_headings(row, columns, first=not needed)):
                    columns, needed = other, []
                    continue
                elif self._is_furniture(row, columns, needed := needed or self._begin(sheet, columns)):
                    passed_over.append(row.number)
                    continue
            record = DataRow(sheet.name, row.number, cells, columns, self.problems)
            if len(cells) > len(columns.headings) or (row.width > self.width and _ends_in_split_figure(row, columns)):
                _note_stray_cells(record)
            yield record
        if not needed:
            self._begin(sheet, columns)
            self.problems.add(Problem("warning", "There are no rows under the headings.", sheet.name))
        if passed_over:
            rows = ", ".join(map(str, passed_over[:ROWS_NAMED])) + "…" * (len(passed_over) > ROWS_NAMED)
            self.problems.add(Problem("warning", f"Taken for a title, a note or a total: row {rows}.", sheet.name))

    def _more_headings(self, row: Row, columns: Columns, *, first: bool) -> Columns | None:
        """Return new columns if this row is headings: repeated ones, another table's, or the second line of the
        first.
        """
        again = self.headings.columns(row.cells)
        if first and again.places and not any(map(CODE.fullmatch, row.cells)):
            unknown = again.unread()
            if all(heading in columns.headings for heading in unknown) or len(unknown) < len(again.places):
                return self.headings.columns(self._stacked(columns.headings, row.cells))
        return None if self.layout.lacking(again.places) else again

    def _begin(self, sheet: Sheet, columns: Columns) -> list[int]:
        if new := [heading for heading in columns.unread() if heading not in self.seen]:
            self.problems.add(
                Problem("warning", f"These columns are not read: {', '.join(new).rstrip('.')}.", sheet.name)
            )
        self._remember(columns)
        if columns.doubled:
            raise Refusal(f'Two columns mean "{columns.doubled[0]}". Rename or remove one of them.')
        groups = self.layout.needs
        return [next(columns.places[field] for field in group if field in columns.places) for group in groups]

    def _remember(self, columns: Columns) -> None:
        if self.options.no_headings:
            return
        fields = {index: field for field, index in columns.places.items()}
        for index, heading in enumerate(columns.headings):
            if heading and not self.seen.get(heading):
                self.seen[heading] = fields.get(index, "")

    def _is_furniture(self, row: Row, columns: Columns, needed: list[int]) -> bool:
        """Whether the row is a ruled line, a total, a note or a subheading, and so is not data."""
        filled = [(index, cell) for index, cell in enumerate(row.cells) if fold(cell)]
        key = row.cell(needed[0])
        if not filled or any(ONLY_TOTAL.fullmatch(row.cell(index)) for index in needed):
            return True
        if not all(map(row.cell, needed)) and any(ONLY_TOTAL.fullmatch(cell) for _, cell in filled):
            return True
        if any(WITH_TOTAL.search(cell) for _, cell in filled) and not CODE.fullmatch(key):
            return any(not cell or WITH_TOTAL.search(cell) for cell in [key or "-", *map(row.cell, needed[1:])])
        index, cell = filled[0]
        if len(filled) > 1:
            return cell.startswith("# ")
        at_margin = index <= min(columns.places.values()) or index not in columns.places.values()
        is_title = at_margin and index not in (*needed[1:], columns.places.get("name")) and not CODE.fullmatch(cell)
        return is_title or bool(NOTE.match(cell))


def _is_number(cell: str) -> bool:
    """Whether the cell looks like an ID or a figure, and not like a heading such as `ID2`."""
    return bool(CODE.fullmatch(cell)) and (cell.isdecimal() or sum(map(str.isdecimal, cell)) > 2)


def _lacks_headings(top: Sequence[Row], nearest: Columns) -> bool:
    """Whether the first row that is wider than a title has numbers in it."""
    first = next((row for row in top if 2 * len(row.cells) > max(len(each.cells) for each in top)), None)
    return first is not None and len(nearest.places) < 2 and any(map(_is_number, first.cells))


def _note_stray_cells(record: DataRow) -> None:
    """Report cells beyond the last heading: a warning in a workbook, but an error in CSV, where a comma may be the
    cause.
    """
    if record.sheet:
        record.warn("Cells to the right of the last heading are not read.")
    else:
        record.reject(f"{STRAY_CELLS} A cell with a comma in it needs quotation marks.")


def _ends_in_split_figure(row: Row, columns: Columns) -> bool:
    """Whether an unquoted figure such as 1,234.50 seems to have spilt into an empty last column of text."""
    last = len(row.cells) - 1
    is_words = last == columns.places.get("event") or last not in columns.places.values()
    return is_words and bool(SPLIT_FIGURE.fullmatch(",".join(row.cells[-2:])))


def _is_plainly_data(cells: list[str], needed: list[int]) -> bool:
    key, *others = (cells[index] for index in needed)
    return bool(CODE.fullmatch(key)) and all(cell and not ONLY_TOTAL.fullmatch(cell) for cell in others)
