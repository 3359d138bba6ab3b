"""Works out a field's top award and paid places from its size, and checks an event's minimums."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from rulesets.amounts import nearest, share_in_words, show
from rulesets.bfi.places import FieldAwards
from rulesets.book import PrintedTable
from rulesets.contest import Contest
from rulesets.datafiles import About, Cited, Data, a_count, a_share
from rulesets.result import CONTESTANTS
from rulesets.working import Figure


class ScaleRow(Data, frozen=True):
    """One line of a printed scale."""

    factor: Annotated[Fraction, About("factor for each contestant", positive=True, most=1000)]
    least: Annotated[int, a_count("least entry")] = 0
    cap: Annotated[Fraction | None, About("cap on first place", positive=True, optional=True)] = None

    HEADINGS = ("Least entry", "Scale", "Limit")
    FORMULA = "First place gets the number of contestants times the scale, up to the limit."

    def top_award(self, contest: Contest, entry: Figure, clause: str) -> Figure:
        top = entry.value * self.factor
        text = f"{entry.value} {CONTESTANTS[contest.result.form]} × {show(self.factor)} = {show(top)} for first place."
        return entry.then(top, text, clause)

    def capped(self, top: Figure, clause: str) -> Figure:
        if self.cap is None or top.value <= self.cap:
            return top
        return top.then(self.cap, f"First place is limited to {show(self.cap)}.", clause, "order")

    def cells(self) -> tuple[str, str, str]:
        return str(self.least or "None"), show(self.factor), show(self.cap) if self.cap else "None"


class GeneralRules(Data, frozen=True):
    """The figures that both plans print, each under its own clause numbers."""

    paid_share: Annotated[Cited, a_share("Share of the entry that is paid")]
    qualifying: Annotated[Cited, a_share("Share of the basic scale that a qualifying round pays")]
    walk_over_share: Annotated[Cited, a_share("Share of the boards needed to be credited with a walk-over")]
    walk_over_looks_at: Literal["play so far", "the whole event"]
    most_cancelled: Annotated[Cited, a_count("Most cancelled boards that count as played")]
    least_boards: Annotated[dict[str, int], a_count("Minimum boards", "boards_clause")]
    boards_clause: str
    tie_clause: str
    handicap_clause: str
    minimums_waivable: bool

    def places_paid(self, entry: Fraction | int) -> int:
        return nearest(entry * self.paid_share.value)

    def purse(
        self, contest: Contest, entry: Figure, top: Figure, ladder: Callable[[Figure, int], Figure]
    ) -> FieldAwards:
        """Build a field's `FieldAwards`. `ladder` gives the award for a place from the top award."""
        if contest.facts.flag("handicap"):
            top = top.noting("An event with handicaps pays like any other.", self.handicap_clause)
        paid = self.places_paid(entry.value)
        field = f"{entry.value} {CONTESTANTS[contest.result.form]}"
        share = share_in_words(self.paid_share.value)
        text = f"With {field}, {paid} {'place is' if paid == 1 else 'places are'} paid: {share}, to the nearest."
        unpaid = entry.then(0, text, self.paid_share.clause, "places-paid")
        return FieldAwards(paid, partial(ladder, top), unpaid, self.tie_clause, contest.readings["last-place-tie"])

    def require_boards(self, contest: Contest, kind: str, boards: int, advice: str = "") -> None:
        if boards < (least := self.least_boards[kind]):
            message = f"Too few boards: {boards}, where {least} are needed ({kind}). {advice}".strip()
            contest.refuse("too-few-boards", message, self.boards_clause, waivable=self.minimums_waivable)

    def require_entry(self, contest: Contest, entry: Fraction | int, row: ScaleRow, clause: str) -> None:
        if entry < row.least:
            message = f"Too few {CONTESTANTS[contest.result.form]}: {entry}, where this scale needs {row.least}."
            contest.refuse("too-few-entries", message, clause, waivable=self.minimums_waivable)

    def boards_table(self) -> PrintedTable:
        rows = tuple((kind[0].upper() + kind[1:], str(least)) for kind, least in self.least_boards.items())
        return PrintedTable("Minimum boards", self.boards_clause, ("Event", "Boards"), rows)


def kind_of_movement(contest: Contest) -> str:
    """Return the key in `least_boards` for a pairs or individual event."""
    if contest.result.form == "individual":
        return "individual"
    return "two-winner pairs" if contest.result.two_winners else "one-winner pairs"


def entry_of_field(contest: Contest, listed: int, clause: str) -> Figure:
    """Return how many contestants originally entered a field of which the result lists `listed`."""
    entry, noun = contest.original_entry(), CONTESTANTS[contest.result.form]
    if not contest.result.two_winners:
        if entry == listed:
            return Figure(Fraction(entry))
        return Figure.of(entry, f"The original entry was {entry} {noun}.", clause, "places-paid")
    if contest.facts.number("entries"):
        half = -(-entry // 2)
        return Figure.of(
            half, f"Each direction counts half of the {entry} {noun} entered: {half}.", clause, "two-winners"
        )
    return Figure.of(listed, f"This direction is a field of its own, with {listed} {noun}.", clause, "two-winners")
