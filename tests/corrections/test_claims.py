"""Pleas under the 2020 plan, and reclaims under that of 2002."""

import datetime

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from awards.corrections.claims import claimable, grant_claim, make_claim, refuse_claim
from awards.corrections.events import restore_event, void_event
from registry.fees.payments import confirm
from registry.models.facts import Dues
from registry.models.players import Player
from rulesets.refusal import Refusal
from tests.corrections.records import event_of, lapse, notices, points
from tests.made_up import make_member, make_players
from tournaments.models.calendar import Tournament


@pytest.fixture
def players(register):
    players = make_players(20)
    lapse(players[0], 2010)
    return players


@pytest.fixture
def member(players):
    return make_member(players[0])


def played(players, *months, year=2025):
    return [event_of(players, date=datetime.date(year, month, 1)) for month in months]


def test_a_plea_is_paid_for_granted_and_survives_a_correction(secretariat, players, member):
    events = played(players, 1, 2, 3)
    Dues.objects.create(player=players[0], ends=datetime.date(2026, 12, 31))
    claim = make_claim(member, players[0], events, "I was in hospital")
    assert (claim.charge.hundredths, points(players[0])) == (1000_00, 0)
    with pytest.raises(Refusal, match="fee"):
        grant_claim(secretariat, claim, "Genuine")
    confirm(secretariat, claim.charge, "UPI 123")
    grant_claim(secretariat, claim, "Genuine")
    assert points(players[0]) == 450
    event_of(players[2:4] + players[:2] + players[4:], events[0].code, "Appeal", date=events[0].date)
    assert points(players[0]) == 435
    with pytest.raises(Refusal, match="decided already"):
        grant_claim(secretariat, claim, "Genuine")


def test_a_plea_on_a_void_event_waits_and_needs_no_second_fee(secretariat, players, member, client):
    [event] = played(players, 1)
    claim = make_claim(member, players[0], [event], "Abroad")
    confirm(secretariat, claim.charge, "UPI 123")
    void_event(secretariat, event, "Unsanctioned")
    with pytest.raises(Refusal, match="no points to release while Made-up Pairs is void"):
        grant_claim(secretariat, claim, "Genuine")
    client.force_login(secretariat)
    page = client.get(f"/corrections/claims/{claim.pk}/").text
    assert ("is void" in page, "Grant it" in page) == (True, False)
    restore_event(secretariat, event, "Sanctioned after all")
    assert not claimable(players[0]).exists()
    grant_claim(secretariat, claim, "Genuine")
    assert points(players[0]) == 150


def test_a_granted_plea_covers_its_void_event_once_that_is_restored(secretariat, players, member, client):
    events = played(players, 1, 2)
    claim = make_claim(member, players[0], events, "Abroad")
    confirm(secretariat, claim.charge, "UPI 123")
    void_event(secretariat, events[0], "Unsanctioned")
    client.force_login(secretariat)
    assert "Nothing is paid for Made-up Pairs" in client.get(f"/corrections/claims/{claim.pk}/grant/").text
    grant_claim(secretariat, claim, "Genuine")
    assert points(players[0]) == 150
    restore_event(secretariat, events[0], "Sanctioned after all")
    assert (points(players[0]), claimable(players[0]).exists()) == (300, False)


def test_a_plea_that_was_granted_and_paid_nothing_is_free_to_make_again(secretariat, players, member, client):
    events = played(players, 1)
    make_claim(member, players[0], events, "Abroad").decide(secretariat, "granted", "While it was void")
    client.force_login(member)
    assert "no new fee" in client.get(reverse("corrections:ask", args=[players[0].pk])).text
    again = make_claim(member, players[0], events, "Abroad")
    grant_claim(secretariat, again, "Granted before")
    assert (again.charge, points(players[0])) == (None, 150)


def test_a_fourth_tournament_is_refused_in_the_same_plea_or_the_next(secretariat, players, member):
    events = played(players, 1, 2, 3, 4)
    with pytest.raises(Refusal, match="at most 3 tournaments"):
        make_claim(member, players[0], events, "Abroad")
    first = make_claim(member, players[0], events[:3], "Abroad")
    with pytest.raises(Refusal, match="at most 3 tournaments"):
        make_claim(member, players[0], events[3:], "Abroad")
    refuse_claim(secretariat, first, "No grounds")
    assert notices(players[0])[-1] == "No grounds"
    assert make_claim(member, players[0], events[3:], "Ill").events.get() == events[3]


def test_the_events_of_one_tournament_count_as_one(players, member):
    events = played(players, 1, 2, 3, 4)
    congress = Tournament.objects.create(name="Made-up Congress", starts=events[0].date, ends=events[1].date)
    events[0].tournament = events[1].tournament = congress
    assert make_claim(member, players[0], events, "Abroad").events.count() == 4


def test_a_plea_made_in_time_can_be_granted_later_and_a_late_one_is_given_the_date(secretariat, today, players, member):
    early, late = played(players, 1, 2)
    today(2026, 12, 31)
    claim = make_claim(member, players[0], [early], "Abroad")
    today(2027, 1, 1)
    with pytest.raises(Refusal, match=r"after .*31.*2026"):
        make_claim(member, players[0], [late], "Abroad")
    confirm(secretariat, claim.charge)
    grant_claim(secretariat, claim, "Genuine")
    assert points(players[0]) == 150


def test_a_reclaim_needs_the_dues_cleared_and_costs_ten_rupees_an_award(today, players, member):
    today(2019, 6, 1)
    events = played(players + make_players(4), 1, 2, 3, 4, year=2019)
    with pytest.raises(Refusal, match="dues must be cleared"):
        make_claim(member, players[0], events, "Forgot")
    Dues.objects.create(player=players[0], starts=datetime.date(2019, 6, 1), ends=datetime.date(2019, 12, 31))
    assert make_claim(member, players[0], events, "Forgot").charge.hundredths == 40_00


def test_only_the_player_asks_with_grounds_and_once(players, member):
    events = played(players, 1)
    with pytest.raises(PermissionDenied):
        make_claim(make_member(players[1]), players[0], events, "For a friend")
    with pytest.raises(Refusal, match="reason"):
        make_claim(member, players[0], events, "")
    claim = make_claim(member, players[0], events, "Abroad")
    with pytest.raises(Refusal, match="have not been asked for"):
        make_claim(member, players[0], events, "Abroad")
    with pytest.raises(PermissionDenied):
        grant_claim(member, claim, "Please")


def test_an_applicant_who_was_declined_cannot_plead(secretariat, players, member):
    events = played(players, 1)
    claim = make_claim(member, players[0], events, "Abroad")
    confirm(secretariat, claim.charge, "UPI 123")
    Player.objects.filter(pk=players[0].pk).update(declined=True)
    with pytest.raises(Refusal, match="Only a registered player"):
        grant_claim(secretariat, claim, "Genuine")
    refuse_claim(secretariat, claim, "Not a member")
    with pytest.raises(Refusal, match="Only a registered player"):
        make_claim(member, players[0], events, "Abroad")
    assert points(players[0]) == 0
