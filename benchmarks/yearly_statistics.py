"""Counting the statistics, and their pages, after ten years of made-up dues and club games."""

import datetime
import random

from django.db import connection
from django.db.models import Count
from django.test import Client

from awards.models.placings import Placing
from benchmarks.report import Report, seconds
from office.statistics.counting import YEARS
from office.statistics.decline import stopped_playing
from office.statistics.storage import store_statistics
from registry.access import operator
from registry.bulk import insert_rows
from registry.models.facts import Dues
from registry.models.players import Player
from registry.models.register import Register
from tournaments.models.events import Event, Revision

PLAYERS_A_GAME, SEATS_A_PLAYER = 40, 10
PLACING = ("revision_id", "entry", "seat", "record_id", "position", "place", "entries", "form", "tied", "interim")
BLANK = ("field", "score", "score_unit", "team_name", "name", "number")


def run(report: Report) -> None:
    register = Register.current()
    _add_history(register)
    one_pass = seconds(lambda: list(Placing.objects.values("record").annotate(Count("pk"))))
    baseline = f"Grouping the {Placing.objects.count():,} seats by player"
    report.row("The daily count", seconds(lambda: store_statistics(register)), baseline, one_pass, "")
    stopped = seconds(lambda: stopped_playing(operator(), register, 6), 3)
    report.row("Members who have stopped playing", stopped, baseline, one_pass, "")
    client = Client(headers={"host": "localhost"})
    client.force_login(operator())  # so that no page comes from the visitors' cache

    def page(address: str) -> float:
        assert client.get(address).status_code == 200
        return seconds(lambda: client.get(address), 5)

    report.row("The statistics page", page("/statistics/"), "The page of clubs", page("/clubs/"), "")


def _add_history(register: Register) -> None:
    chance, today, actor = random.Random(3), register.today(), operator()
    by_club: dict[tuple[int, int], list[int]] = {}
    for pk, region, club in Player.objects.exclude(club=None).values_list("pk", "region", "club"):
        by_club.setdefault((region, club), []).append(pk)
    years = (
        (pk, today.year - back) for each in by_club.values() for pk in each for back in chance.sample(range(YEARS), 5)
    )
    dues = [(pk, datetime.date(year, 1, 1), datetime.date(year, 12, 31), "", "", today) for pk, year in years]
    insert_rows(Dues, ("player_id", "starts", "ends", "reason", "source", "recorded_at"), dues)
    hosts = chance.choices(list(by_club), k=Player.objects.count() * SEATS_A_PLAYER // PLAYERS_A_GAME)
    days = (today - datetime.timedelta(chance.randrange(365 * YEARS)) for _host in hosts)
    events = Event.objects.bulk_create(
        Event(code=f"made-up-{n}", date=day, region_id=region, club_id=club)
        for n, ((region, club), day) in enumerate(zip(hosts, days, strict=True))
    )
    revisions = Revision.objects.bulk_create(
        Revision(event=each, date=each.date, number=1, stored_result={}, author=actor, state="posted")
        for each in events
    )
    seats = (
        (
            revision.pk,
            n // 2,
            n % 2,
            pk,
            n // 2,
            n // 2 + 1,
            PLAYERS_A_GAME // 2,
            "pairs",
            False,
            False,
            *[""] * len(BLANK),
        )
        for revision, host in zip(revisions, hosts, strict=True)
        for n, pk in enumerate(chance.choices(by_club[host], k=PLAYERS_A_GAME))
    )
    insert_rows(Placing, (*PLACING, *BLANK), seats)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE tournaments_event e SET posted_id = r.id FROM tournaments_revision r "
            "WHERE r.event_id = e.id AND r.state = 'posted' AND e.posted_id IS NULL"
        )
        cursor.execute("UPDATE registry_player SET born = date '1935-01-01' + (id * 7919 % 27000)::int")
        cursor.execute("ANALYZE")
