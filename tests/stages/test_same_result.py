"""A result that is sent again is passed over only if it would pay the same."""

import datetime

import pytest
from msgspec.structs import replace

from registry.models.register import Register
from rulesets import catalogue
from rulesets.result import Entry, Match, Result, Seat, Slot
from tournaments.models.events import Revision
from tournaments.results.drafts import Draft, gives_same_awards
from tournaments.stages import joining

DAY = datetime.date(2025, 3, 1)


def swiss(order):
    """Two teams of five. The first team's players are listed in this order."""
    matches = (
        Match("win", 1, boards=8, seat_boards=(8, 8, 8, 8, 0)),
        Match("loss", 2, boards=8, seat_boards=(8, 8, 8, 0, 8)),
    )
    first = Entry(1, tuple(Seat("", number) for number in order), matches=matches)
    return Result("teams", (first, Entry(2, tuple(Seat("", number) for number in "6789"), boards=16)))


@pytest.fixture
def is_same(monkeypatch):
    edition = catalogue.edition("sabf")
    monkeypatch.setattr(Register, "current", Register)
    monkeypatch.setattr(Register, "edition_on", lambda *_: edition)

    def compare(sent, again, **facts):
        revision = Revision(date=DAY, scale_key="national", edition_key=edition.key, facts=facts)
        revision.set_result(sent)
        return gives_same_awards(revision, Draft("Congress", DAY, "national", again, facts))

    return compare


def test_two_players_who_change_matches_make_another_result(is_same):
    assert is_same(swiss("12345"), swiss("21345"))
    assert not is_same(swiss("12345"), swiss("12354"))


def test_sections_count_where_each_is_paid_by_itself(is_same):
    def pairs(sections):
        entries = (Entry(n, (Seat("", f"{n}1"), Seat("", f"{n}2")), section=s) for n, s in enumerate(sections, 1))
        return Result("pairs", tuple(entries), 24)

    assert is_same(pairs("AABB"), pairs("ABAB"))
    assert is_same(pairs("AABB"), pairs("AABB"), qualifying="yes")
    assert not is_same(pairs("AABB"), pairs("ABAB"), qualifying="yes")


def test_a_stage_sent_again_takes_its_corrected_line_ups():
    slot = Slot("Swiss", "qualifying")
    event = joining.as_first_stage(replace(swiss("12345"), boards=16), slot, DAY)
    [team, _other] = joining.with_stage(event, replace(swiss("12354"), boards=16), slot, DAY).entries
    in_the_win = {
        seat.player_id for seat, boards in zip(team.seats, team.matches[0].seat_boards, strict=True) if boards
    }
    assert in_the_win == {"1", "2", "3", "5"}
