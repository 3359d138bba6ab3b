"""After any acts, in any order and by any door, the register is what the plain model makes of the remaining facts.

`HISTORIES=50` plays that many in each era.
"""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from awards.ledger.holdings import NOTHING, holdings, last_posting
from awards.models.closings import CloseSnapshot
from awards.models.standings import RankChange, Standing
from awards.recalculation import recalculate
from awards.verification import differences, record_faults
from registry.federation import create_register
from registry.models.register import Register
from registry.players.facts import grades_on
from tests.closings.eras import ERAS
from tests.closings.history import RECORDS, History
from tests.past_sums import check_past_sums
from tests.sampling import seeds

TODAY = date(2028, 3, 1)
LOWEST_TITLES = ("Unranked", "New Entrant", "Member")


def titled(title):
    return "" if title in LOWEST_TITLES else title


def acts_of(history):
    """Every kind of act is in every history. Indian ones are given the cases that chance seldom arranges."""
    era, chance = history.era, history.chance
    early = chance.randrange(len(era.years))
    yield from [history.open, *[history.close] * early, history.post_or_correct]
    acts = [history.post_or_correct, history.merge_or_part, history.take_something_back] * 3
    acts += [history.void_or_restore, history.enter_points, history.import_awards, history.move_award] * 2
    acts += [history.die, history.suspend, *[history.close] * (len(era.years) - early)]
    acts += [history.record_honour] * bool(era.honours) + [history.restate] * 2 * era.career.stands_until_restated
    acts += [history.decide_grade] * (era.federation == "nibu")
    if era.federation == "bfi":
        yield lambda: history.retire(era.dates[0])
        yield lambda: history.post_or_correct(era.dates[-2], era.scales["bfi-2020"][0])
        acts += [history.retire]
    if "bfi-2002" in era.scales:
        january = date(chance.choice([2019, 2020]), 1, 31)
        yield lambda: history.post_or_correct(january, era.scales["bfi-2002"][-1], "WINTER")
    yield from chance.sample(acts, len(acts))


def check_points_and_ranks(history, careers):
    opened = history.facts.opened_on
    days = sorted({opened - timedelta(days=400), opened, *history.era.dates, TODAY})
    held = {day: holdings(as_of=day) for day in days}
    ranks, standings = list(RankChange.objects.filter(voided_at=None)), Standing.objects.in_bulk()
    for player, career in zip(history.players, careers, strict=True):
        for day in days:
            points = held[day].get(player.pk, NOTHING).points
            titles = ["", *(titled(row.title) for row in ranks if row.player_id == player.pk and row.date <= day)]
            assert _without_zeros(points) == _without_zeros(career.points(day)), (career.person, day)
            assert titles[-1] == career.title(day), (career.person, day)
        standing = standings.get(player.pk, Standing(total=0, rank=""))
        assert (standing.total, titled(standing.rank)) == (career.total(career.points(TODAY)), career.title(TODAY))


def _without_zeros(points):
    return {point_type: hundredths for point_type, hundredths in points.items() if hundredths}


def check_figures(history, careers):
    rows = CloseSnapshot.objects.filter(replaced_at=None).values_list("player", "close__date", "value", "grade")
    for player, career in zip(history.players, careers, strict=True):
        due = career.figures
        if career.stands_until_restated:
            due = {day: fixed[career.person] for day, fixed in history.fixed.items() if career.person in fixed}
        found = [(day, (value, titled(grade))) for pk, day, value, grade in rows if pk == player.pk]
        assert sorted(found) == sorted(due.items()), career.person


def check_grade(history):
    """A committee's decision stands until the next grading, and wins on the day of one."""
    first = history.players[0].pk
    grades = sorted(
        [*((day, fixed[0][1]) for day, fixed in history.fixed.items()), *history.decided], key=lambda g: g[0]
    )
    for day in history.era.dates:
        due = [None, *(grade for starts, grade in grades if starts <= day)][-1]
        assert grades_on([first], day).get(first) == due, day


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("era", ERAS)
@pytest.mark.long
def test_the_register_equals_a_fresh_one_and_a_second_run_posts_nothing(db, monkeypatch, era, seed):
    monkeypatch.setattr(Register, "today", lambda _register: TODAY)
    history = History(create_register(ERAS[era].federation), ERAS[era], Random(f"{era} {seed}"))
    days = Random(seed)  # a chance of its own, so that it does not change the acts
    for act in acts_of(history):
        print(act.__name__)  # noqa: T201 (pytest shows the acts of a history that fails)
        act()
        careers = [history.career(record) for record in RECORDS]
        check_points_and_ranks(history, careers)
        check_figures(history, careers)
        check_past_sums(Register.current(), days, range(history.era.years[0] - 2, TODAY.year))
        if era == "nibu":
            check_grade(history)

    def written():
        return last_posting(), RankChange.objects.count(), CloseSnapshot.objects.count()

    before = written()
    recalculate({player.pk: date(2000, 1, 1) for player in history.players}, history.actor)
    assert written() == before
    assert list(differences()) == []


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(2))
def test_dues_discipline_and_deaths_hold_the_same_awards_by_any_door(db, monkeypatch, seed):
    """Within one year, so that no held award is lost for good, and with no merge, which judges dues in its own way."""
    monkeypatch.setattr(Register, "today", lambda _register: date(2026, 3, 1))
    era = replace(ERAS["bfi-2020"], years=range(2025, 2026))
    history = History(create_register("bfi"), era, Random(f"holds {seed}"))
    acts = [history.state_dues] * 10 + [history.post_or_correct, history.take_something_back] * 3
    acts += [history.void_or_restore, history.suspend] * 2 + [history.move_award, history.die, history.close]
    for act in [history.open, history.post_or_correct, *history.chance.sample(acts, len(acts))]:
        print(act.__name__)  # noqa: T201
        act()
        check_points_and_ranks(history, [history.career(record) for record in RECORDS])
        assert record_faults() == []
