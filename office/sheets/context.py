"""The state shared while one file is read: the federation's terms, the officer's options and the problems so far."""

import datetime
from collections.abc import Sequence
from functools import partial

from office.sheets.headings import Layout
from office.sheets.options import Options
from office.sheets.point_types import PointTypes
from office.sheets.problems import Problems
from office.sheets.tables import Tables
from registry.parsing.dates import complete_bare_year, read_date
from registry.parsing.words import Unreadable
from rulesets.edition import Edition
from rulesets.refusal import Refusal


class SheetContext:
    def __init__(self, data: bytes, editions: Sequence[Edition], options: Options, today: datetime.date) -> None:
        """`editions` are the federation's, oldest first."""
        self.data = data
        self.options = options
        self.today = today
        self.federation = editions[-1].federation
        books = [edition.book for edition in reversed(editions)]
        self.point_types = PointTypes({key: kind for book in books for key, kind in book.point_types.items()})
        self.honours = {key: label for book in books for key, label in book.policy.honours.items()}
        self.grades = books[0].policy.grades
        self.problems = Problems()
        self.headings: dict[str, str] = {}  # every heading met -> its field, or ''
        self.doubtful_regions: dict[str, str] = {}  # a spelling that is not on the list -> the likely region
        self.date = partial(read_date, order=options.date_order, latest_year=today.year)

    def check_options(self) -> None:
        known = self.point_types.types
        if unknown := {self.options.point_type, *set(self.options.in_hundredths) - {"total"}} - {"", *known}:
            raise Refusal(f"There is no point type '{min(unknown)}'. The types are: {', '.join(known)}.")
        if self.options.as_at and self.options.as_at.year > self.today.year:
            raise Refusal(f"The as-at date, {self.options.as_at}, is in the future.")

    def tables(self, layout: Layout) -> Tables:
        if unknown := set(self.options.columns.values()) - {"", *layout.fields}:
            raise Refusal(f"No column can hold '{min(unknown)}'. The fields are: {', '.join(layout.fields)}.")
        return Tables(self.data, self.federation.code_page, layout, self.options, self.problems, self.headings)

    def past_date(self, text: str) -> datetime.date:
        """Read a date that is not in a future year.

        Later this year is allowed, as figures are often dated at a year's end.
        """
        date = self.date(text)
        if date.year > self.today.year:
            raise Unreadable("is in the future.")
        return date

    def date_or_year_start(self, text: str) -> datetime.date:
        return self.past_date(complete_bare_year(text, "01-01"))

    def date_or_year_end(self, text: str) -> datetime.date:
        return self.past_date(complete_bare_year(text, "12-31"))
