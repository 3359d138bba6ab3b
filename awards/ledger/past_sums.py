"""What was held on a past day, or earned in a period: the nearest year's totals, and the lines in between."""

import datetime
from collections.abc import Mapping
from itertools import compress, count
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import BigIntegerField, Case, F, Q, QuerySet, When
from django.utils import timezone

from awards.models.ledger import EARNED, Line
from awards.models.standings import YearTotal
from registry.bulk import JOINED, split_numbers

DAY = datetime.timedelta(days=1)


class Part(NamedTuple):
    """Rows whose `column` is added to the sum or, if `sign` is -1, taken from it."""

    rows: QuerySet[Any]
    column: str
    sign: int = 1

    def negated(self) -> "Part":
        return self._replace(sign=-self.sign)


def held_parts(day: datetime.date, published: int | None) -> list[Part]:
    """`published` is a posting's ID, and leaves out every later posting."""
    year = _nearest_year(day)
    parts = [*_totals_after(year, "held"), *_from_year_end(year, day, Line.objects.all())]
    return parts + _unpublished(Line.objects.filter(date__lte=day), published)


def earned_parts(since: datetime.date, until: datetime.date | None, published: int | None) -> list[Part]:
    lines, until = Line.objects.filter(kind__in=EARNED), until or datetime.date.max
    inside, eve = lines.filter(date__gte=since, date__lte=until), max(since, datetime.date.min + DAY) - DAY
    before, last = _nearest_year(eve), _nearest_year(until)
    if not eve < since <= until or _days(eve, until) <= _days(_end(before), eve) + _days(_end(last), until):
        parts = [Part(inside, "hundredths")]  # the period has fewer lines than lie between it and the years' ends
    else:
        parts = _earned_in_years(before, last) + _from_year_end(last, until, lines)
        parts += [part.negated() for part in _from_year_end(before, eve, lines)]
    return parts + _unpublished(inside, published)


def weighted_sums(parts: list[Part], weights: Mapping[str, int], whose: Q) -> dict[int, int]:
    """Return each player's sum of amounts, each times the weight of its point type. Zeros are left out.

    It is one statement, so a posting made meanwhile is in all of the parts or in none.
    """
    weights = {key: weight for key, weight in weights.items() if weight}
    selects = []
    for rows, column, sign in parts:
        cases = (When(point_type=key, then=F(column) * (sign * weight)) for key, weight in weights.items())
        amount = Case(*cases, default=0, output_field=BigIntegerField())
        selects.append(rows.filter(whose, point_type__in=weights).values(who=F("player"), amount=amount))
    sql, params = selects[0].union(*selects[1:], all=True).query.sql_with_params()
    joined = JOINED[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {joined.format('who')}, {joined.format('amount')} FROM ({sql}) AS parts", params)
        players, amounts = map(split_numbers, cursor.fetchone())
    # With only a few amounts to a player, a list by primary key is quicker than GROUP BY or a dictionary.
    sums = [0] * (max(players, default=0) + 1)
    for player, hundredths in zip(players, amounts, strict=True):
        sums[player] += hundredths
    return dict(zip(compress(count(), sums), filter(None, sums), strict=True))


def _totals_after(year: int, column: str) -> list[Part]:
    ended_earlier = YearTotal.objects.filter(is_last=True, year__lt=year)
    return [Part(YearTotal.objects.filter(year=year), column), Part(ended_earlier, column)]


def _earned_in_years(before: int, last: int) -> list[Part]:
    """From the end of one year to the end of another. Either way reads about two years' rows at most."""
    if min(last, timezone.localdate().year) - before <= 2:
        return [Part(YearTotal.objects.filter(year__gt=before, year__lte=last), "earned_in_year")]
    ended_inside = YearTotal.objects.filter(is_last=True, year__gte=before, year__lt=last)
    return [
        Part(YearTotal.objects.filter(year=last), "earned"),
        Part(ended_inside, "earned"),
        Part(YearTotal.objects.filter(year=before), "earned", -1),
    ]


def _from_year_end(year: int, day: datetime.date, lines: QuerySet[Line]) -> list[Part]:
    """The lines that turn a sum up to the end of `year` into one up to `day`."""
    early, late = sorted((_end(year), day))
    between = Part(lines.filter(date__gt=early, date__lte=late), "hundredths", 1 if late == day else -1)
    return [between] if early < late else []


def _unpublished(lines: QuerySet[Line], published: int | None) -> list[Part]:
    return [] if published is None else [Part(lines.filter(posting_id__gt=published), "hundredths", -1)]


def _nearest_year(day: datetime.date) -> int:
    """The year whose end has the fewest lines between it and the day. The choice changes only the speed."""
    years = day.year, max(day.year - 1, datetime.MINYEAR)
    return min(years, key=lambda year: _days(_end(year), day))


def _days(one: datetime.date, other: datetime.date) -> int:
    """Count the days between two dates, without those to come, which have hardly any lines."""
    today = timezone.localdate()
    return abs(min(one, today) - min(other, today)).days


def _end(year: int) -> datetime.date:
    return datetime.date(year, 12, 31)
