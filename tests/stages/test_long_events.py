"""Events that run over weeks: partners change, tables grow, and a grading falls between two nights."""

import datetime

import pytest

from awards.posting import approval
from portal.commands import post
from registry.models.facts import Grade
from tests.desk.acting import file_of, latest, points_of
from tests.made_up import DAY, make_players
from tests.stages import sending
from tests.stages.events import csv
from tests.stages.sending import approve, begin, by_command, describe, put, questions

LATER, LAST = (DAY + datetime.timedelta(days) for days in (7, 14))


def night(players, *seats, boards=24):
    """`seats` are the players' indexes, two by two, in finishing order."""
    rows = [["Place", "Name 1", "ID 1", "Name 2", "ID 2", "Boards", "Score"]]
    for place, pair in enumerate(zip(seats[::2], seats[1::2], strict=True), 1):
        names = [cell for seat in pair for cell in (players[seat].name, players[seat].number)]
        rows.append([place, *names, boards, 57 - 2 * place + seats[0]])
    return csv(rows)


def give_places(director, revision, players, *pairs):
    """These pairs come first, and the rest share the next place."""
    wanted = [{players[seat].number for seat in pair} for pair in pairs]
    entries = [{seat.player_id for seat in entry.seats} for entry in latest(revision).result.entries]
    places = {f"place{n}": 1 + (wanted.index(own) if own in wanted else len(pairs)) for n, own in enumerate(entries)}
    director.fill(f"{revision.path}stages/overall/", places)


@pytest.mark.federation("hkcba")
def test_players_who_swap_partners_earn_each_night_and_one_overall_place(director, office):
    players = make_players(12)
    revision = begin(director, night(players, *range(12)), DAY, "tier2-year-round", "sessions", "Night 1")
    put(director, revision, "Night 2", LATER, night(players, 0, 2, 1, 3, *range(4, 12), boards=26))
    put(director, revision, "Night 3", LAST, night(players, 2, 3, 0, 1, *range(4, 12), boards=28))
    assert sorted(len(entry.stages) for entry in latest(revision).result.entries) == [1, 1, 2, 2, 3, 3, 3, 3]
    assert "places-open" in questions(revision)
    give_places(director, revision, players, (0, 1), (0, 2), (4, 5))
    assert questions(revision) == {"placed-twice"}
    give_places(director, revision, players, (0, 1), (6, 7), (4, 5))
    posted = approve(director, office, revision)
    assert [points_of(player, "black") for player in players] == [780] * 12
    assert [points_of(player, "gold") for player in players[:8]] == [600, 600, 0, 0, 200, 200, 300, 300]
    assert not posted.awards.exclude(hold="").exists()


@pytest.mark.federation("hkcba")
def test_a_player_twice_on_one_night_is_still_stopped(director):
    players = make_players(12)
    revision = begin(director, night(players, *range(12)), DAY, "tier2-year-round", "sessions", "Night 1")
    put(director, revision, "Night 2", LATER, night(players, 0, 2, 1, 0, *range(4, 12)))
    assert "player-twice" in questions(revision)


def counts(squads, *wins):
    rows = [["Place", "Entry", "Name", "ID", "Boards", "Wins", "Draws"]]
    for team, squad in enumerate(squads):
        rows += [[team + 1, team + 1, player.name, player.number, 72, wins[team], 0] for player in squad]
    return csv(rows)


def dated_points(player):
    return {day: hundredths for (number, _type, day), hundredths in sending.ledger().items() if number == player.number}


@pytest.mark.federation("nibu")
@pytest.mark.parametrize("way", ["command", "new result", "whole table"])
@pytest.mark.long
def test_a_league_of_win_counts_keeps_the_dates_of_its_earlier_wins(
    way, register, director, office, tmp_path, monkeypatch
):
    monkeypatch.setattr(post, "open_register", lambda: register)
    squads, scale, match = [make_players(4) for _ in range(4)], "premier-league-1", {"boards_per_match": 24}
    early, final = counts(squads, 2, 1, 1, 0), counts(squads, 3, 2, 1, 0)
    if way == "command":
        words = ("--set", "boards_per_match=24", "--reason", "Further play")
        assert by_command(tmp_path, early, DAY, scale, "--more-to-come", *words).exit_code == 0
        assert by_command(tmp_path, final, LATER, scale, *words).exit_code == 0
        assert "Nothing was changed" in by_command(tmp_path, final, LATER, scale, *words).stderr
    else:
        first = describe(director, early, DAY, scale, "league", interim="on", **match).context["revision"]
        event = approve(director, office, first).event_id
        if way == "new result":
            revision = describe(director, final, LATER, scale, "league", **match).context["revision"]
            revision = director.post(f"{revision.path}joins/{event}/", follow=True).context["revision"]
        else:
            revision = director.fill(f"/desk/events/{event}/rescored/", file=file_of(final)).context["revision"]
            assert questions(revision) == {"stage-dates"}
            sending.press(director, revision, dates="", newest=LATER)
            sending.press(director, revision, interim="no")
            director.fill(f"{revision.path}stages/overall/")
        approve(director, office, revision)
    assert [dated_points(squad[0]) for squad in squads] == [
        {DAY: 200, LATER: 700},
        {DAY: 100, LATER: 500},
        {DAY: 100, LATER: 200},
        {},
    ]


@pytest.mark.federation("nibu")
def test_a_grading_between_two_nights_counts_for_those_who_play_on(director):
    players = make_players(13)
    for player in players:
        Grade.objects.create(player=player, grade="Novice", starts=DAY)
        Grade.objects.create(player=player, grade="Senior", starts=LATER)

    def sent(scale, **facts):
        revision = begin(director, night(players, *range(12)), DAY, scale, "sessions", "Night 1", **facts)
        put(director, revision, "Night 2", LATER, night(players, *range(10), 12, 11))
        return approval.review_of(latest(revision))

    red = sent("secondary-red")
    assert red.counted_facts == {"graded_tables": "2"}  # the pair with a player who left as a Novice is not graded
    assert "regraded" in {finding.code for finding in red.findings}
    barred = [each for each in sent("national-local", highest_grade="novice").errors if each.code == "wrong-grade"]
    assert len(barred) == 12
    assert players[10].name not in " ".join(each.message for each in barred)


@pytest.mark.federation("nibu")
def test_the_public_page_says_whether_a_grade_is_worked_out(register, client):
    ungraded, graded = make_players(2)
    Grade.objects.create(player=graded, grade="Senior", starts=DAY)
    pages = [client.get(f"/players/{player.number}/").text for player in (ungraded, graded)]
    assert ["<strong>Novice</strong>" in pages[0], "<strong>Senior</strong>" in pages[1]] == [True, True]
    assert ["Worked out, not awarded" in page for page in pages] == [True, False]


@pytest.mark.federation("hkcba")
def test_three_files_chosen_at_once_become_one_event(director, office):
    players = make_players(12)
    files = [file_of(night(players, *range(n, 12), *range(n)), f"day{n}.csv") for n in (0, 2, 4)]
    page = director.post("/desk/send/", {"shape": "sessions", "file": files}, follow=True)
    path = f"{page.request['PATH_INFO']}?shape=sessions"
    page = director.fill(director.fill(path, scale="tier2", date=DAY))
    page = director.fill(page, stage="Session 1")
    revision, spare = page.context["revision"], page.context["spare_files"]
    assert [upload.file_name for upload in spare] == ["day2.csv", "day4.csv"]
    page = director.fill(f"{revision.path}stages/1/?upload={spare[0].pk}", date=LATER)
    assert page.context["spare_files"] == spare[1:]  # both slots are full, and the third file is still pointed out
    sending.press(director, revision, add="night")
    director.fill(f"{revision.path}stages/2/?upload={spare[1].pk}", date=LAST)
    approve(director, office, revision)
    assert points_of(players[0], "black") == 720


@pytest.mark.federation("nibu")
def test_a_small_night_sent_again_on_another_date_is_not_paid_twice(director, office):
    players = make_players(12)
    second = night(players, *range(2, 12), 0, 1)
    revision = begin(director, night(players, *range(12)), DAY, "club", "sessions", "Session 1")
    put(director, revision, "Session 2", LATER, second)
    approve(director, office, revision)
    no_scores = "\n".join(row.rpartition(",")[0] for row in second.splitlines())
    other_scores = second.replace(",24,", ",24,1")
    asked = [
        questions(describe(director, text, LAST + datetime.timedelta(n), "club", "session").context["revision"])
        for n, text in enumerate((second, no_scores, other_scores))
    ]
    assert asked == [{"part-of-another"}, {"part-of-another"}, set()]
