"""Sheets that give one fact about a member on each row: an old title, an honour, or an old number."""

import datetime
from collections.abc import Callable, Iterator
from typing import NamedTuple

from office.sheets.context import SheetContext
from office.sheets.headings import DATE, NAME, OLD_ID, RANK_WORDINGS, Layout, SheetField, id_field
from office.sheets.rows import DataRow
from registry.parsing.identifiers import read_id, read_ids
from registry.parsing.words import Choices

WHEN = SheetField(DATE.label, f"{DATE.wordings}, date attained, date achieved, attained, promoted on, since, year")
HONOUR = SheetField("Honour", "honor, achievement, distinction, representation, represented")


class DatedRow(NamedTuple):
    record: DataRow
    player_id: str
    what: str
    date: datetime.date


class NumbersRow(NamedTuple):
    record: DataRow
    player_id: str
    old_ids: tuple[str, ...]


def titles_layout(reading: SheetContext) -> Layout:
    return _dated_layout(reading, SheetField("Title", f"old title, old rank, {RANK_WORDINGS}"))


def honours_layout(reading: SheetContext) -> Layout:
    return _dated_layout(reading, HONOUR)


def numbers_layout(reading: SheetContext) -> Layout:
    present = SheetField(
        "ID",
        f"new id, new member id, new number, new no, present id, current id, {id_field(reading.federation).wordings}",
    )
    return Layout({"id": present, "name": NAME, "old_ids": OLD_ID}, [("id",), ("old_ids",)])


def read_titles(reading: SheetContext) -> Iterator[DatedRow]:
    return _dated_rows(reading, titles_layout(reading), lambda record: record.required_words("what", 80))


def read_honours(reading: SheetContext) -> Iterator[DatedRow]:
    known = Choices({key: label.replace(",", "") for key, label in reading.honours.items()})
    return _dated_rows(reading, honours_layout(reading), lambda record: record.read("what", known))


def read_numbers(reading: SheetContext) -> Iterator[NumbersRow]:
    for record in reading.tables(numbers_layout(reading)):
        player_id, old_ids = record.read("id", read_id), record.optional("old_ids", read_ids)
        if player_id and old_ids:
            yield NumbersRow(record, player_id, old_ids)


def _dated_layout(reading: SheetContext, what: SheetField) -> Layout:
    fields = {"id": id_field(reading.federation), "name": NAME, "what": what, "date": WHEN}
    return Layout(fields, [("id",), ("what",), ("date",)])


def _dated_rows(
    reading: SheetContext, layout: Layout, read_what: Callable[[DataRow], str | None]
) -> Iterator[DatedRow]:
    for record in reading.tables(layout):
        player_id, what = record.read("id", read_id), read_what(record)
        date = record.read("date", reading.date_or_year_end)
        if player_id and what and date and not record.rejected:
            yield DatedRow(record, player_id, what, date)
