"""NIBU's awards match by match, and the third of the boards."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from rulesets.nibu_2016 import edition
from rulesets.refusal import Refusal
from rulesets.result import Match, Stage
from tests.rulesets.worked_cases import plain_result

WIN, DRAW, LOSS = (Match(outcome, boards=24) for outcome in ("win", "draw", "loss"))
BYE, WALK_OVER = Match("bye"), Match("walk-over")


def teams(*matches, members=4, interim=False):
    result = plain_result("teams", len(matches), members=members)
    entries = tuple(replace(entry, matches=tuple(own)) for entry, own in zip(result.entries, matches, strict=True))
    return replace(result, entries=entries, interim=interim)


def with_reserve(result, stages=(), **played):
    winners = result.entries[0]
    winners = replace(winners, stages=stages, seats=(*winners.seats[:-1], replace(winners.seats[-1], **played)))
    return replace(result, entries=(winners, *result.entries[1:]))


def by_team(result, scale, **facts):
    return [award.hundredths for award in edition.score(result, scale, facts).awards if award.seat == 0]


def by_winner(result, scale, **facts):
    return [award.hundredths for award in edition.score(result, scale, facts).awards if award.entry == 0]


def test_a_league_takes_its_boards_from_its_matches():
    assert by_team(teams([WIN, DRAW], [DRAW, DRAW], [LOSS, DRAW]), "premier-league-1") == [750, 500, 250]


def test_a_league_in_progress_pays_its_matches_only():
    assert by_team(teams([WIN], [LOSS], interim=True), "senior-league") == [5000, 0]


def test_a_third_is_tested_in_each_match_and_over_the_season():
    matches = [
        replace(WIN, seat_boards=(24, 24, 16, 17, 8, 7)),
        replace(WIN, seat_boards=(24, 24, 24, 16, 8, 0)),
        replace(LOSS, seat_boards=(0, 24, 24, 24, 7, 17)),
    ]
    result = teams(matches, [LOSS, WIN, WIN], [LOSS] * 3, members=6)
    # The fifth player has both wins but 23 of 72 boards; the sixth has neither win but exactly 24.
    assert by_winner(result, "premier-league-1") == [800, 800, 800, 800, 200, 600]


@pytest.mark.parametrize(("boards", "due"), [(24, 800), (23, 0)])
def test_without_line_ups_the_season_decides_the_match_awards_too(boards, due):
    result = with_reserve(plain_result("teams", 3, members=5, wins=[2, 1, 0]), boards=boards)
    assert by_winner(result, "premier-league-1", boards="72", boards_per_match="36") == [800] * 4 + [due]


@pytest.mark.parametrize(("boards", "due"), [(8, 1000), (7, 0)])
def test_a_club_reserve_needs_a_third(boards, due):
    result = with_reserve(plain_result("teams", 3, members=5), boards=boards)
    assert by_winner(result, "club", boards="24") == [1000] * 4 + [due]


@pytest.mark.parametrize(("boards", "due"), [(8, 8000), (7, 0)])
def test_the_third_is_of_the_last_stage_reached(boards, due):
    stages = (Stage("Heat", "qualifying", 24), Stage("Final", "final", 24))
    result = with_reserve(plain_result("teams", 3, members=5), stages, stage_boards={"Final": boards})
    assert by_winner(result, "national-local", boards="48")[-1] == due


def test_a_knocked_out_team_is_held_to_its_own_boards():
    result = with_reserve(teams([WIN, WIN], [WIN, LOSS], [LOSS], members=5), boards=16)
    assert by_winner(result, "kelvin-cup", boards="120") == [800] * 5


def test_byes_and_walk_overs_pay_nothing_but_keep_their_round():
    result = teams([WIN, WALK_OVER, WIN], [BYE, WIN, LOSS], [WIN, LOSS], [LOSS])
    assert by_team(result, "kelvin-cup") == [600, 300, 100, 0]


def test_cup_rounds_follow_their_numbers_and_not_the_order_listed():
    result = teams([replace(WALK_OVER, round=3), replace(WIN, round=1), replace(WIN, round=2)], [LOSS], [LOSS])
    assert by_team(result, "kelvin-cup")[0] == 400


def test_an_undecided_cup_pays_each_win_as_an_early_round():
    assert by_team(teams([WIN], [WIN], [LOSS], [LOSS], interim=True), "kelvin-cup") == [100, 100, 0, 0]


@pytest.mark.parametrize(
    ("margin", "due", "provisional"),
    [
        ({"victory_points": (Decimal(15), Decimal(5))}, 50, False),
        ({"victory_points": (Decimal("14.99"), Decimal("5.01")), "imps": (90, 0)}, 20, False),
        ({"imps": (50, 30)}, 50, True),
        ({"imps": (49, 30)}, 20, True),
        ({"victory_points": (Decimal(16), Decimal(14)), "imps": (33, 30)}, 20, True),
    ],
)
def test_an_egan_win_is_paid_by_its_margin(margin, due, provisional):
    result = teams([Match("win", boards=16, **margin)], [LOSS], interim=True)
    award = edition.score(result, "egan-trophy").awards[0]
    assert (award.hundredths, award.provisional) == (due, provisional)


@pytest.mark.parametrize(("field", "provisional"), [(40, False), (41, True)])
def test_a_swiss_beyond_the_top_band_is_provisional(field, provisional):
    result = plain_result("teams", field, wins=[0] * field)
    award = edition.score(result, "congress-swiss-teams", {"boards": "48", "boards_per_match": "8"}).awards[0]
    assert (award.hundredths, award.provisional) == (700, provisional)


def test_only_four_may_play_in_a_mackinnon_match():
    def cup(*line_up):
        return teams([replace(WIN, seat_boards=line_up)], [LOSS], members=5, interim=True)

    assert by_winner(cup(24, 24, 24, 0, 24), "mackinnon-cup") == [100, 100, 100, 0, 100]
    assert by_winner(cup(24, 24, 24, 12, 12), "kelvin-cup") == [100] * 5
    with pytest.raises(Refusal, match="used 5 players in one match"):
        by_winner(cup(24, 24, 24, 12, 12), "mackinnon-cup")
