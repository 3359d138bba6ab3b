"""A league or a cup gives the same ledger, however and whenever it is sent."""

import datetime
import os
from random import Random
from typing import NamedTuple

import pytest
from django.db import transaction

from portal.commands import post
from registry.models.register import TableVersion
from tests.made_up import DAY, make_players
from tests.stages import sending
from tests.stages.events import csv
from tests.stages.sending import approve, by_api, by_command, describe, press, questions
from tournaments.models.events import Revision

BOARDS = 24


class Game(NamedTuple):
    round: int
    winner: int
    loser: int
    imps: int  # the winners'; the losers have 10


def day_of(number):
    return DAY + datetime.timedelta(days=20 * number)


def make_games(random, shape):
    """Three rounds, and the places in which they leave the teams."""
    games, left = [], list(range(4 if shape == "league" else 8))
    for number in range(3):
        pairings = zip(left[::2], left[1::2], strict=True)
        if shape == "league":
            pairings = [(0, number + 1), [team for team in left[1:] if team != number + 1]]
        played = [Game(number, *random.sample(list(sides), 2), 20 + len(games) + n) for n, sides in enumerate(pairings)]
        games += played
        left = left if shape == "league" else [game.winner for game in played]
    wins = [sum(game.winner == team for game in games) for team in range(4 if shape == "league" else 8)]
    return games, [1 + sum(other > own for other in wins) for own in wins]


def table(squads, games, places, rounds, *, dated):
    rows = [["Place", "Entry", "Name", "ID", *(f"Match {n + 1}" for n in range(rounds))]]
    rows[0] += [f"Match {n + 1} date" for n in range(rounds * dated)]
    for team, squad in enumerate(squads):
        cells = [""] * rounds
        for game in (game for game in games if game.round < rounds and team in (game.winner, game.loser)):
            won = f"W {game.imps}-10 {BOARDS} boards v {game.loser + 1}"
            cells[game.round] = won if team == game.winner else f"L 10-{game.imps} {BOARDS} boards v {game.winner + 1}"
        days = [cell and day_of(n) for n, cell in enumerate(cells)] * dated
        rows += [[places[team], team + 1, player.name, player.number, *cells, *days] for player in squad]
    return csv(rows)


# Made-up SABF schedules, in hundredths: the places, and a match bonus for a margin of 1 IMP and of 13.
SCHEDULES = {
    "schedule-b": [{"Teams from": "3", "Teams to": "8", "Boards from": "0", "Awards": "400 200", "Per": "team"}],
    "schedule-c": [
        {"Boards from": "6", "IMPs from": "1", "Award": "40", "Per": "team"},
        {"Boards from": "6", "IMPs from": "13", "Award": "80", "Per": "team"},
    ],
}
KINDS = [
    ("nibu", "premier-league-1", "league"),
    ("nibu", "kelvin-cup", "cup"),
    ("hkcba", "tier2", "league"),
    ("sabf", "club", "league"),
    ("bfi", "club", "league"),
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENTS", "1"))))
@pytest.mark.parametrize(
    ("scale", "shape"),
    [pytest.param(*kind[1:], marks=pytest.mark.federation(kind[0]), id="-".join(kind)) for kind in KINDS],
)
@pytest.mark.long
def test_every_way_gives_the_same_ledger(scale, shape, seed, register, director, office, club, tmp_path, monkeypatch):
    monkeypatch.setattr(post, "open_register", lambda: register)
    games, places = make_games(Random(seed), shape)
    squads, edition = [make_players(4) for _ in places], register.edition_on(DAY)
    in_instalments = edition.scale(scale).in_instalments
    length = {} if in_instalments else {"boards": str(3 * BOARDS)}
    for name, rows in SCHEDULES.items() if edition.key == "sabf" else ():
        TableVersion.objects.create(
            edition="sabf", name=name, rows=rows, label="Made up", starts=DAY, actor=office.user
        )

    def after(rounds, dated=False):
        return table(squads, games, places, rounds, dated=dated)

    def draft(text, day, **more):
        return describe(director, text, day, scale, shape, **length, **more).context["revision"]

    def one_sheet():
        approve(director, office, draft(after(3, dated=True), day_of(2)))

    def dated_at_the_desk():
        revision = draft(after(3), day_of(0))
        press(director, revision, dates="", **{f"round{n + 1}": day_of(n) for n in range(3)})
        approve(director, office, revision)

    def typed():
        revision = draft(after(0), day_of(0), interim="on" * in_instalments)
        for game in games:
            match = {"date": day_of(game.round), "boards": BOARDS, "home_imps": game.imps, "away_imps": 10}
            director.fill(f"{revision.path}matches/new/?home={game.winner}&away={game.loser}", match)
        if in_instalments:
            press(director, revision, interim="no")
        if shape == "league":
            assert questions(revision) == {"places-open"}
            director.fill(f"{revision.path}stages/overall/")
        approve(director, office, revision)

    def as_new_results():
        event = approve(director, office, draft(after(1), day_of(0), interim="on")).event_id
        for number in (1, 2):
            revision = draft(after(number + 1), day_of(number), interim="on" * (number < 2))
            assert "part-of-another" in questions(revision)
            approve(director, office, director.post(f"{revision.path}joins/{event}/", follow=True).context["revision"])

    def api():
        said = {}
        for number in range(3):
            reply = by_api(director, club, after(number + 1), day_of(number), scale, more_to_come=number < 2, **said)
            said = {"event": approve(director, office, Revision.objects.get(pk=reply.json()["id"])).event_id}

    def command():
        for number in range(3):
            words = ["--reason", "Further play", *["--more-to-come"] * (number < 2)]
            assert by_command(tmp_path, after(number + 1), day_of(number), scale, *words).exit_code == 0

    def whole_by_api():
        reply = by_api(director, club, after(3, dated=True), day_of(2), scale, shape=shape, facts=length)
        approve(director, office, Revision.objects.get(pk=reply.json()["id"]))

    def whole_by_command():
        words = ("--shape", shape, "--set", f"boards={3 * BOARDS}")
        assert by_command(tmp_path, after(3, dated=True), day_of(2), scale, *words).exit_code == 0

    ledgers = {}
    others = (as_new_results, api, command) if in_instalments else (whole_by_api, whole_by_command)
    for send in (one_sheet, dated_at_the_desk, typed, *others):
        with transaction.atomic():
            send()
            ledgers[send.__name__] = sending.ledger()
            transaction.set_rollback(True)
    paid_on = range(3) if in_instalments or edition.key == "sabf" else (2,)  # the others pay nothing by the match
    assert {day for _player, _type, day in ledgers["one_sheet"]} == {day_of(n) for n in paid_on}
    for game in (game for game in games if edition.key == "sabf" and game.round < 2):
        bonus = ledgers["one_sheet"][squads[game.winner][0].number, "blue", day_of(game.round)]
        assert bonus == (80 if game.imps - 10 >= 13 else 40) // 4
    for way, ledger in ledgers.items():
        assert ledger == ledgers["one_sheet"], way
