"""What kind of event a result is: its stage, its original entry, and the fields whose places are paid."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rulesets.amounts import ordinal
from rulesets.book import Book
from rulesets.contest import Contest
from rulesets.refusal import Refusal
from rulesets.result import CONTESTANTS
from rulesets.sabf.figures import SabfFigures
from rulesets.ties import Tie, final_ranking, ties_among, ties_in
from rulesets.working import Figure, Step

KNOCK_OUTS = ("ko", "league-ko", "repechage-ko", "swiss-ko")


@dataclass(frozen=True)
class RankedField:
    """Contestants who are ranked against each other."""

    ties: list[Tie]
    size: int  # the count at which a basic scale is read
    counted: str  # that count in words
    above: int = 0  # places taken by higher sections of the final

    def placed(self, tie: Tie, figure: Figure) -> Figure:
        """For a lower section of the final, start the working with the reason why its places count as lower ones."""
        if not self.above:
            return figure
        text = (
            f"Higher sections of the final take {self.above} places, "
            f"so {ordinal(tie.first - self.above)} in this section counts as {ordinal(tie.first)}."
        )
        return Figure(figure.value, (Step(text, "13.1.1", "finals"), *figure.steps), figure.provisional)


class SabfEvent:
    def __init__(self, contest: Contest, book: Book, figures: SabfFigures) -> None:
        self.contest, self.book, self.figures = contest, book, figures
        self.result = contest.result
        self.form = contest.result.form
        self.noun = CONTESTANTS[self.form]
        self.qualifying = contest.facts.flag("qualifying")
        self.category = contest.facts.text("category")
        self.sections_below = contest.facts.number("sections_below") or 0
        self.side = self.category == "consolation"
        self.final = not (self.qualifying or self.side)
        self.knock_out = contest.facts.text("format") in KNOCK_OUTS
        self.listed = len(self.result.entries)
        # A qualifying or side section stands on its own count (13.1.1).
        self.entry = contest.original_entry() if self.final else self.listed
        self.above = (contest.facts.number("places_above") or 0) if self.final else 0
        self.after_qualifying = self.entry > self.listed or any(
            stage.kind == "qualifying" for entry in self.result.entries for stage in entry.stages
        )
        self.fields = list(self._whole_fields() if self.final else self._sections())
        if self.final:
            self._check_sections_fit()

    def each_way(self, count: int) -> int:
        """One direction's part of a count that is given for the whole event."""
        return ceil(Fraction(count, 2)) if self.result.two_winners else count

    def _whole_fields(self) -> Iterator[RankedField]:
        above = self.each_way(self.above)
        for direction, members in self.result.fields().items():
            ties = [Tie(tie.first + above, tie.entries) for tie in ties_among(final_ranking(self.result, members))]
            only_the_final = self.entry > self.listed
            size = max(self.each_way(self.entry), len(members)) if only_the_final else len(members)
            where = " in the original entry" if only_the_final else ""
            yield RankedField(ties, size, f"{size} {direction} {self.noun}{where}".replace("  ", " "), above)

    def _sections(self) -> Iterator[RankedField]:
        sections: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, entry in enumerate(self.result.entries):
            sections[entry.field, entry.section].append(index)
        for (direction, _), members in sections.items():
            ties, place = [], 1
            for tie in ties_in(self.result, members):
                ties.append(Tie(place, tie.entries))
                place += len(tie.entries)
            yield RankedField(
                ties, len(members), f"{len(members)} {direction} {self.noun} in the section".replace("  ", " ")
            )

    def _check_sections_fit(self) -> None:
        down_to = self.above + self.listed
        facts = self.contest.facts
        finalists = facts.number("finalists") or down_to
        if finalists < down_to:
            problem = f"is {finalists}, but this section and those above it hold {down_to}"
            raise Refusal(facts.wrong("finalists", problem, "13.1.1"))
        if finalists > self.entry:
            raise Refusal(
                facts.wrong("entries", f"must be at least the {finalists} {self.noun} in the final", "13.1.1")
            )
