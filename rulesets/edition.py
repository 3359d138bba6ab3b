"""The interface between a rulebook and the rest of the product."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from math import lcm
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from rulesets.book import Book, PrintedTable, Scale, Table
from rulesets.closing import Closing, ClosingFigures, DataClosing
from rulesets.contest import Contest, Scoring, SeatAward, check_placed_once, repeated_players
from rulesets.datafiles import Data
from rulesets.facts import STANDARD_FACTS, TEAM_FORMATS, Fact, Facts
from rulesets.federation import Federation
from rulesets.line_ups import check_counts_are_own
from rulesets.matches import check_match_lists
from rulesets.ranks import Holding, Ladder, NextRank, Rank, converted
from rulesets.refusal import Finding, Refusal
from rulesets.result import Form, Result
from rulesets.stages import is_only_qualifying
from rulesets.ties import final_ranking
from rulesets.working import Step, amended_clause

F = TypeVar("F", bound=Data)


class EditionData(Data, frozen=True):
    """Everything in an edition that an amendment can reach."""

    book: Book
    figures: Any = None
    closings: tuple[ClosingFigures, ...] = ()


class Minute(NamedTuple):
    """An amendment that changed award figures, kept so that workings can cite it."""

    text: str
    scales: frozenset[str]  # the scales that those figures belong to; '' stands for all
    without: "Edition"  # the edition with those figures as they were before


class Edition(ABC):
    """One rulebook. A subclass gives `award`, and overrides the rest only where its book differs."""

    figures_name_scales = True  # whether scale keys in its figures or closings refer to those scales

    # `rulesets.amendments` sets these on an amended copy.
    amendments = ""  # the amendments applied, as text that can be stored
    minutes: tuple[Minute, ...] = ()
    retired: Mapping[str, str] = {}  # the key of a scale -> the minute that retired it
    _printed: "Edition | None" = None

    def __init__(self, federation: Federation, book: Book) -> None:
        self.federation = federation
        self.book = book
        self.key = book.key
        self.facts = {fact.name: fact for fact in STANDARD_FACTS + book.facts}
        self.ladder = Ladder(book.ranks)
        # Over a common denominator, so that a total is worked out in whole numbers.
        self.weight_divisor = lcm(*(kind.weight.denominator for kind in book.point_types.values()))
        weights = {key: int(kind.weight * self.weight_divisor) for key, kind in book.point_types.items()}
        self.whole_weights = {key: weight for key, weight in weights.items() if weight}

    @abstractmethod
    def award(self, contest: Contest) -> None:
        """Pay every seat of the contest, zeros included, or refuse it."""

    @abstractmethod
    def printed_tables(self) -> list[PrintedTable]:
        """The figures that `award` computes from, for the rules page."""

    def closings(self) -> Sequence[Closing]:
        return ()

    def as_printed(self) -> "Edition":
        """The edition as its rulebook prints it, with no amendment."""
        return self._printed or self

    def amendable_data(self) -> EditionData:
        return EditionData(self.book)

    def with_data(self, data: EditionData) -> Self:
        """Return a copy of this edition that uses `data`."""
        edition = copy(self)
        edition._printed, edition.minutes = self.as_printed(), ()
        Edition.__init__(edition, self.federation, data.book)  # a subclass's constructor may take other arguments
        return edition

    def scales_read_by(self, scale: str) -> set[str]:
        """Return the keys of the scales whose figures decide this scale's awards."""
        return {scale}

    def objections(self) -> list[Finding]:
        """Return the conflicts among the amended figures."""
        return []

    @property
    def open_scales(self) -> dict[str, Scale]:
        """The scales that have not been retired."""
        return {key: scale for key, scale in self.book.scales.items() if key not in self.retired}

    def score(
        self,
        result: Result,
        scale: str,
        facts: Mapping[str, str] = {},
        readings: Mapping[str, str] = {},
        tables: Mapping[str, Table] = {},
        waived: Collection[str] = (),
        date: datetime.date | None = None,
    ) -> Scoring:
        """The awards for a result, or a `Refusal`. `facts` and `date` override what the result's file said."""
        self.require_open(scale)
        scoring = self._score(result, scale, facts, readings, tables, waived, date)
        awards, clause = scoring.awards, self.scale(scale).clause
        for minute in reversed(self.minutes):
            if minute.scales & {"", *self.scales_read_by(scale)}:
                try:
                    before = minute.without._score(result, scale, facts, readings, tables, waived, date).awards
                except Refusal:
                    before = ()
                was = {(award.entry, award.seat, award.point_type): award for award in before}
                awards = tuple(
                    _citing(won, was.get((won.entry, won.seat, won.point_type)), minute.text, clause) for won in awards
                )
        return replace(scoring, awards=awards)

    def require_open(self, scale: str) -> None:
        if scale in self.retired:
            terms = self.scale(scale)
            message = (
                f"“{terms.title}” has been retired, and cannot be held on that date. Choose another kind of event."
            )
            raise Refusal(Finding("retired-scale", message, amended_clause(terms.clause, self.retired[scale])))

    def _score(
        self,
        result: Result,
        scale: str,
        facts: Mapping[str, str],
        readings: Mapping[str, str],
        tables: Mapping[str, Table],
        waived: Collection[str],
        date: datetime.date | None,
    ) -> Scoring:
        given = Facts(self.facts, result.facts | {name: value for name, value in facts.items() if value.strip()})
        chosen = self.choose_readings(readings)
        contest = Contest(result, scale, self.scale(scale), given, chosen, tables, waived, date=date or result.date)
        if not result.entries:
            raise Refusal("The result lists nobody.")
        if result.form not in contest.scale.forms:
            forms = " and ".join(contest.scale.forms)
            message = f"“{contest.scale.title}” has awards for {forms}, and none for {result.form} events."
            raise Refusal(Finding("wrong-form", message, contest.scale.clause))
        contest.findings += repeated_players(result)
        check_match_lists(contest)
        check_counts_are_own(contest)
        for name in contest.scale.needs.get(result.form, ()):
            if not given.text(name):
                contest.findings.append(given.missing(name, contest.scale.clause))
        if "qualifying" in contest.scale.uses and not given.flag("qualifying") and is_only_qualifying(result):
            given.given["qualifying"] = "yes"
            contest.warn("only-qualifying", "The result has no final yet, so it is paid as a qualifying stage.")
        contest.stop_if_refused()
        self.award(contest)
        check_placed_once(contest)
        contest.stop_if_refused()
        return Scoring(self.key, tuple(contest.awards), chosen, tuple(contest.findings), tuple(contest.awaited_tables))

    def final_places(self, result: Result, field: Sequence[int]) -> dict[int, int]:
        """The place that each entry of one field is paid for, and shown in. Losers of one knock-out round tie."""
        return final_ranking(result, field)

    def scale(self, key: str) -> Scale:
        if key not in self.book.scales:
            known = ", ".join(self.book.scales)
            raise Refusal(
                Finding("unknown-scale", f"{self.book.citation} has no scale '{key}'. Its scales are: {known}.")
            )
        return self.book.scales[key]

    def questions(self, scale: str, form: Form) -> dict[str, Fact]:
        """Return the facts to ask about an event of this scale and form, required ones first."""
        terms = self.scale(scale)
        facts = self.facts | {"format": replace(self.facts["format"], choices=self.book.team_formats or TEAM_FORMATS)}
        return {name: facts[name] for name in (*terms.needs.get(form, ()), *terms.uses) if form in facts[name].forms}

    def counts_wins(self, scale: str) -> bool:
        """Whether a bare number of matches won or drawn earns points."""
        return False

    def is_knock_out(self, scale: str, facts: Mapping[str, str]) -> bool:
        """Whether the scale or the facts say that the event is a knock-out from its first round."""
        return Facts(self.facts, facts).text("format") == "ko"

    def is_side_event(self, category: str) -> bool:
        return category == "consolation"

    def is_main_event(self, facts: Mapping[str, str]) -> bool:
        """False for a qualifying stage, a side event or a lower stratum, whose winners do not win the title."""
        given = Facts(self.facts, facts)
        lesser = given.flag("qualifying") or given.text("stratum") == "silver"
        return not lesser and not self.is_side_event(given.text("category"))

    def choose_readings(self, chosen: Mapping[str, str] = {}) -> dict[str, str]:
        """The value of every reading that is a setting: the one chosen, or its default."""
        settings = {name: reading.choices for name, reading in self.book.readings.items() if reading.choices}
        for name, value in chosen.items():
            if name not in settings:
                raise Refusal(f"{self.key} has no reading '{name}'. Its readings are: {', '.join(settings) or 'none'}.")
            if value not in settings[name]:
                raise Refusal(f"The reading '{name}' must be {' or '.join(settings[name])}, not '{value}'.")
        return {name: chosen.get(name, next(iter(choices))) for name, choices in settings.items()}

    def facts_from_register(
        self, result: Result, scale: str, grades: Sequence[Sequence[str]], ranks: Sequence[Sequence[str]]
    ) -> dict[str, str]:
        """Return the facts that are counted from each seat's grade and rank on the day ('' if unknown)."""
        return {}

    def clean_table(self, key: str, rows: Sequence[tuple[int, Mapping[str, str]]]) -> tuple[dict[str, str], ...]:
        """Validate an upload of one of `book.tables`. Each row comes with its number in the file."""
        raise Refusal(f"{self.key} takes no table '{key}'.")

    def total(self, points: Mapping[str, int]) -> int:
        """Return the weighted total in hundredths. It is rounded down, so no minimum is reached by rounding."""
        return sum(points.get(key, 0) * weight for key, weight in self.whole_weights.items()) // self.weight_divisor

    def rank(self, holding: Holding) -> Rank:
        return self.ladder.rank(self.rank_figures(holding), holding.honours)

    def next_rank(self, holding: Holding) -> NextRank | None:
        return self.ladder.next_above(self.rank(holding).level, self.rank_figures(holding), holding.honours)

    def log_key(self, holding: Holding) -> int:
        """Orders the national log, highest first. It must fit a signed 64-bit integer."""
        return self.total(holding.points)

    @property
    def orders_by_total(self) -> bool:
        """Whether `log_key` is just the weighted total, which can be added up for all players at once."""
        return (type(self).log_key, type(self).total) == (Edition.log_key, Edition.total)

    def rank_figures(self, holding: Holding) -> dict[str, int]:
        """Return the amounts to compare with a rank's minimums, by point type and `total`."""
        conversions = self.book.conversions
        points = converted(holding.points, conversions.values()) if conversions else holding.points
        return {**points, "total": self.total(holding.points)}


class DataEdition(Edition, Generic[F]):
    """An edition that reads only `self.book`, `self.figures` and its closings' figures, so that all can be amended."""

    def __init__(
        self, federation: Federation, book: Book, figures: F, closings: Sequence[DataClosing[Any]] = ()
    ) -> None:
        super().__init__(federation, book)
        self.figures = figures
        self._closings = tuple(closings)

    def closings(self) -> Sequence[Closing]:
        return self._closings

    def amendable_data(self) -> EditionData:
        return EditionData(self.book, self.figures, tuple(closing.figures for closing in self._closings))

    def with_data(self, data: EditionData) -> Self:
        edition = super().with_data(data)
        edition.figures = data.figures
        edition._closings = tuple(type(old)(new) for old, new in zip(self._closings, data.closings, strict=True))
        return edition


def _citing(award: SeatAward, without: SeatAward | None, minute: str, clause: str) -> SeatAward:
    """Cite the minute at the first step of the working that the amendment changed. `clause` is for a step with none."""
    same = {step.text for step in without.working} if without else set()

    def cited(steps: tuple[Step, ...], otherwise: int | None) -> tuple[Step, ...]:
        at = next((at for at, step in enumerate(steps) if step.text not in same), otherwise)
        if at is None or not steps:
            return steps
        step = replace(steps[at], clause=amended_clause(steps[at].clause or clause, minute))
        return *steps[:at], step, *steps[at + 1 :]

    # An amendment may only remove a step, as when a cap no longer applies. The first step then cites it.
    working = cited(award.working, 0 if without is None or without.hundredths != award.hundredths else None)
    if working is award.working:
        return award
    same |= {step.text for part in (without.by_day if without else ()) for step in part.working}
    return replace(
        award, working=working, by_day=tuple(replace(part, working=cited(part.working, None)) for part in award.by_day)
    )
