"""Moving an award, held awards, and what survives a later revision."""

import datetime

import pytest

from awards.corrections.events import restore_event, void_event
from awards.corrections.held import expired_filter, expires_on, held_awards
from awards.corrections.mending import mend_faults
from awards.corrections.rulings import move_awards, rule_on
from registry import jobs
from registry.access import operator
from registry.models.facts import Dues, Status
from registry.models.players import Player
from registry.players.facts import recheck_holds
from rulesets.refusal import Refusal
from tests.corrections.records import award_in, event_of, lapse, notices, points, ranks
from tests.made_up import DAY, grant, make_player, make_players


@pytest.fixture
def players(register):
    return make_players(20)


def swapped(players):
    return players[2:4] + players[:2] + players[4:]


def unnamed(players, **seats):
    """The line-up with some seats given as a name alone."""
    return [Player(name=seats[f"at{i}"], number="") if f"at{i}" in seats else p for i, p in enumerate(players)]


def test_one_action_moves_an_award_from_a_wrong_but_valid_id(secretariat, players):
    wrong, partner, right = *players[:2], make_player()
    for player in (wrong, right):
        grant(player, datetime.date(2024, 1, 1), local="100")
    event = event_of(players)
    move_awards(secretariat, [award_in(event)], right, "Two digits were swapped")
    assert (points(wrong), points(right)) == (100_00, 101_50)
    assert (ranks(wrong), ranks(right)) == ([], [("Club Master", DAY)])
    assert wrong.rank_changes.get().voided_at
    assert "Taken off: 1.50" in notices(wrong)[0]
    assert "Added: 1.50" in notices(right)[0]
    assert (partner.lines.count(), notices(partner)) == (1, [])


def test_a_moved_award_follows_its_seat_through_revisions_and_a_voiding(secretariat, players):
    right, event = make_player(), event_of(players, "A")
    move_awards(secretariat, [award_in(event)], right, "Wrong ID")
    event_of(swapped(players), "A", "Appeal")
    assert (points(players[0]), points(right)) == (0, 135)
    void_event(secretariat, event, "In doubt")
    restore_event(secretariat, event, "Cleared")
    assert (points(players[0]), points(right)) == (0, 135)


def test_a_move_lapses_once_the_result_names_both_players(secretariat, players):
    right, event = make_player(), event_of(players, "A")
    move_awards(secretariat, [award_in(event)], right, "Wrong ID")
    event_of([right, players[1], players[0], *players[3:]], "A", "The true line-up")
    assert (points(right), points(players[0])) == (150, 135)


def test_a_move_that_has_ended_does_not_come_back_with_the_id(secretariat, players):
    right, event = make_player(), event_of(players, "A")
    move_awards(secretariat, [award_in(event)], right, "Wrong ID")
    event_of([right, *players[1:]], "A", "The right ID")
    event_of([right, players[1], players[0], *players[3:]], "A", "The other played too")
    assert (points(right), points(players[0])) == (150, 135)


def test_an_award_cannot_go_to_somebody_in_the_event_or_from_a_replaced_revision(secretariat, players):
    old = award_in(event_of(players, "A"))
    with pytest.raises(Refusal, match="already has a place"):
        move_awards(secretariat, [old], players[5], "Wrong ID")
    event_of(swapped(players), "A", "Appeal")
    with pytest.raises(Refusal, match="corrected since"):
        move_awards(secretariat, [old], make_player(), "Wrong ID")


def test_an_award_moved_to_a_lapsed_player_is_held(secretariat, players):
    lapse(right := make_player())
    move_awards(secretariat, [award_in(event_of(players))], right, "Wrong ID")
    assert (points(players[0]), points(right), held_awards().get().hold) == (0, 0, "lapsed")
    assert "is held" in notices(right)[0]


def test_namesakes_with_no_id_stay_apart_when_one_is_identified(secretariat, players):
    lineup, sharma = unnamed(players, at0="R. Sharma", at2="R. Sharma"), make_player(name="R. Sharma")
    event = event_of(lineup, "A")
    assert [award.hold for award in held_awards()] == ["no-id", "no-id"]
    move_awards(secretariat, [award_in(event)], sharma, "The director confirms it")
    event_of(swapped(lineup), "A", "Appeal")
    assert (points(sharma), held_awards().get().hundredths) == (135, 150)


@pytest.mark.parametrize(
    ("played", "last_day"),
    [
        ("2024-12-31", "2025-12-31"),
        ("2025-01-01", "2026-12-31"),
        ("2019-09-30", "2020-09-30"),
        ("2019-10-01", "2021-09-30"),
    ],
)
def test_a_held_award_expires_after_the_next_year_of_its_rulebook(register, today, players, played, last_day):
    event_of(unnamed(players + make_players(4), at0="A Guest"), date=datetime.date.fromisoformat(played))
    last_day = datetime.date.fromisoformat(last_day)
    assert expires_on(held_awards().get()) == last_day
    for day, lost in ((last_day, 0), (last_day + datetime.timedelta(days=1), 1)):
        today(day.year, day.month, day.day)
        assert held_awards().filter(expired_filter(register)).count() == lost
    today(2026, 3, 1)


def test_an_expired_award_cannot_be_identified(secretariat, players):
    event = event_of(unnamed(players, at0="A Guest"), date=datetime.date(2024, 5, 1))
    with pytest.raises(Refusal, match=r"lost for good after .*2025"):
        move_awards(secretariat, [award_in(event)], make_player(), "Found at last")


@pytest.mark.parametrize(
    ("pay", "partners", "paid"), [(False, False, [0, 135]), (False, True, [0, 0]), (True, False, [135, 135])]
)
def test_the_ruling_on_a_suspended_player_and_the_partner_survives_a_revision(
    secretariat, players, pay, partners, paid
):
    Status.objects.create(player=players[0], kind="suspended", starts=DAY, ends=DAY)
    event = event_of(players, "A")
    assert [points(player) for player in players[:2]] == [0, 150]
    rule_on(secretariat, award_in(event), "Committee minute 4", pay=pay, withhold_partners=partners)
    event_of(swapped(players), "A", "Appeal")
    assert [points(player) for player in players[:2]] == paid


def suspend(secretariat, player):
    Status.objects.create(player=player, kind="suspended", starts=DAY, ends=DAY)
    recheck_holds(secretariat, player, DAY, "Entered late")
    jobs.run_due()


def holds_after_paying(secretariat, event, times):
    holds = [award_in(event).hold]
    for _ in range(times):
        rule_on(secretariat, award_in(event), "Committee minute 4", pay=True)
        holds.append(award_in(event).hold)
    return holds


@pytest.mark.parametrize("entered_late", [False, True])
def test_lifting_a_suspension_does_not_pay_a_player_who_had_also_lapsed(secretariat, players, entered_late):
    lapse(players[0])
    if not entered_late:
        suspend(secretariat, players[0])
    event = event_of(players, "A")
    if entered_late:
        suspend(secretariat, players[0])
    assert (holds_after_paying(secretariat, event, 1), points(players[0])) == (["suspended", "lapsed"], 0)
    assert "another remains" in notices(players[0])[-1]
    event_of([*players[:2], *players[4:], *players[2:4]], "A", "Appeal")
    assert (holds_after_paying(secretariat, event, 1), points(players[0])) == (["lapsed", ""], 150)


def test_excusing_a_lapse_does_not_pardon_a_suspension_that_comes_to_light(secretariat, players):
    lapse(players[0])
    assert holds_after_paying(secretariat, event := event_of(players), 1) == ["lapsed", ""]
    suspend(secretariat, players[0])
    assert holds_after_paying(secretariat, event, 1) == ["suspended", ""]


def test_undoing_a_withholding_pardons_nothing_else(secretariat, players):
    lapse(players[0])
    rule_on(secretariat, award_in(event := event_of(players), seat=1), "Minute 3", pay=False, withhold_partners=True)
    assert holds_after_paying(secretariat, event, 2) == ["withheld", "lapsed", ""]
    suspend(secretariat, players[0])
    assert points(players[0]) == 0


def test_dues_are_judged_once_whatever_is_edited_before_a_correction(players):
    paid, renewed, placed_later = players[0], players[1], players[4]
    lapse(renewed), lapse(placed_later)
    event_of(players, "A")
    lapse(paid)
    Dues.objects.filter(player__in=[renewed, placed_later]).update(ends=datetime.date(2026, 12, 31))
    event_of(players[4:6] + players[:4] + players[6:], "A", "Appeal")
    assert [points(player) for player in (paid, renewed, placed_later)] == [135, 0, 0]
    assert len([body for body in notices(renewed) if "is held" in body]) == 1
    assert len(mend_faults(operator(), "The dues were edited behind the services")) == 3


def test_dues_confirmed_late_and_a_backdated_suspension_are_judged_anew(secretariat, players):
    dues = lapse(players[0])
    event_of(players)
    Dues.objects.filter(pk=dues.pk).update(ends=DAY)
    Status.objects.create(player=players[1], kind="suspended", starts=DAY)
    for player in players[:2]:
        recheck_holds(secretariat, player, DAY, "Entered late")
    jobs.run_due()
    assert [points(player) for player in players[:2]] == [150, 0]
