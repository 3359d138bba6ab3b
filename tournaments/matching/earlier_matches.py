"""Carrying the members whom a director matched in one file over to the file that replaces it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.result import Result, Seat, id_key
from tournaments.matching.comparison import Lineup, name_key, pair_entries
from tournaments.matching.members import Position, seats_of, with_seats

NameAndId = tuple[str, str]  # a seat's name and ID, as a file has them


def with_earlier_matches(new: Result, earlier: Result, as_sent: Result | None) -> Result:
    """Copy the IDs matched in `earlier` to a new file's result.

    `as_sent` is the old file as read, if it still can be.
    """
    if as_sent:
        new = _given_ids(new, dict(_corrected_again(new, earlier, as_sent)))
    return _given_ids(new, dict(_named_again(new, earlier)))


def _given_ids(result: Result, matches: dict[Position, Seat]) -> Result:
    """Apply the matches, except one that would put the same ID in two seats."""
    seats = seats_of(result)
    uses = Counter(id_key(seat.player_id) for seat in (seats | matches).values())
    changed = {
        at: replace(seats[at], name=match.name, player_id=match.player_id)
        for at, match in matches.items()
        if not match.player_id or uses[id_key(match.player_id)] == 1
    }
    return with_seats(result, changed)


def _spelling(seat: Seat) -> NameAndId:
    return name_key(seat.name or seat.online_name), id_key(seat.player_id)


def _corrected_again(new: Result, earlier: Result, as_sent: Result) -> Iterator[tuple[Position, Seat]]:
    """Yield the earlier correction for each seat written as in the last file. Namesakes are told apart by partner."""
    became = _what_each_became(as_sent, earlier)
    sent_names = Counter(_spelling(seat)[0] for seat in seats_of(as_sent).values())
    keys, old_keys = _distinct_spellings(new), _distinct_spellings(as_sent)
    corrections = {}
    for at, seat in seats_of(as_sent).items():
        if at in old_keys and (now := became.get(at)) and _spelling(now) != _spelling(seat):
            # An edit that swapped in another listed player corrected a place. The new file may do that itself.
            name = _spelling(now)[0]
            if name == _spelling(seat)[0] or not sent_names[name]:
                corrections[old_keys[at]] = now
    return ((at, corrections[key]) for at, key in keys.items() if key in corrections)


def _distinct_spellings(result: Result) -> dict[Position, tuple[NameAndId, ...]]:
    """Return a unique key for each seat, using partners where need be. Seats that are still alike are left out."""
    own = {at: _spelling(seat) for at, seat in seats_of(result).items()}
    uses = Counter(own.values())
    keys = {
        at: (key,) if uses[key] == 1 else (key, *sorted(map(_spelling, result.entries[at[0]].seats)))
        for at, key in own.items()
        if any(key)
    }
    times = Counter(keys.values())
    return {at: key for at, key in keys.items() if times[key] == 1}


def _what_each_became(as_sent: Result, earlier: Result) -> dict[Position, Seat]:
    """Map each seat of the old file to that seat after editing, by row.

    Rows that gained or lost a seat are left out.
    """

    def by_row(result: Result) -> dict[object, list[Position]]:
        rows = defaultdict(list)
        for at, seat in seats_of(result).items():
            entry = result.entries[at[0]]
            rows[entry.section, entry.field, entry.label, seat.row].append(at)
        return {key: ats for key, ats in rows.items() if len({entry for entry, _seat in ats}) == 1}

    now, seats = by_row(earlier), seats_of(earlier)
    rows = ((ats, now.get(key, [])) for key, ats in by_row(as_sent).items())
    return {
        old: seats[new] for olds, news in rows if len(olds) == len(news) for old, new in zip(olds, news, strict=True)
    }


def _named_again(new: Result, earlier: Result) -> Iterator[tuple[Position, Seat]]:
    """Yield, for each seat with no ID, the earlier seat with the same name in the same entry."""
    for pairing in pair_entries(Lineup(earlier, {}), Lineup(new, {})):
        for index, seat in enumerate(new.entries[pairing.later].seats):
            name = name_key(seat.name)
            same = [old for old in earlier.entries[pairing.earlier].seats if name and name_key(old.name) == name]
            if not seat.player_id and len(same) == 1 and same[0].player_id:
                yield (pairing.later, index), same[0]
