"""Sheets of points: dated history and opening balances, with Type and Points columns or a column for each type."""

import datetime
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from office.sheets.amounts import AmountParser
from office.sheets.context import SheetContext
from office.sheets.headings import DATE, NAME, Layout, SheetField, id_field, rank_field, region_field
from office.sheets.rows import DataRow, ParsedCells
from registry.parsing.identifiers import read_id
from registry.parsing.words import LINE_KIND, Unreadable
from rulesets.amounts import plain
from rulesets.refusal import Refusal
from rulesets.result import id_key

LONGEST_EVENT = 200
CODES = ("tournament_code", "event_code")
TYPE_HEADINGS = ("total current {}", "current {}", "{} earned", "{} awarded")
POINTS = "masterpoints, mp, mps, pts, amount, points awarded, points earned, points won, award, 積分"


class PointsRow(Struct):
    record: DataRow
    player_id: str
    date: datetime.date
    is_opening: bool
    points: dict[str, int]  # hundredths by type. A blank cell states nothing; a zero states a holding of nothing
    event: str


class Salvaged(NamedTuple):
    is_opening: bool
    date: datetime.date | None
    points: dict[str, int]
    unreadable: bool


def points_layout(reading: SheetContext, *, openings: bool) -> Layout:
    types = reading.point_types
    total = f"{reading.federation.words.total}, total points, total mp, total mps, total masterpoints, grand total"
    fields = {
        "id": id_field(reading.federation),
        "name": NAME,
        "date": SheetField(DATE.label, f"{DATE.wordings}, as at, as on, as of, as at date, balance date"),
        "year": SheetField("Year"),
        "type": SheetField("Type", "point type, points type, type of points, mp type, colour, color"),
        "points": SheetField("Points", f"{POINTS}, balance, opening balance" if openings else POINTS),
        "total": SheetField("Total", total),
        "event": SheetField(
            "Event", "event name, name of event, tournament, competition, description, particulars, 賽事"
        ),
        "tournament_code": SheetField("Tournament code"),
        "event_code": SheetField("Event code"),
        "kind": SheetField("Kind", "line kind, entry kind, entry type, line type"),
        "region": region_field(reading.federation),
        "rank": rank_field(reading.federation),
    }
    for key, kind in types.types.items():
        spellings = [spelling for spelling, meant in types.spellings.items() if meant == key and len(spelling) > 1]
        longer = [form.format(spelling) for form in TYPE_HEADINGS for spelling in spellings]
        fields[f"type:{key}"] = SheetField(kind.label, ",".join([*spellings, *longer]))
    dated = [] if reading.options.as_at else [("date", "year")]
    return Layout(fields, [("id",), *dated, ("points", "total", *(f"type:{key}" for key in types.types))])


class PointsSheet:
    def __init__(self, reading: SheetContext, *, openings: bool) -> None:
        self.reading = reading
        self.options = reading.options
        self.openings = openings
        self.figures = AmountParser(self.options.decimal_mark)
        self.weights = {key: kind.weight for key, kind in reading.point_types.types.items()}

    def __iter__(self) -> Iterator[PointsRow]:
        """Yield each accepted row. Parsed cells are cached, since a long file repeats the same values."""
        sums: Counter[str] = Counter()  # of every figure so far, by sheet
        coded: dict[tuple[str, ...], int] = {}  # the first row for each member, tournament and event
        places = None
        if self.openings and self.options.as_at and self.options.as_at > self.reading.today:
            raise Refusal(f"The as-at date, {self.options.as_at}, is in the future.")
        for record in self.reading.tables(points_layout(self.reading, openings=self.openings)):
            if record.columns.places != places:
                places = record.columns.places
                has_codes = all(map(record.has, CODES)) and not record.has("type")
                figures = [name for name in places if name.startswith("type") or name in ("points", "total")]
                ids, dates = ParsedCells(self._id, places, ["id"]), ParsedCells(self._date, places, ["date", "year"])
                kinds, amounts = (
                    ParsedCells(self._kind, places, ["kind", "event", *CODES]),
                    ParsedCells(self._points, places, figures),
                )
            if not record.cells[places["id"]] and self._is_unlabelled_total(record, sums[record.sheet]):
                continue
            player_id, date, points = ids.of(record), dates.of(record), amounts.of(record)
            is_opening, event = kinds.of(record)
            sums[record.sheet] += sum(points.values())
            if date and date > self.reading.today:
                self._note_future(record, date, is_opening)
            if has_codes and player_id and all(codes := [record.text(code).casefold() for code in CODES]):
                first = coded.setdefault((id_key(player_id), *codes), record.number)
                if first != record.number:
                    record.reject(f"{player_id} already has a line for this tournament and event, on row {first}.")
            if player_id and date and not record.rejected:
                if not points:
                    record.warn("No points are given, so the row adds nothing. Write 0 for a holding of nothing.")
                yield PointsRow(record, player_id, date, is_opening, points, event)

    def salvage(self, record: DataRow) -> Salvaged:
        """Read what can be read of a rejected row. Where its total is at odds with its types, the types count."""
        points: dict[str, int] = {}
        with suppress(Refusal):
            points = self._points(record)
        typed = {key: hundredths for key, hundredths in points.items() if record.text(f"type:{key}")}
        unreadable = False
        if record.rejected:
            points, record.rejected = typed, False
            for key in typed:
                self._figure(record, f"type:{key}", key)
            unreadable = record.rejected or not typed or self._lacks_a_type(record)
        date = self._date(record) if self.options.as_at or record.has("date") or record.has("year") else None
        return Salvaged(self._kind(record)[0], date, points, unreadable)

    def _lacks_a_type(self, record: DataRow) -> bool:
        """Whether a type has no column, so that its figure can only come from the total."""
        return sum(bool(weight) and not record.has(f"type:{key}") for key, weight in self.weights.items()) == 1

    def _note_future(self, record: DataRow, date: datetime.date, is_opening: bool) -> None:
        """Every line counts from the moment that it is posted, whatever its date."""
        if is_opening:
            record.reject(f"The balance is dated {date}, which is in the future. Give the day on which it was right.")
        elif record.text("date"):
            record.warn(f"The award is dated {date}, which is in the future, but it will count from today.")

    def _id(self, record: DataRow) -> str | None:
        return record.read("id", read_id)

    def _kind(self, record: DataRow) -> tuple[bool, str]:
        kind = record.read("kind", LINE_KIND) if record.text("kind") else None
        event = record.words("event", LONGEST_EVENT) or " ".join(
            record.words(code, LONGEST_EVENT // 2 - 1) for code in CODES
        )
        return kind == "opening" if kind else self.openings, event.strip()

    def _date(self, record: DataRow) -> datetime.date | None:
        if record.text("year") and not record.text("date"):
            return record.read("year", self.reading.date_or_year_end)
        if self.options.as_at and not record.text("date"):
            return self.options.as_at
        return record.read("date" if record.has("date") else "year", self.reading.past_date)

    def _figure(self, record: DataRow, field: str, key: str) -> int:
        reader = self.figures.in_hundredths if key in self.options.in_hundredths else self.figures
        return record.read(field, reader) or 0

    def _points(self, record: DataRow) -> dict[str, int]:
        column = "points" if record.has("points") else "total"
        if record.has("type") and record.has(column):
            unnamed = self.options.point_type and not record.text("type")
            key = self.options.point_type if unnamed else record.read("type", self.reading.point_types)
            hundredths = self._figure(record, column, key or "")
            return {key: hundredths} if key else {}
        own_column = [key for key in self.weights if record.has(f"type:{key}")]
        if not own_column:
            if not self.options.point_type:
                types = ", ".join(self.weights)
                raise Refusal(f"The file has no Type column. Add one, or state the type of its points: {types}.")
            return {self.options.point_type: self._figure(record, column, self.options.point_type)}
        points = {key: self._figure(record, f"type:{key}", key) for key in own_column if record.text(f"type:{key}")}
        column = "total" if record.has("total") else "points"
        if record.text(column):
            total = self._figure(record, column, "total")
            if not record.rejected:
                points |= self._rest_of_total(record, column, total, points, own_column)
        return points

    def _rest_of_total(
        self, record: DataRow, column: str, total: int, points: dict[str, int], own_column: list[str]
    ) -> dict[str, int]:
        """Give the rest of a total to the one type that has no column.

        If there is no such type, only check the total.
        """
        others = [key for key, weight in self.weights.items() if weight and key not in own_column]
        others = [key for key in others if key == self.options.point_type] or others
        if len(others) == 1 and self.options.total_is_separate:
            return {others[0]: total}
        counted = int(sum(hundredths * self.weights[key] for key, hundredths in points.items()))
        if len(others) != 1:
            if counted != total:
                record.reject(f"{record.quote(column)} is not what the types come to, which is {plain(counted)}.")
            return {}
        rest, odd = divmod(total - counted, self.weights[others[0]])
        if rest < 0 <= total:
            record.reject(f"{record.quote(column)} is less than the {plain(counted)} that it should include.")
        elif odd:
            record.reject(f"{record.quote(column)} leaves less than a hundredth of a {others[0]} point over.")
        return {others[0]: rest}

    def _is_unlabelled_total(self, record: DataRow, so_far: int) -> bool:
        """Whether the row has only figures, and they equal the sum of the rows above."""
        if not all(not cell or cell[-1].isdecimal() for cell in record.cells) or record.text("date"):
            return False
        cells = [record.text(f"type:{key}") for key in self.weights]
        try:
            return so_far in {
                sum(self.figures(cell) for cell in group if cell)
                for group in (cells, [record.text("points")], [record.text("total")])
                if any(group)
            }
        except Unreadable:
            return False
