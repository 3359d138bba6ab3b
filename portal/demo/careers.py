"""The earlier awards behind some of the demonstration's opening balances, so that a career has a shape."""

import datetime
import random
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from registry.exports.tables import Row

DAYS_BACK, AWARDS = 8 * 365, 24
EVENTS = ("Spring Pairs", "Summer Teams", "Autumn Congress", "Winter Swiss", "President's Cup")
OpeningBalance = tuple[str, datetime.date, str, Decimal]  # an ID, a day, a point type and the points held


def earlier_awards(chance: random.Random, balances: Iterable[OpeningBalance]) -> Iterator[Row]:
    """Yield made-up awards that add up to no more than each balance. The importer keeps the rest as brought forward."""
    for number, day, point_type, held in balances:
        marks = sorted(chance.randint(0, int(held)) for _award in range(AWARDS - 1))
        for low, high in pairwise([0, *marks, int(held)]):
            if high > low:
                won = day - datetime.timedelta(days=chance.randrange(1, DAYS_BACK))
                yield number, won, point_type, high - low, f"{chance.choice(EVENTS)} {won.year}"
