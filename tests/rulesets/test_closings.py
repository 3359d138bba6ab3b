"""Each rulebook's closing, on one player's account. The expected figures are model-computed from the clauses."""

from datetime import date
from decimal import Decimal

import pytest

from rulesets.catalogue import edition, edition_keys
from rulesets.closing import Account, Retirement, Year
from rulesets.ranks import Holding

NONE = {}


def hundredths(**points):
    return {kind: int(Decimal(str(amount)) * 100) for kind, amount in points.items()}


def account(opening=NONE, earned=NONE, brought_in=NONE, deducted=NONE, honours=(), **more):
    closing = {
        kind: sum(part.get(kind, 0) for part in (opening, earned, brought_in)) for kind in opening | earned | brought_in
    }
    held = [Holding(points, deducted, frozenset(honours)) for points in (opening, closing)]
    return Account(*held, earned, brought_in, **more)


def run(key, closing_key, calendar_year, player, readings=NONE, number=1):
    book = edition(key)
    closing = next(each for each in book.closings() if each.key == closing_key)
    year = Year(book, closing.date_in(calendar_year), book.choose_readings(readings), number)
    return closing, year, closing.close(player, year)


def depreciation(player, calendar_year=2024, **options):
    return run("bfi-2020", "depreciation", calendar_year, player, **options)[2].deduction


def text(steps):
    return " ".join(step.text for step in steps)


@pytest.mark.parametrize(
    ("federation", "local", "cap", "due"),
    [
        (1000, 900, "rank", 0),
        (1000.04, 900, "rank", 0),
        (1000.05, 900, "rank", 1),
        (1300, 199.99, "rank", 0),  # not a Life Master
        (1300, 200, "rank", 3000),
        (1500, 0, "rank", 5000),
        (1500.10, 0, "rank", 5000),
        (2500, 2499.99, "rank", 5000),
        (2500, 2500, "rank", 10000),
        (2499.99, 9000, "points", 5000),
        (2500, 0, "points", 10000),
    ],
)
def test_depreciation_is_a_tenth_above_1000_up_to_the_cap(federation, local, cap, due):
    player = account(hundredths(federation=federation, local=local))
    deduction = depreciation(player, readings={"depreciation-cap": cap})
    assert (deduction.amount if deduction else 0) == due


def test_depreciation_names_the_reading_only_where_a_cap_matters():
    capped, free = (depreciation(account(hundredths(federation=held, local=500))) for held in (1800, 1300))
    assert [step.reading for step in capped.working if step.reading] == ["depreciation-cap"]
    assert not any(step.reading for step in free.working)
    assert "300 × 0.1 = 30" in text(free.working)


def test_the_year_of_becoming_a_life_master_is_free():
    assert depreciation(account(hundredths(federation=1400), earned=hundredths(federation=600))) is None


def test_a_life_master_kept_by_the_floor_goes_on_depreciating():
    player = account(hundredths(federation=1450), deducted=hundredths(federation=50))
    assert depreciation(player).amount == 4500


@pytest.mark.parametrize(("died", "charged"), [(date(2024, 12, 31), False), (date(2025, 1, 1), True)])
def test_no_depreciation_from_the_year_of_death(died, charged):
    assert bool(depreciation(account(hundredths(federation=1600), died=died))) == charged


@pytest.mark.parametrize(
    ("began", "ended", "charged_on"),
    [
        (date(2024, 12, 31), None, None),
        (date(2025, 1, 1), None, date(2024, 12, 31)),
        (date(2022, 5, 1), date(2024, 12, 31), date(2024, 12, 31)),
        (date(2022, 5, 1), date(2026, 3, 2), date(2026, 3, 2)),
    ],
)
def test_a_year_that_ends_in_retirement_waits_for_the_return(began, ended, charged_on):
    deduction = depreciation(account(hundredths(federation=1600), retirements=(Retirement(began, ended),)))
    assert (deduction and deduction.day) == charged_on
    assert bool(deduction and "missed in retirement" in text(deduction.working)) == (charged_on == date(2026, 3, 2))


@pytest.mark.parametrize(
    ("lifetime", "current"),
    [
        (100, 100),
        (101, 100.90),
        (200, 190),
        (300, 275),
        (400, 360),
        (600, 520),
        (1000, 820),
        (2000, 1520),
        (3000, 2170),
    ],
)
def test_the_opening_table_makes_the_first_cut(lifetime, current):
    closing, year, outcome = run("bfi-2002", "current-points", 2010, account(hundredths(local=lifetime)))
    assert outcome.deduction is None
    assert outcome.snapshot.value == hundredths(local=current)["local"]
    assert f"the current figure is {current:.2f}" in text(closing.explain(outcome.snapshot, year))


def test_current_points_then_lose_a_tenth_and_federation_points_keep_their_ratio():
    opening = hundredths(federation=500, local=500)
    first = run("bfi-2002", "current-points", 2010, account(opening, hundredths(federation=10)))[2].snapshot
    assert (first.value, first.basis["federation"]) == (83000, 42000)
    later = account(hundredths(federation=510, local=500), hundredths(local=3), previous=first)
    second = run("bfi-2002", "current-points", 2011, later, number=2)[2].snapshot
    assert (second.value, second.basis["federation"]) == (75000, 37800)


def test_an_opening_balance_within_the_year_is_cut_and_not_taken_as_earned():
    player = account(brought_in=hundredths(local=1000))
    assert run("bfi-2002", "current-points", 2010, player)[2].snapshot.value == 82000


def test_status_follows_a_fall_after_six_months():
    closing, year, outcome = run("bfi-2002", "current-points", 2010, account(hundredths(federation=500, local=500)))
    statuses = [closing.status(outcome.snapshot, year, day) for day in (date(2011, 3, 31), date(2011, 4, 1))]
    assert statuses == ["Life Master", "National Master"]


def test_every_third_close_declares_the_record():
    runs = [run("bfi-2002", "current-points", 2009 + number, account(), number=number) for number in (1, 2, 3, 4)]
    assert [closing.objections_until(year) for closing, year, _ in runs] == [None, None, date(2012, 12, 31), None]


@pytest.mark.parametrize(
    ("opening", "earned", "cut", "total", "grade"),
    [
        (1000, 200, 20000, 100000, "Grade A"),
        (1000, 199, 20000, 99900, "Grade B"),
        (0, 100, 0, 10000, "Grade E"),
        (124, 0, 2480, 9920, ""),
        (-50, -10, -1000, -5000, ""),
    ],
)
def test_rating_points_lose_a_fifth_of_last_years_total(opening, earned, cut, total, grade):
    player = account(hundredths(rating=opening), hundredths(rating=earned))
    closing, year, outcome = run("bfi-2002", "rating-points", 2010, player)
    assert (outcome.deduction.amount if outcome.deduction else 0) == cut
    assert (outcome.snapshot.value, outcome.snapshot.grade) == (total, grade)
    assert f"the total is {total / 100:.2f}" in text(closing.explain(outcome.snapshot, year))


def test_the_index_is_red_and_a_quarter_of_blue_without_opening_balances():
    player = account(hundredths(red=90), hundredths(red=10, blue=0.10), brought_in=hundredths(red=500))
    closing, year, outcome = run("sabf", "performance-index", 2025, player)
    assert outcome.snapshot.value == 1003
    assert "2021 to 2025" in text(closing.explain(outcome.snapshot, year))


@pytest.mark.parametrize(
    ("red", "local", "grade"),
    [
        (0, 199, "Novice"),
        (0, 200, "Intermediate B"),
        (2, 0, "Intermediate B"),
        (0, 7499, "Intermediate B"),
        (5, 7000, "Intermediate A"),
        (9.99, 29000, "Intermediate A"),
        (0, 30000, "Senior"),
        (10, 0, "Senior"),
        (99.99, 90000, "Senior"),
        (100, 0, "Expert"),
    ],
)
def test_a_grades_boundary_goes_up(red, local, grade):
    closing, year, outcome = run("nibu-2016", "grades", 2024, account(hundredths(red=red, local=local)))
    assert outcome.snapshot.grade == grade
    assert grade in text(closing.explain(outcome.snapshot, year))


def test_every_honour_in_the_book_lifts_a_novice():
    honours = edition("nibu-2016").book.policy.honours
    grades = {key: run("nibu-2016", "grades", 2024, account(honours=[key])) for key in honours}
    assert {outcome.snapshot.grade for _, _, outcome in grades.values()} == {"Intermediate A", "Senior", "Expert"}
    assert grades["camrose"][2].snapshot.grade == "Expert"
    for key, (closing, year, outcome) in grades.items():
        assert honours[key] in text(closing.explain(outcome.snapshot, year))


@pytest.mark.parametrize("key", edition_keys())
def test_a_closing_names_only_what_its_book_has(key):
    book = edition(key).book
    for closing in edition(key).closings():
        terms = closing.terms
        assert {*terms.point_types, terms.deducts, terms.retirement_ends_with} - {""} <= set(book.point_types)
        assert set(terms.late_scales) <= set(book.scales)
