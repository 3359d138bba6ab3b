"""Past logs are read from each year's stored totals. They must equal plain sums of the ledger's lines."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from awards.ledger import writer, year_totals
from awards.ledger.holdings import last_posting
from awards.ledger.locking import locked_register
from awards.ledger.writer import Cause, Due
from awards.logs.filters import Log
from awards.logs.listing import LogListing
from awards.models.ledger import Line
from awards.models.standings import YearTotal
from awards.recalculation import recalculate
from awards.verification import ledger_differences, rebuild
from registry.access import operator
from registry.models.players import Player
from tests.past_sums import check_past_sums, some_days


@pytest.fixture
def players(register):
    return [Player.objects.create(number=str(n), name=f"Made-up Player {n}").pk for n in range(1, 7)]


def post(*dues):
    cause = Cause("made-up", f"made-up:{last_posting()}", operator())
    with locked_register():
        recalculate(writer.append(cause, dues), cause.actor)


def post_at_random(register, players, chance):
    kinds = [*Line.Kind.values, "award", "award"]
    days, types = some_days(chance, range(2012, 2026), 5), list(register.point_types)
    lines = [(chance.choice(players), chance.choice(types), day, chance.choice(kinds)) for day in days]
    post(*(Due(*line, "", chance.randint(-20_000, 90_000)) for line in lines))


def stored():
    return sorted(YearTotal.objects.values_list(*year_totals.COLUMNS))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_lines_posted_in_any_order_give_plain_sums(register, players, seed):
    chance = Random(seed)
    for _posting in range(10):
        post_at_random(register, players, chance)
        check_past_sums(register, chance, range(2011, 2029), times=4)
    assert list(ledger_differences()) == []


@pytest.mark.parametrize("_name", [pytest.param(key, marks=pytest.mark.federation(key)) for key in ("bfi", "hkcba")])
def test_a_past_log_is_ordered_by_the_plain_sums(register, players, _name):
    chance = Random(1)
    for _posting in range(6):
        post_at_random(register, players, chance)
    lines = list(Line.objects.all())
    for day in some_days(chance, range(2013, 2026), 8):
        since, edition, earned = day - timedelta(days=700), register.edition_for_ranks(day), defaultdict(Counter)
        for line in lines:
            if since <= line.date <= day and line.kind in ("award", "adjustment"):
                earned[line.player_id][line.point_type] += line.hundredths
        due = sorted((-edition.total(points), pk) for pk, points in earned.items() if edition.total(points) > 0)
        rows = LogListing(register, Log(since=since, until=day))
        assert [(-row.points["total"], row.player.pk) for row in rows] == due
    in_the_end, now = (LogListing(register, log) for log in (Log(until=date(2025, 12, 31)), Log()))
    assert [(row.position, row.player) for row in in_the_end] == [(row.position, row.player) for row in now] != []


@pytest.mark.federation("hkcba")
def test_nobody_is_on_the_log_of_a_day_before_their_first_points(register, players):
    post(Due(players[0], "black", date(2025, 11, 1), "award", "", 100))
    assert [len(LogListing(register, Log(until=date(2025, month, 1)))) for month in (10, 11)] == [0, 1]


def test_the_writer_the_migration_and_rebuild_store_the_same_rows(register, players, monkeypatch):
    monkeypatch.setattr(year_totals, "PLAYERS_AT_ONCE", 2)
    chance = Random(2)
    for _posting in range(8):
        post_at_random(register, players, chance)
    written = stored()
    YearTotal.objects.all().delete()
    import_module("awards.migrations.0011_year_totals").fill(apps, SimpleNamespace(connection=connection))
    assert stored() == written != []
    YearTotal.objects.all().delete()
    rebuild()
    assert stored() == written


@pytest.mark.parametrize("column", ["held", "deducted", "earned", "earned_in_year", "is_last"])
def test_verify_names_a_wrong_total_and_rebuild_mends_it(register, players, column):
    post(*(Due(players[0], "local", date(year, 5, 1), "award", "", 700) for year in (2020, 2023)))
    YearTotal.objects.filter(year=2021).update(**{column: 1})
    assert [text[:32] for text in ledger_differences()] == ["Player 1: the year's total (loca"] * 2
    rebuild()
    assert list(ledger_differences()) == []
