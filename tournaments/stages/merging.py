"""Merging the entries of two results, or two entries of one, so that each pair or team stands once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _
from msgspec.structs import replace

from registry.names import folded
from rulesets.refusal import Refusal
from rulesets.result import Entry, Match, Result, Seat
from tournaments.matching.lineups import counterparts, entry_name, seat_key, seat_keys
from tournaments.stages import places, plans
from tournaments.stages.matches import with_matches

FACTS_OF_ONE_STAGE = ("boards", "boards_per_match", "rounds", "format", "entries", "qualifying")


def joined(result: Result, part: Result) -> Result:
    """Merge two results, combining the entries that are in both. They must not share a stage."""
    result, part = with_ids_from(result, part), with_ids_from(part, result)
    homes = _without_new_partnerships(result, part, counterparts(result, part))
    result, labels = relabelled(result, own_labels(result)), own_labels(result)
    free = (str(number) for number in count(1) if str(number) not in labels)
    part = relabelled(part, [labels[homes[i]] if i in homes else next(free) for i in range(len(part.entries))])
    order = [slot.name for slot in plans.slots_of(replace(result, entries=result.entries + part.entries))]
    entries = list(result.entries)
    for index, entry in enumerate(part.entries):
        if index in homes:
            entries[homes[index]] = _one_entry(entries[homes[index]], entry, order)
        else:
            entries.append(entry)
    facts = {name: value for name, value in result.facts.items() if name not in FACTS_OF_ONE_STAGE}
    return replace(result, entries=tuple(entries), boards=None, facts=part.facts | facts, date=None)


def _without_new_partnerships(result: Result, part: Result, homes: Mapping[int, int]) -> dict[int, int]:
    """Players who change partners between nights make new pairs. A substitute is one who has no pair of their own."""
    kinds = {stage.kind for entry in (*result.entries, *part.entries) for stage in entry.stages}
    if result.form != "pairs" or kinds != {"night"}:
        return dict(homes)
    before, now = seat_keys(result), seat_keys(part)

    def is_same_pair(entry: Entry, home: Entry) -> bool:
        ours, theirs = ({seat_key(seat) for seat in each.seats} for each in (entry, home))
        return len(ours & theirs) > 1 or not ((ours - theirs) & before or (theirs - ours) & now)

    return {index: home for index, home in homes.items() if is_same_pair(part.entries[index], result.entries[home])}


def with_entries_merged(result: Result, keep: int, other: int) -> Result:
    """Merge two entries that are the same pair or team, written differently in two stages' files."""
    first, second = result.entries[keep], result.entries[other]
    if keep == other or {stage.name for stage in first.stages} & {stage.name for stage in second.stages}:
        said = {"one": entry_name(first), "other": entry_name(second)}
        raise Refusal(_("%(one)s and %(other)s played in the same stage, so they are not one entry.") % said)
    result = relabelled(result, [first.label if entry is second else entry.label for entry in result.entries])
    entries = list(result.entries)
    entries[keep] = _one_entry(entries[keep], entries[other], [slot.name for slot in plans.slots_of(result)])
    del entries[other]
    return places.with_places_worked_out(replace(result, entries=tuple(entries)))


def _one_entry(entry: Entry, other: Entry, order: list[str]) -> Entry:
    """Combine one entry's records from two results.

    A player who is in only one gets no boards in the other's stages.
    """
    waiting = list(enumerate(other.seats))
    seats: list[Seat] = []
    seats_there: list[int | None] = []
    for seat in entry.seats:
        found = next((each for each in waiting if seat_key(each[1]) == seat_key(seat)), None)
        waiting = [each for each in waiting if each is not found]
        there = found[1].stage_boards if found else {stage.name: 0 for stage in other.stages}
        absent = seat.absent_for_walk_over + (found[1].absent_for_walk_over if found else ())
        seats.append(replace(seat, boards=None, stage_boards=seat.stage_boards | there, absent_for_walk_over=absent))
        seats_there.append(found[0] if found else None)
    missed = {stage.name: 0 for stage in entry.stages}
    seats += [replace(seat, stage_boards=missed | seat.stage_boards) for _index, seat in waiting]
    seats_there += [index for index, _seat in waiting]
    seats_here = [*range(len(entry.seats)), *[None] * len(waiting)]
    matches = [reseated(match, entry, seats_here) for match in entry.matches]
    matches += [reseated(match, other, seats_there) for match in other.matches]
    stages = sorted((*entry.stages, *other.stages), key=lambda stage: order.index(stage.name))
    entry = replace(entry, seats=tuple(seats), stages=tuple(stages), boards=None)
    entry = replace(entry, team_name=entry.team_name or other.team_name)
    return with_matches(entry, _numbered(matches, order)) if matches else entry


def reseated(match: Match, entry: Entry, seats: Sequence[int | None]) -> Match:
    """The match's line-up for a new list of seats. Each is its old index, or None for a player who was not there."""
    played = match.seat_boards or (None in seats and match.boards and (match.boards,) * len(entry.seats))
    if not played:
        return match
    return replace(match, seat_boards=tuple(0 if seat is None else played[seat] for seat in seats))


def _numbered(matches: list[Match], order: list[str]) -> list[Match]:
    """Renumber the rounds across stages, since each file counts from 1. A three-way match's halves share a round."""
    matches = sorted(matches, key=lambda match: order.index(match.stage) if match.stage else -1)
    rounds: dict[tuple[str, int], int] = {}
    return [
        replace(match, round=rounds.setdefault((match.stage, match.round or -index), len(rounds) + 1))
        for index, match in enumerate(matches, 1)
    ]


def own_labels(result: Result) -> list[str]:
    labels = [entry.label for entry in result.entries]
    return labels if all(labels) and len({*labels}) == len(labels) else [str(n + 1) for n in range(len(labels))]


def relabelled(result: Result, labels: Sequence[str]) -> Result:
    """Give the entries new numbers, and update the opponents in their matches to match."""
    new = {entry.label: label for entry, label in zip(result.entries, labels, strict=True) if entry.label}
    entries = (
        replace(e, label=label, matches=tuple(replace(m, opponent=new.get(m.opponent, m.opponent)) for m in e.matches))
        for e, label in zip(result.entries, labels, strict=True)
    )
    return replace(result, entries=tuple(entries))


def with_ids_from(result: Result, other: Result) -> Result:
    """Fill in missing IDs from another stage, for names that are unique in both."""

    def unique(source: Result) -> dict[str, Seat]:
        seats = [(folded(seat.name), seat) for entry in source.entries for seat in entry.seats if seat.name]
        uses = Counter(name for name, _seat in seats)
        return {name: seat for name, seat in seats if uses[name] == 1}

    here, there = unique(result), unique(other)

    def numbered(seat: Seat) -> Seat:
        name = folded(seat.name)
        known = not seat.player_id and name in here and name in there
        return replace(seat, player_id=there[name].player_id) if known else seat

    return replace(result, entries=tuple(replace(e, seats=tuple(map(numbered, e.seats))) for e in result.entries))
