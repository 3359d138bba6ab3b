"""Each method that a rulebook in YAML can choose, with awards worked out by hand, in hundredths."""

import datetime
import random

import pytest
from msgspec.structs import replace

from rulesets.ranks import Holding
from rulesets.refusal import Refusal
from rulesets.result import Match, Result, Stage
from tests.yaml_rulebook.writing import entry, paid, ranking, rulebook

ONE = "places: {method: number, number: 1}, lower: equal-steps"
FOUR = "top: {method: fixed, points: 12}, places: {method: number, number: 4}"
SHARE = "top: {method: fixed, points: 1}, lower: {method: ratio, ratio: 1}, places: {method: share, "
TABLES = """
award_tables:
  rows:
    title: Rows
    clause: T
    count: entries
    rows:
      - {size_from: 4, awards: [3, 1]}
      - {size_from: 8, size_to: 12, awards: [5, 3, 1]}
      - {size_from: 4, boards_from: 36, boards_to: 72, awards: [9, 4]}
  tops:
    title: Tops
    clause: T
    count: tables-rounded-up
    rows: [{size_from: 2, top: 6, places: 2}, {size_from: 5, top: 9, places: 3}]
"""
MAY, JUNE = datetime.date(2026, 5, 1), datetime.date(2026, 6, 1)


@pytest.mark.parametrize(
    ("award", "places", "expected"),
    [
        (f"top: {{method: by-size, count: entries, points: 0.1}}, {ONE}", 9, [90]),
        (f"top: {{method: by-size, count: tables-rounded-down, points: 1}}, {ONE}", 9, [400]),
        (f"top: {{method: by-size, count: tables-rounded-up, points: 1}}, {ONE}", 9, [500]),
        (f"top: {{method: by-size, count: tables-exact, points: 1, plus: 2}}, {ONE}", 9, [650]),
        (f"top: {{method: by-size, count: entries, points: 1, cap: 7}}, {ONE}", 9, [700]),
        ("top: {method: by-places, points: 3}, places: {method: number, number: 2}, lower: equal-steps", 9, [600, 300]),
        (SHARE + "share: 40%, round: nearest}", 11, [100] * 4),
        (SHARE + "share: 1/2, round: nearest}", 5, [100] * 3),
        (SHARE + "share: 1/3, round: up}", 10, [100] * 4),
        (SHARE + "share: 1/3, round: up}", 9, [100] * 3),
        (SHARE + "share: 1/2, round: down}", 9, [100] * 4),
        (SHARE + "share: 1/4, round: down, least: 2}", 5, [100] * 2),
        (SHARE + "share: 1/2, round: down, most: 3}", 20, [100] * 3),
        (f"{FOUR}, lower: equal-steps", 9, [1200, 900, 600, 300]),
        (f"{FOUR}, lower: {{method: equal-steps, step: 5}}", 9, [1200, 700, 200]),
        (f"{FOUR}, lower: {{method: equal-steps, last: 6}}", 9, [1200, 1000, 800, 600]),
        (f"{FOUR}, lower: {{method: equal-steps, last_share: 75%}}", 9, [1200, 1100, 1000, 900]),
        (f"{FOUR}, lower: {{method: ratio, ratio: 70%}}", 9, [1200, 840, 588, 412]),
        (f"{FOUR}, lower: {{method: ratio, ratio: 0.7}}, rounding: {{to: 1, way: up}}", 9, [1200, 900, 600, 500]),
        (
            f"{FOUR}, lower: {{method: ratio, ratio: 0.7}}, rounding: {{to: 1, way: up, also: steps}}",
            9,
            [1200, 900, 700, 500],
        ),
        (f"{FOUR}, lower: one-over-place", 9, [1200, 600, 400, 300]),
        (f"{FOUR}, lower: {{method: one-over-place, plus: 1}}", 9, [1200, 800, 600, 480]),
        (f"{FOUR}, lower: {{method: shares, shares: [1, 0.7, 0.5, 0.35, 0.2]}}", 9, [1200, 840, 600, 420]),
        (
            f"{FOUR}, lower: {{method: shares, shares: [1, 0.7], then: {{method: one-over-place, minus: 1}}}}",
            9,
            [1200, 840, 600, 400],
        ),
        (
            f"{FOUR}, lower: {{method: shares, shares: [1, 0.75], then: {{method: ratio, ratio: 0.5}}}}",
            9,
            [1200, 900, 450, 225],
        ),
        (f"{FOUR}, lower: one-over-place, least: 5", 9, [1200, 600, 500, 500]),
        (f"{FOUR}, lower: one-over-place, nothing_below: 4", 9, [1200, 600, 400]),
        (f"{FOUR}, lower: one-over-place, rounding: {{to: 5, way: down, also: top}}", 9, [1000, 500]),
        ("table: rows", 7, [300, 100]),
        ("table: rows", 8, [500, 300, 100]),
        ("table: rows, places: {method: number, number: 2}", 12, [500, 300]),
        ("table: rows, lower: one-over-place", 8, [500, 250, 167]),
        ("table: tops, lower: equal-steps", 8, [600, 300]),
        ("table: tops, lower: equal-steps", 9, [900, 600, 300]),
        ("points: [6, 4, 1]", [1, 1, 3, 3, 5], [500, 500, 50, 50]),
        ("points: [6, 4, 1], ties: {least: 1}", [1, 2, 3, 3, 5, 5], [600, 400, 100, 100]),
        ("points: [6, 4, 2], ties: {at_least_last_place: yes}", [1, 1, 3, 3, 5, 5], [500, 500, 200, 200]),
        (f"top: {{method: by-size, count: entries, points: 0.1, least: 1}}, {ONE}", 9, [100]),
        ("points: [6, 4, 1], ties: {method: highest}", [1, 1, 3, 4], [600, 600, 100]),
        ("points: [2.4, 0.4], rounding: {to: 1, way: up}", [1, 1], [200, 200]),
        ("points: [2.4, 2.2], rounding: {to: 0.5, way: down}", [1, 2], [200, 200]),
        ("points: [3.1, 0.6], rounding: {to: 1, way: up, also: places}", [1, 1], [300, 300]),
    ],
)
def test_awards_for_places(award, places, expected):
    edition = rulebook(award, book=TABLES)
    assert paid(edition, ranking(places)) == expected
    assert "Tie" in edition.printed_tables()[0].rows[0][1]


@pytest.mark.parametrize(("entries", "boards"), [(3, 24), (13, 24), (8, 73)])
def test_an_event_outside_the_table_is_refused(entries, boards):
    with pytest.raises(Refusal, match=f"“Rows” has no row for {entries} pairs and {boards} boards"):
        paid(rulebook("table: rows", book=TABLES), ranking(entries, boards=boards))


def test_a_table_has_other_rows_for_more_boards():
    edition = rulebook("table: rows", book=TABLES)
    assert [paid(edition, ranking(8, boards=boards))[0] for boards in (35, 36, 72)] == [500, 900, 900]


def test_a_paid_place_with_no_share_listed_is_refused():
    with pytest.raises(Refusal, match="lists no award for 3rd"):
        paid(rulebook(f"{FOUR}, lower: {{method: shares, shares: [1, 0.5]}}"), ranking(9))


def test_an_absurd_award_is_refused():
    with pytest.raises(Refusal, match="Check the scale's figures"):
        paid(rulebook("points: 999999999"), ranking(3))


def test_a_type_in_whole_points_is_rounded_to_the_nearest():
    assert paid(rulebook("type: green, points: [2.5, 1.4]"), ranking(3), point_type="green") == [300, 100]


def test_each_direction_is_a_field_and_the_original_entry_counts():
    edition = rulebook(f"top: {{method: by-size, count: entries, points: 1}}, {ONE}")
    north = (entry(place, None, None, field="NS") for place in (1, 2, 3))
    result = Result("pairs", (*north, entry(1, None, None, field="EW"), entry(2, None, None, field="EW")))
    assert paid(edition, result) == [300, 0, 0, 200]
    assert paid(edition, ranking(4), entries=30) == [3000]
    with pytest.raises(Refusal, match="cannot be divided between the two directions"):
        paid(edition, result, entries=30)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("least: 3", [1200, 600, 400, 300]),
        ("least: 3, least_times_factor: yes", [1200, 600, 600, 600]),
        ("final_cap: 8", [800, 400, 267, 200]),
    ],
)
def test_a_factor_follows_the_cap_and_comes_before_the_final_cap(more, expected):
    top = "top: {method: by-size, count: entries, points: 1, cap: 6}, places: {method: number, number: 4}"
    assert paid(rulebook(f"{top}, lower: one-over-place, {more}", scale="factor: 2"), ranking(9)) == expected


def test_a_scale_like_another_has_its_own_factor_and_type():
    big = "scales: {big: {title: Big, clause: B, forms: pairs, host: club, like: game, factor: 3, paid_in: green}}"
    edition = rulebook("points: [2, 1]", scale="factor: 2, minimums: [{entries: 3, clause: M}]", book=big)
    assert (paid(edition, ranking(3)), paid(edition, ranking(3), "big", "green")) == ([400, 200], [600, 300])
    with pytest.raises(Refusal, match="at least 3 entries, and has 2"):
        paid(edition, ranking(2), "big")


def test_factors_follow_facts():
    factors = """factors: {
        web: {label: Online, clause: F, times: 50%, when: {facts: {online: yes}}},
        long: {label: Sessions, clause: F, times: 1, per: sessions}}"""
    edition = rulebook("points: 6", scale=factors, book="facts: [{name: sessions, label: Sessions, kind: number}]")
    assert (paid(edition, ranking(3), sessions=3), paid(edition, ranking(3), sessions=3, online="y")) == ([1800], [900])
    assert {"online", "sessions"} <= edition.questions("game", "pairs").keys()
    with pytest.raises(Refusal, match="“Sessions” must be given"):
        paid(edition, ranking(3))


def test_an_event_that_no_award_is_for_is_refused():
    edition = rulebook("points: 1, when: {boards_from: 18, boards_to: 35}", "points: 2, when: {boards_from: 40}")
    assert [paid(edition, ranking(3, boards=boards)) for boards in (18, 35, 40)] == [[100], [100], [200]]
    with pytest.raises(Refusal, match="has no award for an event with 3 pairs, 36 boards"):
        paid(edition, ranking(3, boards=36))


def test_minimums_are_reported_together_and_can_be_waived():
    edition = rulebook("points: 1", scale="minimums: [{boards: 18, tables: 3, clause: M}]")
    assert paid(edition, ranking(6, boards=18)) == [100]
    with pytest.raises(Refusal, match=r"3 full tables, and has 2. \(M\)\n.*18 boards, and has 17"):
        paid(edition, ranking(5, boards=17))
    assert edition.score(ranking(5), "game", waived=["too-few-tables"]).awards[0].hundredths == 100


def by_seat(edition, *entries):
    awards = edition.score(Result("teams", entries, 24, date=MAY), "game").awards
    return [award.hundredths for award in awards if award.entry == 0]


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ("", [600] * 6 + [0]),
        ("least_share: {value: 1/3, clause: S}", [600] * 5 + [0, 0]),
        ("large_teams: divided", [400] * 6 + [0]),
        ("large_teams: by-boards", [600, 600, 425, 400, 200, 175, 0]),
    ],
)
def test_a_players_part_of_a_teams_award(scale, expected):
    assert by_seat(rulebook("points: 6", scale=scale), entry(1, 24, 24, 17, 16, 8, 7, 0)) == expected


def test_reserves_with_no_boards_given_are_asked_about():
    result = Result("teams", (entry(1, *[None] * 6),), 24)
    [warning] = rulebook("points: 6", scale="least_share: {value: 1/3, clause: S}").score(result, "game").warnings
    assert warning.code == "boards-not-given"
    with pytest.raises(Refusal, match="Give every player's boards"):
        rulebook("points: 6", scale="large_teams: by-boards").score(result, "game")


MATCHES = (Match("win", boards=8), Match("win", boards=4, half=True), Match("draw", boards=8), Match("bye", boards=8))


@pytest.mark.parametrize(
    ("award", "expected"),
    [
        ("win: 1, draw: 0.5", 200),
        ("win: 1, draw: 0, bye: 0.25", 175),
        ("win: 1, draw: 0.5, cap: 1.8", 180),
        ("win: 0.1, draw: 0.05, per_board: yes", 160),
        ("win: 1, draw: 0.5, rounding: {to: 1, way: up, also: matches}", 300),
        ("win: 3, draw: 0, when: {boards_per_match_from: 8}", 450),
    ],
)
def test_awards_for_matches(award, expected):
    assert by_seat(rulebook(f"for: matches, {award}"), entry(1, *[None] * 4, matches=MATCHES)) == [expected] * 4


def test_counts_of_wins_serve_in_the_place_of_matches():
    edition = rulebook("for: matches, win: 1, draw: 0.5")
    assert by_seat(edition, entry(1, *[None] * 4, wins=3, draws=1)) == [350] * 4
    with pytest.raises(Refusal, match="counts wins and draws together"):
        by_seat(edition, entry(1, *[None] * 4, wins_or_draws=4))
    with pytest.raises(Refusal, match="the result gives none"):
        by_seat(edition, entry(1, *[None] * 4))


def test_a_match_can_pay_only_those_who_played_it():
    edition = rulebook(
        "for: matches, win: 1, draw: 0, paid_to: those-who-played", scale="least_share: {value: 1/2, clause: S}"
    )
    matches = (Match("win", boards=8, seat_boards=(8, 8, 8, 8, 0)), Match("win", boards=8, seat_boards=(8, 8, 8, 3, 5)))
    assert by_seat(edition, entry(1, *[None] * 5, matches=matches)) == [200, 200, 200, 100, 100]
    with pytest.raises(Refusal, match="does not say who did in place 1"):
        by_seat(edition, entry(1, *[None] * 5, wins=2))


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ("least_share: {value: 1/2, clause: S}", [300, 300, 300, 0, 300]),
        ("large_teams: by-boards", [300] * 3 + [75, 225]),
    ],
)
def test_a_match_with_no_length_is_as_long_as_its_line_up_shows(scale, expected):
    edition = rulebook("for: matches, win: 1, draw: 0, paid_to: those-who-played", scale=scale)
    matches = (Match("win", seat_boards=(8, 8, 8, 2, 6)),) * 3
    assert by_seat(edition, entry(1, *[None] * 5, matches=matches)) == expected


@pytest.mark.parametrize(("together", "expected"), [("no", 200), ("yes", 100)])
def test_awards_are_rounded_apart_or_together(together, expected):
    scale = f"rounding: {{to: 1, way: up, together: {together}}}"
    edition = rulebook("points: 0.3", "for: matches, win: 0.3, draw: 0", scale=scale)
    assert by_seat(edition, entry(1, *[None] * 4, wins=1))[0] == expected


@pytest.mark.parametrize(
    ("award", "expected"),
    [
        ("boards_of: event", [240] * 5),
        ("boards_of: event, cap: 2", [200] * 5),
        ("boards_of: event, early_exit_share: 5/6", [200] * 5),
        ("boards_of: entry", [200] * 5),
        ("boards_of: player", [200, 200, 200, 150, 50]),
    ],
)
def test_awards_for_boards(award, expected):
    edition = rulebook(f"for: boards, points: 0.1, {award}")
    assert by_seat(edition, entry(1, 20, 20, 20, 15, 5), entry(2, 24, 24, 24, 24)) == expected


def test_a_league_pays_each_match_on_its_day_and_its_places_at_the_end():
    edition = rulebook(
        "type: green, points: 10", "for: matches, type: green, win: 1.4, draw: 0", scale="in_instalments: yes"
    )
    team = entry(1, *[None] * 4, matches=(Match("win", date=JUNE), Match("win", date=MAY)))

    def days(interim):
        award = edition.score(Result("teams", (team,), interim=interim), "game").awards[0]
        return [(part.date, part.hundredths) for part in award.dated_parts()]

    assert days(interim=True) == [(MAY, 100), (JUNE, 200)]
    assert days(interim=False) == [(MAY, 100), (JUNE, 1200)]


def knock_out():
    semi, final = Stage("Semi-final", "semi-final", 20), Stage("Final", "final", 20)
    return Result("teams", tuple(entry(n, *[None] * 4, stages=(semi, final)[: 2 if n < 3 else 1]) for n in range(1, 5)))


def test_an_event_in_stages_is_refused_unless_the_scale_has_a_rule():
    award = "points: [8, 6, 4, 2], when: {boards_from: 40}"
    with pytest.raises(Refusal, match=r"several stages \(Final, Semi-final\)"):
        paid(rulebook(award), knock_out())
    assert paid(rulebook(award, scale="stages: final-ranking"), knock_out()) == [800, 600, 300, 300]
    assert rulebook(award).scale("game").shapes["pairs"] == ("session",)


def test_a_qualifying_stage_or_an_interim_standing_is_not_paid_as_a_final():
    with pytest.raises(Refusal, match="no rule for a qualifying stage"):
        paid(rulebook("points: 1"), ranking(3), qualifying="yes")
    with pytest.raises(Refusal, match="not final"):
        paid(rulebook("points: 1", scale="qualifying: in-full"), replace(ranking(3), interim=True), qualifying="yes")
    assert paid(rulebook("points: 1", scale="qualifying: no-places"), ranking(3), qualifying="yes") == []
    assert paid(rulebook("points: 1", scale="qualifying: in-full"), ranking(3), qualifying="yes") == [100]


RANKS = """
conversions: {up: {type: green, every: 100, counts_as: red, whole: yes, clause: C}}
ranks:
  - {title: Master, clause: R, minimums: {total: 10}, star_every: 200, protected: yes}
  - {title: Red Master, clause: R, minimums: {total: 10, red: 2.5}}
"""


@pytest.mark.parametrize(
    ("held", "deducted", "title"),
    [
        ({"green": 900}, {}, "Unranked"),
        ({"green": 900}, {"green": 100}, "Master"),
        ({"green": 900}, {"red": 1000}, "Master"),
        ({"green": 29900}, {}, "Master *"),
        ({"green": 20000, "red": 50}, {}, "Red Master"),
    ],
)
def test_ranks_count_conversions_stars_and_protection(held, deducted, title):
    assert rulebook("points: 1", book=RANKS).rank(Holding(held, deducted)).title == title


def test_stars_can_be_listed_as_ranks():
    rows = (f"{{title: Master {'*' * n}, clause: R, minimums: {{total: {n * n + 1}}}}}" for n in range(3))
    edition = rulebook("points: 1", book=f"ranks: [{', '.join(rows)}]")
    assert [edition.rank(Holding({"red": red})).title for red in (499, 90_000)] == ["Master *", "Master **"]


def test_the_days_of_an_award_add_up_and_are_never_negative_under_any_rounding():
    rng = random.Random(3)
    for _ in range(40):
        rounding = f"to: {rng.choice(['1', '0.25'])}, way: {rng.choice(['up', 'down', 'nearest'])}"
        scale = f"rounding: {{{rounding}, together: {rng.choice(['yes', 'no'])}}}, large_teams: divided, factor: 1.5"
        edition = rulebook("points: 1.3", "for: matches, win: 0.7, draw: 1/3, cap: 2", scale=scale)
        played = [Match(rng.choice(["win", "draw", "loss"]), date=MAY.replace(day=rng.randint(1, 4))) for _ in range(6)]
        dated, undated = (
            edition.score(Result("teams", (entry(1, *[None] * 5, matches=tuple(matches)),)), "game").awards[0]
            for matches in (played, [replace(match, date=None) for match in played])
        )
        days = [part.hundredths for part in dated.dated_parts()]
        assert sum(days) == undated.hundredths
        assert all(amount >= 0 and amount % 25 == 0 for amount in days)
