"""Every listed figure decides something. Fees, quotas and deadlines need a register, and are in `test_policy.py`."""

import functools
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from rulesets import catalogue
from rulesets.amendments import Changes, with_changes
from rulesets.facts import FORMATS
from rulesets.figure_list import list_figures, write_value
from rulesets.refusal import Refusal
from rulesets.result import Entry, Result, Seat
from tests.amendments import probes

pytestmark = pytest.mark.long

# The figures that hold for every event are tried on these.
SAMPLE_SCALES = {
    "bfi-2020": ["state"],
    "bfi-2002": ["club", "winter-national", "rating-venice-cup"],
    "sabf": ["club", "regional"],
    "nibu-2016": ["club", "premier-league-1", "kelvin-cup"],
    "hkcba-2025": ["tier2"],
}
MOST_EVENTS = 150


def variants(edition, figure):
    """The edition with up to three other values of that one figure, the boldest first."""
    value = figure.value
    if figure.kind is str:
        values = ["Made-up Title"]
    elif value is None:
        values = [Fraction(1, 100), 1]
    else:
        bold = [value * 20 + 200, Fraction(value, 100)]
        values = bold[::-1] if figure.names[-1] == "cap" else bold
        values = [*values, 1, value - 1, value + 1, 0, value * 2, value * Fraction(99, 100), value + Fraction(1, 2)]
    found = 0
    for other in dict.fromkeys(values):
        with suppress(Refusal):
            if other != value and found < 3:
                yield with_changes(edition, Changes({figure.key: write_value(other)}))
                found += 1


@functools.cache
def as_printed(edition, *which):
    return probes.outcome(edition, probes.event(edition, *which))


def changes_a_demerit(edition, figure, amended):
    """A step that is printed twice is still there after a change, so the new one is tried."""
    form = edition.scale(figure.scale).forms[0]
    result, scale, facts, *rest = probes.event(edition, figure.scale, form, "", 0)
    arguments = result, scale, facts | {"demerits": f"30:{list_figures(amended)[figure.key].text}"}, *rest
    return probes.outcome(amended, arguments) != probes.outcome(edition, arguments)


def changes_a_swiss(edition, figure, amended):
    row = edition.figures.swiss_rounds.rows[int(figure.names[2]) - 1]
    seats = (Seat("Made up"),) * 4
    for teams, rounds in product((row.teams, row.teams - 1), (row.rounds - 1, row.rounds)):
        result = Result("teams", tuple(Entry(at + 1, seats) for at in range(teams)), 48)
        arguments = result, "club", {"format": "swiss", "rounds": str(rounds), "base_awards": "40"}
        if probes.outcome(amended, arguments) != probes.outcome(edition, arguments):
            return True
    return False


def changes_an_award(edition, figure, telling):
    """`telling` has the numbers of the events that showed up other figures. They are the likeliest to show this one."""
    if "demerits" in figure.names:
        return any(changes_a_demerit(edition, figure, amended) for amended in variants(edition, figure))
    if figure.names[0] == "swiss_rounds":
        return any(changes_a_swiss(edition, figure, amended) for amended in variants(edition, figure))
    played_as = next((name for name in figure.names if name in FORMATS), "")
    named = {*figure.names, *(["pairs" if played_as == "at-home" else "teams"] if played_as else [])}
    scales = [figure.scale] if figure.scale else SAMPLE_SCALES[edition.key]
    kinds = [(scale, form) for scale in scales for form in edition.scale(scale).forms]
    kinds = [(scale, form) for scale, form in kinds if form in named] or kinds
    tried = []
    for amended in variants(edition, figure):
        tried.append(amended)
        if shows(edition, [amended], kinds, played_as, [0, *telling[:4]], telling):
            return True
    return shows(edition, tried, kinds, played_as, range(1, MOST_EVENTS), telling)


def shows(edition, amended, kinds, played_as, numbers, telling):
    for number, (scale, form), other in product(numbers, kinds, amended):
        which = scale, form, played_as, number
        if probes.outcome(other, probes.event(edition, *which)) != as_printed(edition, *which):
            telling[:] = dict.fromkeys([number, *telling]) if number else telling
            return True
    return False


@pytest.mark.parametrize("key", SAMPLE_SCALES)
def test_every_figure_of_an_award_changes_some_award_or_check(key):
    edition, telling = catalogue.edition(key), []
    figures = [each for each in list_figures(edition).values() if each.area == "awards"]
    assert len(figures) > 30
    assert [each.key for each in figures if not changes_an_award(edition, each, telling)] == []


@pytest.mark.parametrize("key", SAMPLE_SCALES)
def test_every_figure_of_a_rank_or_a_year_end_changes_one(key):
    edition = catalogue.edition(key)
    held = list(probes.at_ranks(edition))
    seen = {
        "ranks": lambda rules: [rules.rank(holding) for holding in held],
        "closings": probes.year_ends,
    }
    printed = {area: look(edition) for area, look in seen.items()}
    figures = [each for each in list_figures(edition).values() if each.area in seen]
    assert len(figures) > 15
    idle = [
        each.key
        for each in figures
        if all(seen[each.area](other) == printed[each.area] for other in variants(edition, each))
    ]
    assert idle == []
