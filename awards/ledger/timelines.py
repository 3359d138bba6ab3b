"""Each player's lines as running sums, from which what they held on any day is found by bisection."""

import datetime
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from awards.models.ledger import Line
from registry.bulk import Joined, among, split_dates, split_numbers


class Run(NamedTuple):
    """A player's lines of one point type and kind, oldest first."""

    point_type: str
    kind: str
    dates: list[datetime.date]
    amounts: list[int]
    running: list[int]  # the sum of the first so many amounts

    def sums_to(self, days: list[datetime.date]) -> list[int]:
        dates, running = self.dates, self.running
        return [running[bisect_right(dates, day)] for day in days]


Timelines = dict[int, list[Run]]  # only players who have lines


def read_timelines(players: Collection[int], since: datetime.date = datetime.date.min) -> Timelines:
    lines = Line.objects.filter(among(players), date__gte=since).values_list("player", "point_type", "kind")
    timelines = defaultdict(list)
    for player, point_type, kind, days, figures in lines.annotate(days=Joined("date"), figures=Joined("hundredths")):
        dates, amounts = split_dates(days), split_numbers(figures)
        if dates != (in_order := sorted(dates)):  # they nearly always come in order, from the index
            dates, amounts = in_order, [amount for _date, amount in sorted(zip(dates, amounts, strict=True))]
        timelines[player].append(Run(point_type, kind, dates, amounts, list(accumulate(amounts, initial=0))))
    return dict(timelines)
