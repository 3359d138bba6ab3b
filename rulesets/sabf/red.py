"""Red points: the curve that runs through a regional or national final (13.2 and 14.2)."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import ceil

from rulesets.amounts import ordinal, show
from rulesets.sabf.attendance import Shortfalls
from rulesets.sabf.event import Event, Field
from rulesets.sabf.factors import with_category
from rulesets.sabf.figures import FIGURES, RedScale
from rulesets.ties import share
from rulesets.working import Figure


@dataclass(frozen=True)
class Slope:
    """One half of the curve."""

    first: int
    last: int
    top: Fraction
    bottom: Fraction

    def straight(self, place: int) -> tuple[Fraction, str]:
        step, down = (self.top - self.bottom) / (self.last - self.first), place - self.first
        return self.top - down * step, f"{show(self.top)} − {down} × {show(step)}"

    def geometric(self, place: int) -> tuple[Fraction, str]:
        ratio, down = _root(self.bottom / self.top, self.last - self.first), place - self.first
        # A root has no exact fraction. Twelve of its 28 digits are kept, so a value that is exact comes out exactly.
        value = round(self.top * Fraction(ratio**down), 12)
        return value, f"{show(self.top)} × {show(round(Fraction(ratio), 12))} to the power {down}"


@cache
def _root(value: Fraction, degree: int) -> Decimal:
    return (Decimal(value.numerator) / value.denominator) ** (Decimal(1) / degree)


def pay_red(event: Event, shortfalls: Shortfalls) -> bool:
    """Pay every seat of an event whose scale has Red points, and say whether there were any to win."""
    contest = event.contest
    scale = FIGURES.red.get(contest.scale_key, {}).get(event.form)
    if scale is None:
        return False
    maximum = _maximum(event, scale)
    if not maximum.value:
        for index in range(event.listed):
            contest.pay_entry(index, "red", maximum)
        return False
    eliminated = _eliminated(event)
    for field in event.fields:
        award_for = partial(_award, event, _curve(event, maximum, field, eliminated))
        for tie in field.ties:
            if eliminated.issuperset(tie.entries):
                figure = Figure.of(0, "Red points go only to those who reach the final.", scale.clause)
            else:
                figure = field.placed(tie, with_category(event, share(tie, award_for, "11")))
            for index in tie.entries:
                for seat in range(len(event.result.entries[index].seats)):
                    contest.pay(index, seat, "red", shortfalls.get((index, seat), figure))
    return True


def _maximum(event: Event, scale: RedScale) -> Figure:
    if not event.final:
        stage, reading = ("A qualifying stage", "") if event.qualifying else ("A side event", "side-events")
        return Figure.of(0, f"{stage} earns Blue points only.", "3", reading)
    text = f"{event.contest.scale.title}, {event.form}: the maximum is {show(scale.maximum)} for each player."
    maximum = Figure.of(scale.maximum, text, scale.clause)
    if event.entry >= scale.least_field:
        return maximum
    short = f"{event.entry} {event.noun} entered, and the minimum field is {scale.least_field}"
    if event.contest.readings["small-field"] == "none":
        return Figure.of(0, f"{short}, so there are no Red points.", scale.clause, "small-field")
    value = scale.maximum * event.entry / scale.least_field
    text = f"{short}: {show(scale.maximum)} × {event.entry} ÷ {scale.least_field} = {show(value)}."
    return maximum.then(value, text, scale.clause, "small-field")


def _eliminated(event: Event) -> set[int]:
    """Those whom a result with stages shows going no further than the qualifying."""
    entries = enumerate(event.result.entries)
    stopped = {index for index, entry in entries if entry.stages and entry.stages[-1].kind == "qualifying"}
    return stopped if len(stopped) < event.listed else set()


@dataclass(frozen=True)
class Curve:
    start: Figure
    upper: Slope
    lower: Slope


def _curve(event: Event, maximum: Figure, field: Field, eliminated: set[int]) -> Curve:
    reached = (tie.places[-1] for tie in field.ties if not eliminated.issuperset(tie.entries))
    last = max([1, event.each_way(event.contest.facts.number("finalists") or 0), *reached])
    halfway, middle, bottom = ceil(Fraction(last, 2)), FIGURES.red_halfway, FIGURES.red_last
    anchors = {last: bottom.value} | {halfway: middle.value} | {1: maximum.value}
    fixed = ", ".join(f"{ordinal(place)} gets {show(value)}" for place, value in sorted(anchors.items()))
    start = maximum.flagged(
        f"in a final of {last}, {fixed}. The places between are our estimate.", middle.clause, "red-curve"
    )
    return Curve(
        start, Slope(1, halfway, maximum.value, middle.value), Slope(halfway, last, anchors[halfway], bottom.value)
    )


def _award(event: Event, curve: Curve, place: int) -> Figure:
    if place == 1:
        return curve.start
    slope = curve.upper if place <= curve.upper.last else curve.lower
    geometric = event.contest.readings["red-curve"] == "geometric"
    value, sum_shown = slope.geometric(place) if geometric else slope.straight(place)
    return curve.start.then(value, f"{ordinal(place)} place gets {sum_shown} = {show(value)}.")
