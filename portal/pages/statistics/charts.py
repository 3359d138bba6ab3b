"""The geometry of a bar chart, in percentages, so that the bars stretch and the lettering does not."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from portal.pages.public.chart import round_step

MOST_LABELS = 5
FILLED = 0.7  # of the width that each label has


class Bar(NamedTuple):
    x: str
    y: str
    width: str
    height: str
    series: int
    label: str
    value: Decimal


class BarChart(NamedTuple):
    title: str
    levels: list[tuple[str, Decimal]]  # the height and the value of each grid line
    labels: list[tuple[str, str]]
    bars: list[Bar]
    series: list[str]


def bar_chart(title: str, labels: Sequence[str], series: Mapping[str, Sequence[Decimal | None]]) -> BarChart | None:
    """Each series has a value for each label. The scale starts at zero, and there is no chart if all are zero."""
    highest = max((value or 0 for values in series.values() for value in values), default=0)
    if not highest:
        return None
    step = round_step(ceil(highest * 100)) // 100
    top, slot = ceil(highest / step) * step, 100 / len(labels)
    width = slot * FILLED / len(series)

    def bar(number: int, index: int, value: Decimal) -> Bar:
        x, height = slot * (index + (1 - FILLED) / 2) + width * number, 100 * value / top
        return Bar(f"{x:.1f}", f"{100 - height:.1f}", f"{width:.1f}", f"{height:.1f}", number, labels[index], value)

    placed = [(f"{slot * (index + 0.5):.1f}", label) for index, label in enumerate(labels)]
    return BarChart(
        title,
        [(f"{100 - 100 * level / top:.1f}", Decimal(level)) for level in range(0, top + 1, step)],
        placed[:: -ceil(len(labels) / MOST_LABELS)],
        [bar(n, index, value) for n, each in enumerate(series.values()) for index, value in enumerate(each) if value],
        list(series),
    )
