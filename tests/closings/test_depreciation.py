"""Depreciation on a register, and the corrections that carry through it. The figures are model-computed."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from awards.closings import figures, preview
from awards.closings.committing import close_year, commit
from awards.closings.schedule import close_of
from awards.corrections.events import void_event
from awards.corrections.statuses import correct_dates
from awards.ledger.holdings import holdings, last_posting
from awards.models.closings import Close
from awards.models.ledger import Line
from awards.models.standings import Standing
from awards.recalculation import recalculate
from awards.standings.statements import daily_nets_of
from awards.verification import differences
from registry.access import operator
from registry.models.facts import Status
from registry.models.notices import Notice
from registry.models.register import ReadingChoice
from rulesets.refusal import Refusal
from tests.made_up import grant, make_officer, make_player, make_players, post
from tournaments.models.events import Event

pytestmark = pytest.mark.usefixtures("register")


def holder(year, federation, local=500):
    player = make_player()
    grant(player, date(year, 12, 31), "opening", federation=federation, local=local)
    return player


def close(*years):
    for year in years:
        close_year(operator(), year)


def federation(player, day=None):
    return holdings([player.pk], day)[player.pk].points["federation"] / 100


def deductions(player):
    return list(Line.objects.filter(player=player, kind="deduction").order_by("pk").values_list("date", "hundredths"))


def test_a_late_award_belongs_to_its_own_year_and_raises_the_next_deduction():
    player = holder(2023, "1333.33")
    close(2024, 2025)
    grant(player, date(2024, 12, 15), federation=100)
    assert [amount for _day, amount in deductions(player)] == [-3333, -3000, -1000]
    years = [tuple(year[1:6]) for year in figures.yearly_statement(Close.objects.committed(), daily_nets_of(player))]
    assert years == [(133333, 0, 10000, 3333, 140000), (140000, 0, 0, 4000, 136000)]
    last = Close.objects.last()
    assert [(row.published, row.now) for row in figures.players_deducted(last)] == [(3000, 4000)]


def test_cutting_40_under_three_closes_nets_29_16():
    player = holder(2021, 1300)
    close(2022, 2023, 2024)
    before = federation(player)
    grant(player, date(2021, 6, 1), "adjustment", federation=-40)
    assert round(before - federation(player), 2) == 29.16
    assert list(differences()) == []


def test_local_points_that_make_a_life_master_start_depreciation_the_year_after():
    player = holder(2022, 1300, local=150)
    close(2023, 2024, 2025)
    assert deductions(player) == []
    grant(player, date(2024, 12, 1), local=50)
    assert deductions(player) == [(date(2025, 12, 31), -3000)]


def test_the_floor_holds_against_depreciation_but_not_against_a_correction():
    player = holder(2023, 1500, local=0)
    close(2024)
    assert (federation(player), Standing.objects.get(player=player).rank) == (1450, "Life Master")
    grant(player, date(2023, 1, 1), "adjustment", federation=-1)
    assert (federation(player), Standing.objects.get(player=player).rank) == (1499, "National Master")


def test_a_return_charges_each_missed_year_once_and_a_voiding_takes_it_back():
    player, field = holder(2021, 1400, local=100), make_players(99)
    retirement = Status.objects.create(player=player, kind="retired", starts=date(2022, 1, 1))
    close(2022, 2023, 2024)
    post([*field, player], date=date(2025, 2, 1))
    assert deductions(player) == []
    code = post([*field, player], scale="all-india", date=date(2025, 3, 1), boards=60)  # last, so paid nothing
    post([*field, player], scale="all-india", date=date(2025, 4, 1), boards=60)
    assert deductions(player) == [(date(2025, 3, 1), amount) for amount in (-4000, -3600, -3240)]
    assert (federation(player), Standing.objects.get(player=player).rank) == (1291.60, "Life Master")
    assert Notice.objects.filter(player=player, subject__contains="Return from retirement").count() == 1
    close(2025)
    assert deductions(player)[3:] == [(date(2025, 12, 31), -2916)]
    void_event(operator(), Event.objects.get(code=code), "Never played")
    retirement.refresh_from_db()
    assert retirement.ends == date(2025, 3, 31)
    assert (federation(player, date(2025, 3, 31)), federation(player, date(2025, 4, 1))) == (1400, 1291.60)


def test_a_reading_chosen_from_a_date_governs_the_closes_after_it():
    player = holder(2022, 3000, local=0)
    close(2023, 2024)
    choice = {"edition": "bfi-2020", "name": "depreciation-cap", "value": "points", "reason": "A ruling"}
    ReadingChoice.objects.create(starts=date(2024, 1, 1), actor=operator(), **choice)
    recalculate({player.pk: date(2024, 1, 1)}, operator())
    assert [year.deducted for year in figures.yearly_statement(Close.objects.committed(), daily_nets_of(player))] == [
        5000,
        10000,
    ]


def test_the_preview_is_what_the_commit_then_does(register):
    falls, stays = holder(2023, 1520, local=1000), holder(2023, 1100)
    holder(2023, 900, local=900)
    before = last_posting()
    found = [change[:4] for change in preview.preview_changes(register, close_of(register, 2024, "depreciation"))]
    assert found == [(falls.pk, 5000, "Advanced Life Master", "Life Master"), (stays.pk, 1000, "", "")]
    assert (last_posting(), Close.objects.count()) == (before, 0)
    close(2024)
    assert (federation(falls), federation(stays)) == (1470, 1090)
    assert falls.rank_changes.filter(kind="fall").get().date == date(2024, 12, 31)


def test_the_coming_deduction_is_known_all_year(register):
    year = register.today().year
    player = holder(year - 2, 1300)
    close(year - 1)
    coming = figures.coming_deduction(register, player.pk)
    assert (coming.deduction.amount, coming.deduction.day) == (2700, date(year, 12, 31))


@pytest.mark.parametrize(("year", "cause"), [(2022, "out of order"), (2025, "2024 first"), (2999, "before its date")])
def test_a_close_out_of_turn_changes_nothing(year, cause):
    holder(2020, 1300)
    close(2023)
    before = last_posting()
    with pytest.raises(Refusal, match=cause):
        close(year)
    assert (last_posting(), Close.objects.count()) == (before, 1)


def test_only_the_secretariat_commits():
    with pytest.raises(PermissionDenied):
        commit(make_officer("director"), 2024, "depreciation")


def test_verify_names_a_close_that_a_fact_has_left_behind():
    player = holder(2023, 1300)
    close(2024)
    Status.objects.create(player=player, kind="deceased", starts=date(2024, 5, 1))
    assert list(differences()) == [f"Player {player.number}: Yearly depreciation 2024 is out by 30.00 on 2024-12-31."]


def test_the_last_day_of_a_retirement_can_be_corrected_after_a_return():
    player = holder(2021, 1400, local=100)
    retirement = Status.objects.create(player=player, kind="retired", starts=date(2022, 1, 1))
    close(2022, 2023, 2024)
    post([*make_players(99), player], scale="all-india", date=date(2025, 3, 1), boards=60)
    correct_dates(operator(), retirement, retirement.starts, date(2024, 5, 31), "She told us then")
    retirement.refresh_from_db()
    assert retirement.ends == date(2024, 5, 31)
    held = [federation(player, date(2024, *day)) for day in ((5, 31), (6, 1), (12, 31))]
    assert held == [1400, 1324, 1291.60]
    assert list(differences()) == []
