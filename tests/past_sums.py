"""Compares what is read from the years' totals with plain sums of the ledger's lines."""

from collections import Counter
from datetime import date, timedelta

from django.db.models import Q

from awards.ledger.holdings import holdings, last_posting
from awards.ledger.past_sums import earned_parts, held_parts, weighted_sums
from awards.models.ledger import Line


def some_days(chance, years, count):
    """Half of them are next to a year's end."""
    offsets = [chance.choice([chance.randrange(365), chance.choice([0, 1, 364])]) for _ in range(count)]
    return [date(chance.choice(years), 12, 31) - timedelta(days=offset) for offset in offsets]


def check_past_sums(register, chance, years, times=1):
    weights = {key: 1000**power for power, key in enumerate(register.point_types)}
    for _ in range(times):
        since, until = sorted(some_days(chance, years, 2), reverse=chance.random() < 0.1)
        until = until if chance.random() < 0.8 else date.max
        published = chance.choice([None, chance.randint(0, last_posting())])
        held, earned, points, deducted = Counter(), Counter(), Counter(), Counter()
        for line in Line.objects.all():
            if line.date <= until and (published is None or line.posting_id <= published):
                amount, key = line.hundredths * weights[line.point_type], (line.player_id, line.point_type)
                held[line.player_id] += amount
                earned[line.player_id] += amount * (line.date >= since and line.kind in ("award", "adjustment"))
                points[key] += line.hundredths
                deducted[key] -= line.hundredths * (line.kind == "deduction")
        asked = since, until, published
        assert Counter(weighted_sums(held_parts(until, published), weights, Q())) == held, asked
        assert Counter(weighted_sums(earned_parts(since, until, published), weights, Q())) == earned, asked
        found = holdings(None, until, published).items()
        assert Counter({(pk, key): n for pk, each in found for key, n in each.points.items()}) == points, asked
        assert Counter({(pk, key): n for pk, each in found for key, n in each.deducted.items()}) == deducted, asked
