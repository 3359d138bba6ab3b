"""After any amendments, made and withdrawn in any order, the register equals one that had them from the start."""

import datetime
import random
from functools import partial

import pytest
from django.db import transaction
from django.db.models import Sum

from awards.models.closings import CloseSnapshot
from awards.models.ledger import Line
from awards.models.standings import RankChange, Standing
from awards.verification import differences
from registry.models.facts import Grade
from tests.amendments.amending import amend, withdraw
from tests.corrections.records import close
from tests.made_up import grant, make_players, post
from tests.sampling import seeds

# Each has its years, its events, the holdings that its players start near, and figures with values that go together.
WORLDS = {
    "bfi-2020": (
        (2022, 2023, 2024),
        [{"scale": "club"}, {"scale": "nationals"}],
        [{"local": 100}, {"local": 500, "federation": 1010}, {"local": 700, "federation": 1800}],
        {
            "scales.club.rows.pairs.factor": ("0.1", "0.4"),
            "scales.nationals.rows.pairs.cap": ("2", "none"),
            "general.paid_share": ("1/3", "0.5"),
            "depreciation.rate": ("0.02", "0.5"),
            "ranks.life-master.minimums.total": ("1400", "1512"),
            "ranks.club-master.minimums.total": ("90", "103"),
            "ranks.life-master.title": ("Made-up Master", "Life Master"),
        },
    ),
    "bfi-2002": (
        (2015, 2016, 2017),
        [{"scale": "club"}, {"scale": "state-championship"}],
        [{"local": 99}, {"local": 500, "federation": 499, "rating": 150}],
        {
            "scales.club.rows.pairs.factor": ("0.1", "0.4"),
            "scales.state-championship.federation_part": ("0.1", "0.5"),
            "current-points.rate": ("0.05", "0.3"),
            "rating-points.rate": ("0.1", "0.3"),
            "ranks.local-master.minimums.total": ("90", "101"),
        },
    ),
    "sabf": (
        (2022, 2023, 2024),
        [{"scale": "club"}, {"scale": "regional"}],
        [{"blue": 1}, {"blue": 70, "red": 74}],
        {
            "provisional_step": ("0.03", "0.2"),
            "red.regional.pairs.maximum": ("6", "20"),
            "performance-index.blue_share": ("0.1", "0.5"),
            "performance-index.terms.years": ("2", "3"),
            "ranks.club-master.minimums.total": ("1.5", "4"),
        },
    ),
    "nibu-2016": (
        (2022, 2023, 2024),
        [{"scale": "club"}, {"scale": "premier-red"}],
        [{"local": 7450}, {"local": 9000, "red": 9}, {"local": 7600}],
        {
            "basic_scale.columns.pairs.step": ("2", "30"),
            "events.premier-red.red.top": ("0.5", "1"),
            "grades.grades.intermediate-a.minimums.total": ("7000", "7700"),
            "ranks.advanced-master.minimums.total": ("7000", "7650"),
            "weights.red": ("50", "200"),
        },
    ),
    "hkcba-2025": (
        (2026, 2027),
        [{"scale": "tier3"}, {"scale": "tier2"}],
        [{"black": 17}, {"black": 97, "gold": 8}],
        {
            "black_per_board": ("0.05", "0.3"),
            "top_ranks.tier2.gold.1": ("2", "9"),
            "top_ranks.tier2.gold.4": ("0.5", "1"),
            "ranks.master.minimums.black": ("18", "24"),
        },
    ),
}


def state():
    lines = Line.objects.values_list("player", "date", "point_type", "kind").annotate(n=Sum("hundredths")).exclude(n=0)
    rows = {
        "ledger": lines,
        "standings": Standing.objects.values_list("player", "total", "log_key", "rank"),
        "ranks": RankChange.objects.filter(voided_at=None).values_list("player", "date", "title", "kind"),
        "year ends": CloseSnapshot.objects.filter(replaced_at=None).values_list(
            "player", "close__date", "value", "grade"
        ),
        "grades": Grade.objects.values_list("player", "starts", "grade"),
    }
    return {name: sorted(found) for name, found in rows.items()}


def played(steps):
    with transaction.atomic():
        for step in steps:
            step()
        assert list(differences()) == []
        found = state()
        transaction.set_rollback(True)
    return found


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("key", [pytest.param(key, marks=pytest.mark.federation(key.split("-")[0])) for key in WORLDS])
def test_any_amendments_in_any_order_equal_a_fresh_register(key, seed, today):
    today(2028, 3, 1)
    dice, (years, kinds, openings, figures) = random.Random(seed), WORLDS[key]
    players = make_players(40 if key == "bfi-2002" else 24, joined=datetime.date(2000, 1, 1))
    for number, player in enumerate(players):
        grant(player, datetime.date(years[0] - 1, 6, 1), "opening", **openings[number % len(openings)])
    history = []
    for year in years:
        for month, kind in enumerate(kinds, 3):
            history.append(
                partial(post, dice.sample(players, len(players)), date=datetime.date(year, month, 10), **kind)
            )
        history.append(partial(close, year))
    days = dice.sample([datetime.date(year, month, 1) for year in years for month in (1, 4, 6, 10)], 6)
    names = dice.sample(list(figures), len(figures))  # every figure is in one of the four that stand
    chosen = [[*names[at::4], dice.choice(names)] for at in range(len(days))]
    amendments = [
        partial(amend, {name: dice.choice(figures[name]) for name in some}, day, holders_keep_ranks=dice.random() < 0.6)
        for day, some in zip(days, chosen, strict=True)
    ]
    standing, made = amendments[:4], {}
    muddled = list(history)
    for amendment in amendments:
        at = dice.randint(len(muddled) // 2, len(muddled))
        muddled.insert(at, lambda amendment=amendment: made.update({amendment: amendment()}))
        if amendment not in standing:
            muddled.insert(dice.randint(at + 1, len(muddled)), lambda amendment=amendment: withdraw(made[amendment]))

    fresh = played([*sorted(standing, key=lambda each: each.args[1]), *history])

    assert played(muddled) == fresh
    assert played(history)["ledger"] != fresh["ledger"]
