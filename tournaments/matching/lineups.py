"""Recognising the same players, entries and standing in two results."""

import hashlib
from collections import Counter

import msgspec

from registry.names import folded
from rulesets.result import Entry, Result, Seat, id_key

MOST_HOMES = 60  # entries of one player or name that are compared: one for each night of the longest event


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]


def seat_key(seat: Seat) -> str:
    """Return the seat's ID key, or else a digest of its name, or '' if it has neither."""
    name = folded(seat.name or seat.online_name)
    return id_key(seat.player_id) or (name and f"?{digest(name)[:12]}")


def seat_keys(result: Result) -> set[str]:
    return {seat_key(seat) for entry in result.entries for seat in entry.seats} - {""}


def fingerprint(result: Result) -> str:
    """Return a digest that is equal for any two results in which the same players have the same places."""
    return digest(sorted((entry.field, entry.place, sorted(map(seat_key, entry.seats))) for entry in result.entries))


def boards_by_match(entry: Entry, seat: int) -> list[int | None]:
    """Return one player's boards in each of the entry's matches, or None for a match with no line-up."""
    return [match.seat_boards[seat] if match.seat_boards else None for match in entry.matches]


def counterparts(earlier: Result, later: Result) -> dict[int, int]:
    """For each entry of `later`, the entry of `earlier` with which it has most players in common."""
    homes: dict[str, list[int]] = {}
    for index, entry in enumerate(earlier.entries):
        for mark in set(_marks(entry)):
            homes.setdefault(mark, []).append(index)
    shared = Counter(
        (index, home)
        for index, entry in enumerate(later.entries)
        for mark in _marks(entry)
        for home in homes.get(mark, ())[-MOST_HOMES:]
    )
    found: dict[int, int] = {}
    taken: set[int] = set()
    for (index, home), _count in shared.most_common():
        if index not in found and home not in taken:
            found[index] = home
            taken.add(home)
    return found


def _marks(entry: Entry) -> list[str]:
    return [mark for mark in (*map(seat_key, entry.seats), folded(entry.team_name)) if mark]


def entry_name(entry: Entry) -> str:
    return entry.team_name or ", ".join(seat.name or seat.player_id or "?" for seat in entry.seats)
