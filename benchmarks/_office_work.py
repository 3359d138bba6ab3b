"""What the office does while `load` visits pages, in a process of its own as in a worker.

It prints an empty line once Django has started.
"""

import datetime
import itertools
import random
import sys
import time

from portal.commands import main
from portal.commands._register import open_register

POSTING_EVERY, PAIRS = 2, 12


def post_until_stopped() -> None:
    from benchmarks._recent_play import post_pairs
    from registry.models.players import Player

    chance, due = random.Random(8), time.monotonic()
    players = list(Player.objects.order_by("pk").values_list("number", "name")[:2_000])
    for number in itertools.count():
        post_pairs(f"evening-{number}", chance.sample(players, 2 * PAIRS), week=0)
        due += POSTING_EVERY
        time.sleep(max(0, due - time.monotonic()))


def national_report() -> None:
    from benchmarks._large_register import LAST_DAY
    from office.reports.catalogue import DECLARATION
    from office.reports.scope import ReportScope
    from registry.exports.xlsx import to_xlsx

    to_xlsx(DECLARATION.make(ReportScope(register, None, datetime.date(LAST_DAY.year, 1, 1), LAST_DAY)))


register = open_register()
print(flush=True)
{"post": post_until_stopped, "report": national_report}.get(sys.argv[1], main)()
