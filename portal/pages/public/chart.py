"""The geometry of the career chart. It is in percentages, so that the lines stretch and the lettering does not."""

import datetime
from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from awards.models.standings import RankChange

MOST_GRID_LINES, MOST_YEAR_LABELS = 4, 5


class Mark(NamedTuple):
    x: str
    y: str
    change: RankChange


class Chart(NamedTuple):
    path: str  # in a box of 100 by 100
    levels: list[tuple[str, int]]  # the height and the hundredths of each grid line
    years: list[tuple[str, int]]
    marks: list[Mark]


def career_chart(
    totals: Mapping[datetime.date, int], promotions: Iterable[RankChange], today: datetime.date
) -> Chart | None:
    if not totals or max(totals.values()) <= 0:
        return None
    first, last = min(totals), max(today, *totals)
    step = _round_step(max(totals.values()))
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


def _round_step(highest: int) -> int:
    steps = (digit * 10**power for power in count(2) for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * MOST_GRID_LINES >= highest)
