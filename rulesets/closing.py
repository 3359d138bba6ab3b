"""A closing: what a rulebook does to every player's record once a year.

It yields a deduction for the ledger, a dated snapshot that stands beside the ledger, or both. Amounts are hundredths.
"""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct, to_builtins

from rulesets.book import Book, PrintedTable
from rulesets.datafiles import FIXED, About, Data, convert
from rulesets.ranks import Holding, Ladder, Rank
from rulesets.working import Step


class RankRules(Protocol):
    """The part of its `Edition` that a closing needs."""

    key: str
    book: Book
    ladder: Ladder

    def total(self, points: Mapping[str, int]) -> int: ...

    def rank(self, holding: Holding) -> Rank: ...


class Terms(Data, frozen=True):
    """A closing's name, date and options."""

    key: str  # stored with every close
    title: str
    clause: str
    month: Annotated[int, FIXED]
    day: Annotated[int, FIXED]
    point_types: tuple[str, ...]  # the point types that it reads
    # The length of the period that ends on its date.
    years: Annotated[int, About("years counted", least=2, most=50)] = 1
    deducts: str = ""  # the point type that it takes from
    figure: str = ""  # the heading of its snapshot's value, if it keeps snapshots
    grade: str = ""  # the heading of its snapshot's grade, if it grades
    export: dict[str, str] = {}  # a column of the balances export -> `value` or `grade`
    restates_itself: bool = True  # otherwise a correction changes its snapshots only on an officer's decision
    certifies: bool = False  # a new grade earns a certificate
    committee: str = ""  # the committee that may override a grade, and hears appeals
    retirement_ends_with: str = ""  # retirement is recognised, and ends at an event that can pay this point type
    late_scales: tuple[str, ...] = ()  # events on these scales in the next month still count in the closed year

    def is_fixed(self, field: str) -> bool:
        return field == "years" and self.years == 1  # each such close starts where the last one ended


class Year(Struct, frozen=True):
    """The edition, date and readings for one year's run of a closing."""

    edition: RankRules
    day: datetime.date
    readings: Mapping[str, str]
    number: int = 1  # 1 for the first time that this register runs it


class Retirement(Struct, frozen=True):
    began: datetime.date
    ended: datetime.date | None = None


class Snapshot(Struct, frozen=True):
    value: int
    grade: str = ""
    basis: dict[str, int | str] = {}  # the closing's own notes, for its working and for next year


class Account(Struct, frozen=True):
    """One player's points over the period being closed.

    `opening` is net of every earlier deduction, even one that a retirement has postponed.
    """

    opening: Holding
    closing: Holding  # before this closing's own deduction
    earned: Mapping[str, int] = {}
    brought_in: Mapping[str, int] = {}  # opening balances dated within the period, which nobody earned in it
    previous: Snapshot | None = None
    died: datetime.date | None = None
    retirements: tuple[Retirement, ...] = ()
    earned_by_year: tuple[Mapping[str, int], ...] = ()  # latest first, for a closing that `reads_each_year`
    already_deducted: bool = False  # an imported balance has had this closing's deduction

    def dead_by(self, day: datetime.date) -> bool:
        return self.died is not None and self.died <= day


class Deduction(Struct, frozen=True):
    amount: int  # taken off the balance
    day: datetime.date
    working: tuple[Step, ...]


class Outcome(Struct, frozen=True):
    deduction: Deduction | None = None
    snapshot: Snapshot | None = None


NOTHING = Outcome()


class Closing(ABC):
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.key = terms.key

    @abstractmethod
    def close(self, account: Account, year: Year) -> Outcome:
        """Return one player's deduction, snapshot or both. It is called for every player, so it must be quick."""

    def reads_each_year(self) -> bool:
        """Whether `close` needs `Account.earned_by_year`."""
        return False

    def explain(self, snapshot: Snapshot, year: Year) -> tuple[Step, ...]:
        """A snapshot's working, built from its basis when somebody asks."""
        return ()

    def printed_tables(self, book: Book) -> list[PrintedTable]:
        """The figures that `close` computes from, for the rules page."""
        return []

    def status(self, snapshot: Snapshot, year: Year, today: datetime.date) -> str:
        """Return the grade that applies today, which may still be an earlier one than the snapshot's."""
        return snapshot.grade

    def objections_until(self, year: Year) -> datetime.date | None:
        """In a year when the whole record is declared, the last day for reporting a discrepancy."""
        return None

    def date_in(self, year: int) -> datetime.date:
        return datetime.date(year, self.terms.month, self.terms.day)

    def dump_figures(self) -> dict[str, Any]:
        """Return the figures to store with a committed close, as JSON values."""
        return {"terms": to_builtins(self.terms)}

    def with_figures(self, dumped: Mapping[str, Any]) -> Self:
        """Return a copy of this closing that uses figures from `dump_figures`."""
        closing = copy(self)
        closing.terms = convert(dumped["terms"], Terms)
        return closing


class ClosingFigures(Data, frozen=True):
    """Subclass it with every figure that a closing reads. A field added in a later release needs a default."""

    terms: Annotated[Terms, About("")]


F = TypeVar("F", bound=ClosingFigures)


class DataClosing(Closing, Generic[F]):
    """A closing that reads only the figures it is handed, so that a committed close can keep them all."""

    def __init__(self, figures: F) -> None:
        super().__init__(figures.terms)
        self.figures = figures

    def dump_figures(self) -> dict[str, Any]:
        dumped: dict[str, Any] = to_builtins(self.figures, enc_hook=str)
        return dumped

    def with_figures(self, dumped: Mapping[str, Any]) -> Self:
        return type(self)(convert(dumped, type(self.figures)))
