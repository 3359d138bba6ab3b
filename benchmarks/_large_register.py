"""A register of made-up players, with a hundred lines each on average and most of them held by a few."""

import datetime
import random
from typing import Any

from django.db import connection

from awards.models.ledger import Line, Posting
from awards.verification import rebuild
from portal.demo.names import made_up_name
from registry.access import operator
from registry.bulk import insert_rows
from registry.models.places import Club, Region
from registry.models.players import Player
from registry.models.register import Register

FIRST_DAY, LAST_DAY = datetime.date(2010, 1, 1), datetime.date(2025, 12, 31)
RECORDED = f"{LAST_DAY} 00:00:00"
LINES_A_PLAYER, LINES_A_POSTING, PLAYERS_A_CLUB = 100, 20, 100

# Squaring a uniform number gives the busiest hundredth of the players a tenth of all lines.
FILL_LEDGER = """
    INSERT INTO awards_line (posting_id, player_id, date, hundredths, point_type, kind, label)
    SELECT %(posting)s + n / %(each)s, %(player)s + floor(power(random(), 2) * %(players)s),
           %(first)s + (n::bigint * %(days)s / %(lines)s)::int,
           CASE WHEN n / %(each)s %% 5 = 0 THEN 100 + floor(random() * 1500) ELSE 10 + floor(random() * 300) END,
           CASE WHEN n / %(each)s %% 5 = 0 THEN %(major)s ELSE %(minor)s END, 'award', ''
    FROM generate_series(0, %(lines)s - 1) AS n
"""


def fill(register: Register, count: int) -> None:
    players = _enrol(count)
    lines, actor = count * LINES_A_PLAYER, operator().pk
    postings = (
        (f"made-up:{n}", f"made-up:{n}", actor, "", "", "{}", RECORDED) for n in range(lines // LINES_A_POSTING)
    )
    insert_rows(Posting, ("key", "source", "actor_id", "reason", "edition", "readings", "recorded_at"), postings)
    major, minor = [key for key, kind in register.edition.book.point_types.items() if kind.weight][:2]
    shape = {"posting": Posting.objects.earliest("pk").pk, "each": LINES_A_POSTING, "lines": lines}
    spread = {"player": players[0], "players": count, "first": FIRST_DAY, "days": (LAST_DAY - FIRST_DAY).days}
    write_lines = _lines_on_sqlite if connection.vendor == "sqlite" else _lines_on_postgresql
    with connection.schema_editor() as editor:
        for index in Line._meta.indexes:
            editor.remove_index(Line, index)
        write_lines(shape | spread | {"major": major, "minor": minor})
        for index in Line._meta.indexes:
            editor.add_index(Line, index)
    _analyse()
    rebuild()
    _analyse()


def _analyse() -> None:
    if connection.vendor == "postgresql":  # as autovacuum would; nothing does this for a register on SQLite
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _lines_on_postgresql(shape: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(0.5)")
        cursor.execute("SET maintenance_work_mem = '512MB'")
        cursor.execute("SET session_replication_role = replica")  # the keys are right by construction
        cursor.execute(FILL_LEDGER, shape)
        cursor.execute("RESET session_replication_role")


def _lines_on_sqlite(shape: dict[str, Any]) -> None:
    """Lines like those of `FILL_LEDGER`. SQLite's own random numbers take no seed."""
    chance = random.Random(1)

    def line(n: int) -> tuple[object, ...]:
        posting, player = n // shape["each"], int(chance.random() ** 2 * shape["players"])
        day = shape["first"] + datetime.timedelta(days=n * shape["days"] // shape["lines"])
        point_type, least, most = (shape["minor"], 10, 310) if posting % 5 else (shape["major"], 100, 1600)
        return shape["posting"] + posting, shape["player"] + player, str(day), chance.randrange(least, most), point_type

    columns = ("posting_id", "player_id", "date", "hundredths", "point_type", "kind", "label")
    insert_rows(Line, columns, ((*line(n), "award", "") for n in range(shape["lines"])))


def _enrol(count: int) -> list[int]:
    chance = random.Random(1)
    regions = list(Region.objects.order_by("pk"))
    weights = [1 / rank for rank in range(1, len(regions) + 1)]
    hosts = chance.choices(regions, weights, k=max(1, count // PLAYERS_A_CLUB))
    clubs = Club.objects.bulk_create(Club(name=f"Made-up Club {n}", region=host) for n, host in enumerate(hosts, 1))
    players = (
        Player(number=f"{club.region.code}{n:06}", name=made_up_name(chance, "India")[0], region=club.region, club=club)
        for n, club in enumerate(chance.choices(clubs, k=count), 1)
    )
    return [player.pk for player in Player.objects.bulk_create(players, batch_size=2_000)]
