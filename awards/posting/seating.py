"""Finds the player in each seat of a result: the holder of the seat's ID, unless a ruling has moved the award."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from awards.models.results import Award, Ruling
from registry.models.players import FormerNumber, Player
from rulesets.result import Result
from tournaments.matching.lineups import seat_key
from tournaments.matching.members import seats_of

Position = tuple[int, int]


class MovedSeat(NamedTuple):
    ruling: Ruling
    player: Player


def records_in(result: Result, earlier: Sequence[Award]) -> tuple[dict[Position, Player], dict[Position, Ruling]]:
    """Return each seat's player record (before any merge), and the rulings that override the result's own IDs."""
    keys = _seat_keys(result)
    ids = {position: seat_key(seat) for position, seat in seats_of(result).items()}
    named = {player.key: player for player in Player.objects.filter(key__in=ids.values())}
    if unknown := set(ids.values()) - named.keys():
        named |= {old.key: old.player for old in FormerNumber.objects.filter(key__in=unknown).select_related("player")}
    records = {position: named[key] for position, key in ids.items() if key in named}

    moves = _moves_in(earlier)
    moved = {position: moves[key] for position, key in keys.items() if key in moves}
    moved = {position: move for position, move in moved.items() if move.player != records.get(position)}
    # Drop a ruling whose player the result itself now names. Dropping one can make another redundant.
    while True:
        seated = {person_of(record) for position, record in records.items() if position not in moved}
        standing = {position: move for position, move in moved.items() if person_of(move.player) not in seated}
        if standing == moved:
            break
        moved = standing
    records |= {position: move.player for position, move in moved.items()}
    return records, {position: move.ruling for position, move in moved.items()}


def _moves_in(earlier: Sequence[Award]) -> dict[str, MovedSeat]:
    """Return the rulings that moved a seat in the last revision that had awards, by seat key."""
    keys = _seat_keys(earlier[-1].revision.result) if earlier else {}
    return {
        keys[award.position]: MovedSeat(award.ruling, player)
        for award in earlier
        if award.revision_id == earlier[-1].revision_id
        and award.ruling
        and (player := award.ruling.assigned)
        and player.pk == award.record_id
    }


def person_of(record: Player) -> int:
    return record.merged_into_id or record.pk


def _seat_keys(result: Result) -> dict[Position, str]:
    """Return a key that identifies each seat across revisions: its ID, or else its name.

    The keys of namesakes, and of a player who changed partners, include their partners.
    """
    entries = [[seat_key(seat) for seat in entry.seats] for entry in result.entries]
    count = Counter(key for keys in entries for key in keys)
    seen: Counter[str] = Counter()
    found = {}
    for entry, keys in enumerate(entries):
        for seat, key in enumerate(keys):
            if count[key] > 1:
                key = f"{key} {sorted(keys)}"
                seen[key] += 1
                key = f"{key} {seen[key]}"
            found[entry, seat] = key
    return found
