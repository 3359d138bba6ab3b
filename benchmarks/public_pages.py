"""Logs, profiles and searches, each against a page of the same frame that reads almost nothing."""

import random
import statistics
from collections.abc import Sequence
from itertools import cycle

from django.core.cache import caches
from django.db.models import Count
from django.test import Client

from awards.ledger import writer
from awards.ledger.holdings import last_posting
from awards.ledger.locking import locked_register
from awards.ledger.writer import Cause, Due
from awards.logs import orders
from awards.logs.filters import Log
from awards.logs.listing import LogListing
from awards.posting.approval import post_directly
from awards.recalculation import recalculate
from benchmarks._large_register import FIRST_DAY, LAST_DAY
from benchmarks._recent_play import play_a_year
from benchmarks.closings import bare_sum
from benchmarks.report import Report, seconds
from portal.pages.public.logs import ROWS_A_PAGE
from registry.access import operator
from registry.models.places import Region
from registry.models.players import Player
from registry.models.register import Register
from rulesets.result import Entry, Result, Seat
from tournaments.models.events import Event
from tournaments.results.drafts import Draft

REPEATS = 26  # the past logs together stay within their limit of 60 a minute
YEAR = LAST_DAY.year
PAST_LOGS = {
    "the log of a year": f"/log/?since={YEAR}-01-01",
    "the log at a year's end": f"/log/?until={YEAR - 1}-12-31",
    "the same, ten years back": f"/log/?until={YEAR - 10}-12-31",
    "the log of a month": f"/log/?since={YEAR}-06-01&until={YEAR}-06-30",
    "the log of a year from April": f"/log/?since={YEAR - 2}-04-01&until={YEAR - 1}-03-31",
    "the log in mid-year, the slowest day": f"/log/?until={YEAR - 1}-06-30",
    "the log of five years from mid-year, the slowest period": f"/log/?since={YEAR - 6}-07-01&until={YEAR - 1}-06-30",
}


def run(report: Report) -> None:
    client, sizes = Client(headers={"host": "localhost"}), []

    def median_ms(paths: Sequence[str], repeats: int = REPEATS) -> float:
        turns = cycle(paths)

        def visit() -> None:
            caches["pages"].clear()  # so that it is drawn
            response = client.get(next(turns))
            assert response.status_code == 200
            sizes.append(len(response.content))

        return 1000 * seconds(visit, repeats)

    sample = random.Random(1).sample(list(Player.objects.order_by("pk").values_list("number", "name")), REPEATS)
    play_a_year(sample)
    baseline = median_ms(["/players/"])
    jobs = _jobs(sample)
    for job, paths in jobs.items():
        first = median_ms(paths, len(paths))
        report.row(job, median_ms(paths), "the empty search page", baseline, "under 50 ms", "ms")
        if job.startswith(("Front", "Log of one", "Log of the largest")):
            report.row(f"{job}, first visit", first, "the empty search page", baseline, "", "ms")
    summed = 1000 * seconds(bare_sum, repeats=3)
    for job, path in PAST_LOGS.items():
        times = []
        for _visit in range(5):
            orders._cached.cache_clear()
            caches["default"].clear()  # the rate limit
            times.append(median_ms([path], 1))
        report.row(f"First visit: {job}", statistics.median(times), "bare SUM by player and type", summed, "0.05", "ms")
    for job, path in (("The log", "/log/"), ("The log of an earlier day", jobs["Log of an earlier day"][0])):
        times = []
        for _posting in range(5):
            _post_to_one()
            times.append(median_ms([path], 1))
        after = statistics.median(times)
        report.row(f"{job}, first visit after a posting", after, "the empty search page", baseline, "under 50 ms", "ms")
    small, large = (median_ms([_post_pairs(pairs)]) for pairs in (100, 10_000))
    report.row("A result of 10,000 pairs", large, "a result of 100 pairs", small, "the same", "ms")
    report.note(f"Largest of these pages: {max(sizes) // 1000} KB, against a goal of 100 KB")


def _post_pairs(pairs: int) -> str:
    """Gives the event's address. Where the register has too few players, the lowest places have no IDs."""
    members = Player.objects.order_by("pk").values_list("name", "number")[: 2 * pairs]
    seats = [Seat(*member) for member in members]
    seats += (Seat(f"Made-up Visitor {n}") for n in range(len(seats), 2 * pairs))
    result = Result("pairs", tuple(Entry(n + 1, tuple(seats[2 * n : 2 * n + 2])) for n in range(pairs)), boards=24)
    post_directly(operator(), f"pairs-{pairs}", Draft("Made-up Pairs", LAST_DAY, "club", result))
    return f"/events/{Event.objects.get(code=f'pairs-{pairs}').pk}/"


def _post_to_one() -> None:
    cause = Cause("made-up", f"made-up:after:{last_posting()}", operator())
    with locked_register():
        recalculate(
            writer.append(cause, [Due(Player.objects.latest("pk").pk, "local", FIRST_DAY, "award", "", 1)]), cause.actor
        )


def _jobs(sample: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    last = -(-len(LogListing(Register.current(), Log())) // ROWS_A_PAGE)
    largest = Region.objects.annotate(size=Count("players")).latest("size")
    return {
        "Front page": ["/"],
        "Log, first page": ["/log/"],
        "Log, middle page": [f"/log/?page={last // 2}"],
        "Log, last page": [f"/log/?page={last}"],
        "Log, find me": [f"/log/?find={number}" for number, _name in sample],
        "Log of one point type": ["/log/?kind=local"],
        "Log of the largest region": [f"/log/?region={largest.pk}"],
        "Log of a year": [f"/log/?since={LAST_DAY.year}-01-01"],
        "Log of an earlier day": [f"/log/?until={LAST_DAY.year - 1}-12-31"],
        "Profile": [f"/players/{number}/" for number, _name in sample],
        "A player's results, by API": [f"/api/v1/players/{number}/results/" for number, _name in sample],
        "Search by name": [f"/players/?q={name}" for _number, name in sample],
        "Search by misspelt name": [f"/players/?q={name[:-3]}{name[-2:]}" for _number, name in sample],
    }
