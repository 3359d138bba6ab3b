"""Reading who_may.txt, and listing the routes that it must cover."""

import os
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

EVERY_PAGE = bool(os.environ.get("EVERY_PAGE"))  # the slow walks otherwise take a sample
MANAGERS = {"state", "secretariat"}
KEEPERS = MANAGERS | {"club", "district"}
SENDERS = KEEPERS | {"director", "outsider"}
MEMBERS = SENDERS | {"zone", "player", "stranger"}
GROUPS = {
    "nobody": set(),
    "managers": MANAGERS,
    "keepers": KEEPERS,
    "secretaries": KEEPERS | {"zone"},
    "senders": SENDERS,
    "officers": SENDERS | {"zone"},
    "members": MEMBERS,
    "everyone": MEMBERS | {"visitor"},
}
# The first of these who may use a page is the one who sees the most of it, or for whom it is meant.
BY_INTEREST = ("player", "director", "secretariat", "state")


class Row(NamedTuple):
    method: str
    address: str
    allowed: set[str]

    @property
    def main_user(self):
        return "visitor" if "visitor" in self.allowed else next(who for who in BY_INTEREST if who in self.allowed)


def _read():
    rows, federation = defaultdict(list), None
    for line in Path(__file__).with_name("who_may.txt").read_text().splitlines():
        if line.startswith("["):
            federation = line.strip("[]")
        elif line and not line.startswith("#"):
            method, address, *names = line.split()
            rows[federation].append(Row(method, address, set().union(*(GROUPS.get(name, {name}) for name in names))))
    return dict(rows)


TABLE = _read()


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
