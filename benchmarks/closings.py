"""Closing a year for every player, and correcting a result that lies under ten closed years."""

import datetime
import itertools
from functools import partial

from django.db import connection

from awards.approval import post_directly
from awards.closings.committing import close_year
from awards.models.ledger import Line
from awards.models.standings import Standing
from benchmarks.report import Report, rolled_back, seconds
from registry.access import operator
from registry.models.register import Register
from rulesets.result import Entry, Result, Seat
from tournaments.drafts import Draft

YEARS = range(2016, 2026)
PAIRS = 50


def bare_sum() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT player_id, point_type, SUM(hundredths) FROM awards_line GROUP BY 1, 2")
        cursor.fetchall()


def run(report: Report) -> None:
    actor, baseline = operator(), seconds(bare_sum, repeats=3)
    against = ("bare SUM by player and type", baseline, "60 s, 500 MB and 3 times")
    with rolled_back():
        report.row("Close: current points and Rating Points", seconds(lambda: close_year(actor, 2019)), *against)

    # Ten years of depreciation need the newer rulebook to be older than it is.
    Register.objects.update(edition_starts={"bfi-2020": "2015-01-01"})
    times = [seconds(partial(close_year, actor, year)) for year in YEARS]
    report.row(f"Close: depreciation for {YEARS[0]}, the first of ten", times[0], *against)
    report.row(f"Close: depreciation for {YEARS[-1]}, the last", times[-1], *against)
    deducted = Line.objects.filter(kind=Line.Kind.DEDUCTION, date__year=YEARS[-1]).count()
    report.note(f"The last close deducted from {deducted} players")

    leaders = list(Standing.objects.order_by("-log_key").values_list("player__name", "player__number")[: 2 * PAIRS])
    orders = itertools.cycle([leaders, leaders[::-1]])

    def post(code: str, year: int) -> None:
        seats = [Seat(*naming) for naming in next(orders)]
        entries = tuple(Entry(n + 1, tuple(seats[2 * n : 2 * n + 2])) for n in range(PAIRS))
        draft = Draft(
            "Made-up Pairs", datetime.date(year, 1, 2), "all-india", Result("pairs", entries), {"boards": "60"}
        )
        post_directly(actor, code, draft, "The places were upside down")

    corrections = []
    for code, year in (("open", YEARS[-1] + 1), ("deep", YEARS[0] - 1)):
        post(code, year)
        corrections.append(seconds(partial(post, code, year), repeats=3))
    job = f"Correct a result of the {2 * PAIRS} leading players, under ten closed years"
    report.row(job, corrections[1], "the same in an open year", corrections[0], "2 s")
