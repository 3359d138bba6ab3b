"""Tied contestants share the places that they cover."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from rulesets.amounts import ordinal, show
from rulesets.result import Result
from rulesets.shapes import ROUNDS
from rulesets.working import Figure

MOST_TERMS_SHOWN = 8


class Tie(Struct, frozen=True):
    """The entries on one place. An entry that is not tied is a tie of one."""

    first: int
    entries: tuple[int, ...]

    @property
    def places(self) -> range:
        return range(self.first, self.first + len(self.entries))


def ties_in(result: Result, field: Iterable[int]) -> Iterator[Tie]:
    return ties_among({index: result.entries[index].place for index in field})


def final_ranking(result: Result, field: Sequence[int]) -> dict[int, int]:
    """Each entry's place. Those who went out in one knock-out round are tied, however the result orders them."""
    ranking = {index: result.entries[index].place for index in field}
    survived = {stage.name for index in field for stage in result.entries[index].stages[:-1]}
    best_loser: dict[str, int] = {}
    for index in sorted(field, key=ranking.__getitem__):
        for last in result.entries[index].stages[-1:]:
            if last.kind in ROUNDS and last.name in survived:
                ranking[index] = best_loser.setdefault(last.name, ranking[index])
    return ranking


def ties_among(places: Mapping[int, int]) -> Iterator[Tie]:
    """Group the entries into ties, best first. Places written 1, 2, 2, 3 are read as 1, 2, 2, 4."""
    free = 1
    for place, entries in groupby(sorted(places, key=places.__getitem__), places.__getitem__):
        tie = Tie(max(place, free), tuple(entries))
        free = tie.places.stop
        yield tie


def share(tie: Tie, award_for: Callable[[int], Figure], clause: str, reading: str = "") -> Figure:
    """Each tied entry's award, given the award for a place."""
    best = award_for(tie.first)
    if len(tie.entries) == 1:
        return best
    figures = [best, *map(award_for, tie.places[1:])]
    total = sum((figure.value for figure in figures), Fraction())
    if not any(figure.value for figure in figures):
        return best
    count = len(figures)
    terms = " + ".join(show(figure.value) for figure in figures) if count <= MOST_TERMS_SHOWN else show(total)
    text = (
        f"{count} tied for {ordinal(tie.first)} and share the awards for {ordinal(tie.first)} to "
        f"{ordinal(tie.places[-1])}: ({terms}) ÷ {count} = {show(total / count)}."
    )
    shared = best.then(total / count, text, clause, reading)
    return Figure(shared.value, shared.steps, any(figure.provisional for figure in figures))
