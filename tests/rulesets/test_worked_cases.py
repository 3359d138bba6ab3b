"""Every edition's worked cases, and the properties that hold for each of them."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from rulesets import catalogue
from rulesets.amounts import to_hundredths
from rulesets.ranks import Holding
from rulesets.refusal import Refusal
from tests.rulesets.worked_cases import load_cases, result_of

AWARD_CASES = list(load_cases("awards"))
PAID_CASES = [case for case in AWARD_CASES if "refused" not in case]


def name_of(case):
    return f"{case['edition']}: {case['name']}"


def score(case, result):
    edition = catalogue.edition(case["edition"])
    return edition.score(result, case["scale"], case.get("facts", {}), case.get("readings", {}))


def paid(result, scoring):
    totals = Counter()
    for award in scoring.awards:
        totals[result.entries[award.entry].seats[award.seat].player_id, award.point_type] += award.hundredths
    return {key: hundredths for key, hundredths in totals.items() if hundredths}


def hundredths_of(amounts):
    return {kind: to_hundredths(Fraction(points)) for kind, points in amounts.items()}


@pytest.mark.parametrize("case", PAID_CASES, ids=name_of)
def test_awards(case):
    result, due = result_of(case), {}
    for field, key in zip(result.fields().values(), ("awards", "awards_ew"), strict=False):
        for kind, amounts in case.get(key, {}).items():
            for index, points in zip(field, amounts, strict=False):
                if hundredths := to_hundredths(Fraction(points)):
                    due |= {(seat.player_id, kind): hundredths for seat in result.entries[index].seats}
    assert paid(result, score(case, result)) == due


@pytest.mark.parametrize("case", [case for case in AWARD_CASES if "refused" in case], ids=name_of)
def test_refusals(case):
    with pytest.raises(Refusal) as refusal:
        score(case, result_of(case))
    assert case["refused"] in [finding.code for finding in refusal.value.findings]


@pytest.mark.parametrize("case", PAID_CASES, ids=name_of)
def test_every_seat_is_explained_once_a_type_with_a_clause(case):
    result = result_of(case)
    scoring = score(case, result)
    book = catalogue.edition(case["edition"]).book
    seats = {(e, s) for e, entry in enumerate(result.entries) for s in range(len(entry.seats))}
    assert {(award.entry, award.seat) for award in scoring.awards} == seats
    assert len({(award.entry, award.seat, award.point_type) for award in scoring.awards}) == len(scoring.awards)
    for award in scoring.awards:
        assert any(step.clause for step in award.working)
        assert {step.reading for step in award.working} <= {"", *book.readings}
        assert not any("Player " in step.text for step in award.working)


@pytest.mark.parametrize("case", PAID_CASES, ids=name_of)
def test_row_order_never_matters(case):
    result = result_of(case)
    shuffled = replace(result, entries=tuple(random.Random(1).sample(result.entries, len(result.entries))))
    assert paid(shuffled, score(case, shuffled)) == paid(result, score(case, result))


@pytest.mark.parametrize("case", list(load_cases("ranks")), ids=name_of)
def test_ranks(case):
    holding = Holding(
        hundredths_of(case["held"]), hundredths_of(case.get("deducted", {})), frozenset(case.get("honours", ()))
    )
    assert catalogue.edition(case["edition"]).rank(holding).title == case["rank"]
