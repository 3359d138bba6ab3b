"""The geometry of the career and form charts, in percentages, so that lines stretch and lettering does not."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from awards.models.standings import RankChange
from awards.standings.averages import GameScore

MOST_GRID_LINES, MOST_YEAR_LABELS, MOST_GAMES = 4, 5, 25


class Mark(NamedTuple):
    x: str
    y: str
    change: RankChange


class Chart(NamedTuple):
    path: str  # in a box of 100 by 100
    levels: list[tuple[str, int]]  # the height and the hundredths of each grid line
    years: list[tuple[str, int]]
    marks: list[Mark]


class Dot(NamedTuple):
    x: str
    y: str
    game: GameScore


class FormChart(NamedTuple):
    levels: list[tuple[str, int]]  # the height and the percentage of each grid line
    dots: list[Dot]


def form_chart(games: Sequence[GameScore]) -> FormChart | None:
    """The latest games, evenly spaced. The scale always takes in 40% to 60%."""
    games = games[-MOST_GAMES:]
    if len(games) < 2:
        return None
    scores = [game.percentage for game in games]
    low, high = max(0, min(40, floor(min(scores) / 10) * 10)), min(100, max(60, ceil(max(scores) / 10) * 10))

    def y(percentage: Decimal | int) -> str:
        return f"{100 * (high - min(max(percentage, low), high)) / (high - low):.1f}"

    dots = [Dot(f"{100 * index / (len(games) - 1):.1f}", y(game.percentage), game) for index, game in enumerate(games)]
    return FormChart([(y(level), level) for level in range(low, high + 1, 10)], dots)


def career_chart(
    totals: Mapping[datetime.date, int], promotions: Iterable[RankChange], today: datetime.date
) -> Chart | None:
    if not totals or max(totals.values()) <= 0:
        return None
    first, last = min(totals), max(today, *totals)
    step = round_step(max(totals.values()))
    top = -(-max(totals.values()) // step) * step

    def x(day: datetime.date) -> str:
        return f"{100 * (day - first).days / max((last - first).days, 1):.1f}"

    def y(hundredths: int) -> str:
        return f"{100 - 100 * max(hundredths, 0) / top:.1f}"

    def held_on(day: datetime.date) -> int:
        return totals.get(max((moved for moved in totals if moved <= day), default=day), 0)

    corners = {x(day): y(total) for day, total in totals.items()}  # days too close to tell apart become one
    years = range(first.year + (first.year < last.year), last.year + 1)
    return Chart(
        "M0 100" + "".join(f"H{across}V{up}" for across, up in corners.items()) + "H100",
        [(y(level), level) for level in range(0, top + 1, step)],
        [(x(max(first, datetime.date(year, 1, 1))), year) for year in years[:: -(-len(years) // MOST_YEAR_LABELS)]],
        [Mark(x(change.date), y(held_on(change.date)), change) for change in promotions if change.date >= first],
    )


def round_step(highest: int) -> int:
    steps = (digit * 10**power for power in count(2) for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * MOST_GRID_LINES >= highest)
