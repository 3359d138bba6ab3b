"""One event as a data rulebook measures it: its size and boards, which rules are for it, and its factors."""

import math
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from rulesets.amounts import show
from rulesets.contest import Contest
from rulesets.line_ups import own_boards, recounted
from rulesets.matches import played_matches
from rulesets.refusal import Refusal
from rulesets.result import AT_TABLE, CONTESTANTS
from rulesets.working import Figure
from rulesets.yaml_rulebook.methods import AwardRule, Count, Rounding, When
from rulesets.yaml_rulebook.rulebook import DataScale, Rulebook

MEASURES = {"entries": "entries", "tables": "full tables", "boards": "boards", "boards_per_match": "boards a match"}


class MeasuredEvent:
    """Measures an event lazily, so that a fact is required only where an award depends on it."""

    def __init__(self, contest: Contest, book: Rulebook, scale: DataScale) -> None:
        self.contest, self.book, self.scale = contest, book, scale
        self.form = contest.result.form
        self.stage_names = {stage.name for entry in contest.result.entries for stage in entry.stages}
        self.seats = AT_TABLE[self.form]
        if self.form == "teams" and "seats" in contest.scale.uses:
            self.seats = contest.need_number("seats")
        if self.seats != AT_TABLE[self.form]:
            contest.result = recounted(contest.result, self.seats)

    def boards_of_event(self, *, most: bool) -> int:
        result = self.contest.result
        if not (
            self.contest.facts.number("boards") or result.boards or any(map(self.contest.boards_of, result.entries))
        ):
            from_matches = [own_boards(self.contest, entry) or 0 for entry in result.entries]
            if all(from_matches):
                return (max if most else min)(from_matches)
        return self.contest.boards(most=most)

    @cached_property
    def boards(self) -> int:
        """The event's boards. For an event in stages, these are the boards that its finalists played."""
        return self.boards_of_event(most=self.scale.boards_counted == "most" or len(self.stage_names) > 1)

    @cached_property
    def boards_per_match(self) -> int:
        lengths = {match.round_boards for entry in self.contest.result.entries for match in played_matches(entry)}
        known = sorted(filter(None, lengths))
        if len(known) > 1:
            listed = " and ".join(map(str, known))
            message = f"The matches are of {listed} boards, and this scale pays by one length. Send each length apart."
            self.contest.refuse("match-lengths", message, self.scale.clause)
            self.contest.stop_if_refused()
        return known[0] if known else self.contest.need_number("boards_per_match", self.scale.clause)

    @cached_property
    def entries(self) -> int:
        return (
            self.contest.original_entry() if "entries" in self.contest.scale.uses else len(self.contest.result.entries)
        )

    @property
    def exact_tables(self) -> Fraction:
        return Fraction(self.entries, {"teams": 1, "pairs": 2, "individual": 4}[self.form])

    @property
    def tables(self) -> int:
        return math.floor(self.exact_tables)

    def number(self, name: str, clause: str = "") -> int:
        """One of `MEASURES`, or a fact."""
        measured: int = getattr(self, name) if name in MEASURES else self.contest.need_number(name, clause)
        return measured

    def size(self, count: Count, listed: int) -> tuple[Fraction, str]:
        """The size of a field that lists so many entries, and the same in words."""
        result = self.contest.result
        if count == "entries" and result.two_winners:
            if self.entries != len(result.entries):
                problem = "cannot be divided between the two directions. List every pair, or leave it empty"
                raise Refusal(self.contest.facts.wrong("entries", problem, self.scale.clause))
            return Fraction(listed), f"{listed} {CONTESTANTS[self.form]} in this direction"
        if count in ("entries", "all-entries"):
            return Fraction(self.entries), f"{self.entries} {CONTESTANTS[self.form]}"
        exact = self.exact_tables
        tables = {"tables-rounded-down": self.tables, "tables-rounded-up": math.ceil(exact)}.get(count, exact)
        how = "" if tables == exact else f" ({show(exact)} rounded {'up' if tables > exact else 'down'})"
        return Fraction(tables), f"{show(tables)} tables{how}"

    def fits(self, when: When) -> bool:
        result = self.contest.result
        if self.form not in (when.forms or [self.form]):
            return False
        if when.winners and (when.winners == "two") != result.two_winners:
            return False
        if not all(self._fact_is(name, values) for name, values in when.facts.items()):
            return False
        ranges = when.ranges().items()
        return all(
            (low or 0) <= self.number(name) <= (math.inf if high is None else high) for name, (low, high) in ranges
        )

    def _fact_is(self, name: str, values: tuple[str, ...]) -> bool:
        facts, fact = self.contest.facts, self.contest.facts.known[name]
        if self.form not in fact.forms:
            return fact.default in map(fact.clean, values)
        if not facts.text(name):
            raise Refusal(facts.missing(name, self.scale.clause))
        return facts.text(name) in map(fact.clean, values)

    def with_factors(self, figure: Figure, award_name: str) -> Figure:
        if self.scale.factor not in (None, 1):
            figure = figure.times(self.scale.factor or 0, f"The factor of “{self.scale.title}”", self.scale.clause)
        for factor in self.scale.factors.values():
            if award_name in (factor.awards or [award_name]) and self.fits(factor.when):
                if factor.per:
                    number = self.number(factor.per, factor.clause)
                    figure = figure.times(factor.times * number, f"{factor.label} ({number})", factor.clause)
                else:
                    figure = figure.times(factor.times, factor.label, factor.clause)
        return figure

    def factor(self, award_name: str) -> Fraction:
        return self.with_factors(Figure(Fraction(1)), award_name).value

    def rounding(self, award: AwardRule) -> Rounding:
        smallest = Fraction(1, 10 ** self.book.point_types[award.type].decimals)
        rounding = award.rounding or self.scale.rounding or Rounding(smallest, "nearest")
        return replace(rounding, clause=rounding.clause or award.clause)


def bounds_in_words(low: int | None, high: int | None) -> str:
    if high is None:
        return f"{low} or more"
    return f"up to {high}" if low is None else str(low) if low == high else f"{low} to {high}"
