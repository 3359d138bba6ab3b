"""Applies what a club remembers to the seats of a result. It only reads: `results.remembering` writes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from registry.models.places import Club
from registry.models.players import Player
from registry.names import folded
from registry.players.lookup import players_by_number
from rulesets.result import Result, Seat, id_key
from tournaments.matching.candidates import ClubMembers
from tournaments.matching.members import Position, name_agreements, seats_of, with_online_ids, with_seats
from tournaments.matching.names import Agreement, agreement, sorted_words
from tournaments.matching.spellings import Kind, Spelling, name_and_id_of, number_of, spelling_of
from tournaments.models.clubs import Alias


@dataclass(frozen=True)
class Recollection:
    """What a club knows of one seat that the file does not identify."""

    seat: Seat  # as the file had it
    spelling: Spelling
    holder: Player | None = None  # the owner of the file's ID, where the name does not match
    alias: Alias | None = None  # the alias that identifies this seat, if one does
    doubted: tuple[Alias, ...] = ()  # aliases that match, but are not conclusive
    shared: bool = False  # the spelling can mean two people, so each seat is asked about by itself

    @property
    def remembered_seat(self) -> Seat:
        if self.alias is None:
            return self.seat
        number = self.alias.player.number if self.alias.player else ""
        return msgspec.structs.replace(
            self.seat, player_id=number, remembered_id=number, id_in_file=self.seat.player_id
        )


def is_from_memory(seat: Seat) -> bool:
    return seat.remembered_id == seat.player_id


def is_known_guest(seat: Seat) -> bool:
    return is_from_memory(seat) and not seat.player_id


def is_overruled(seat: Seat) -> bool:
    """Whether the sender has changed or cleared a remembered ID. Aliases are not applied to such a seat again."""
    return seat.remembered_id is not None and not is_from_memory(seat)


def as_in_file(seat: Seat) -> Seat:
    if not is_from_memory(seat):
        return seat
    return msgspec.structs.replace(seat, player_id=seat.id_in_file, remembered_id=None, id_in_file="")


def current_aliases(club: Club | None) -> Iterable[Alias]:
    if club is None:
        return ()
    aliases = club.aliases.filter(ended_at=None).select_related("player__merged_into__region", "player__region")
    return aliases.prefetch_related("passed_over")


class ClubMemory:
    """Reads the club's aliases and members once, for any number of results. With no club it remembers nothing."""

    def __init__(self, club: Club | None) -> None:
        self.club = club
        self.members = ClubMembers(club)

    @cached_property
    def aliases(self) -> dict[str, Alias]:
        return {alias.key: alias for alias in current_aliases(self.club)}

    def apply(self, result: Result) -> Result:
        """The result with the IDs that the club remembers now."""
        seats = seats_of(result)
        if not self.aliases and not any(map(is_from_memory, seats.values())):
            return with_online_ids(result)
        found = self.recollect(result)
        changed = {at: found[at].remembered_seat if at in found else as_in_file(seat) for at, seat in seats.items()}
        return with_online_ids(with_seats(result, changed))

    def recollect(self, result: Result) -> dict[Position, Recollection]:
        """Look up the club's aliases for each seat with no ID, an unknown one, or one that does not match its name."""
        written = with_online_ids(with_seats(result, {at: as_in_file(seat) for at, seat in seats_of(result).items()}))
        seats = seats_of(written)
        players = players_by_number(seat.player_id for seat in seats.values())
        holders = {at: players[key] for at, seat in seats.items() if (key := id_key(seat.player_id)) in players}
        agreements = name_agreements({at: (seats[at], holder) for at, holder in holders.items()})
        found = {}
        for at, seat in seats.items():
            if agreements.get(at) is Agreement.SAME:
                continue
            spelling = spelling_of(seat)
            if spelling is None or is_overruled(seat):
                found[at] = Recollection(seat, spelling or Spelling(Kind.NAME), holders.get(at), shared=True)
            elif at in holders:
                found[at] = self._with_doubtful_id(seat, holders[at])
            else:
                found[at] = self._without_id(seat, spelling)
        return _without_doubles(found, [holder for at, holder in holders.items() if at not in found])

    def _with_doubtful_id(self, seat: Seat, holder: Player) -> Recollection:
        """Look up a seat whose name and ID disagree.

        An alias for the name alone counts only if it leads to the ID's holder.
        """
        spelling = name_and_id_of(seat)
        by_name = self.aliases.get(Spelling(Kind.NAME, seat.name).key)
        alias = self.aliases.get(spelling.key) or (by_name if by_name and by_name.member == holder else None)
        doubted = (by_name,) if by_name and not alias else ()
        return Recollection(seat, spelling, holder, alias, doubted)

    def _without_id(self, seat: Seat, spelling: Spelling) -> Recollection:
        alias, number = self.aliases.get(spelling.key), number_of(seat)
        by_number = self.aliases.get(number.key) if number and number != spelling else None
        remembered = tuple(each for each in (alias, by_number) if each)
        unsettled = Recollection(seat, spelling, doubted=remembered)
        if self.is_shared(spelling, remembered[0] if remembered else None):
            return replace(unsettled, shared=True)
        if alias:
            newcomers = set(self.members_fitting(spelling)) - {alias.member, *alias.passed_over.all()}
            return unsettled if newcomers else Recollection(seat, spelling, alias=alias)
        if by_number and by_number.member and self.members_fitting(spelling) == [by_number.member]:
            return Recollection(seat, spelling, alias=by_number)
        return unsettled

    def members_fitting(self, spelling: Spelling) -> list[Player]:
        return self.members.fitting(spelling.name) if spelling.kind == Kind.NAME else []

    def is_shared(self, spelling: Spelling, alias: Alias | None) -> bool:
        """Whether a spelling can mean two people: namesakes fit it, or its alias passes over that very name."""
        if spelling.kind != Kind.NAME:
            return False
        fitting = {*self.members.fitting(spelling.name)}
        if alias and alias.member and agreement(spelling.name, alias.member.name) is Agreement.SAME:
            fitting.add(alias.member)
        if max(Counter(sorted_words(player.name) for player in fitting).values(), default=0) > 1:
            return True
        exact = [player for player in fitting if player.search_name == folded(spelling.name)]
        if not alias or alias.key != spelling.key:
            return False
        return any(player != alias.member and player in alias.passed_over.all() for player in exact)


def _without_doubles(found: Mapping[Position, Recollection], seated: Iterable[Player]) -> dict[Position, Recollection]:
    """Mark as ambiguous any spelling or member that appears in two seats of the result."""
    spellings = Counter(each.spelling.key for each in found.values())
    members = Counter([*seated, *(each.alias.member for each in found.values() if each.alias)])

    def checked(each: Recollection) -> Recollection:
        if each.alias and each.alias.member is None:  # several seats may be written "Guest"
            return each
        if spellings[each.spelling.key] == 1 and not (each.alias and members[each.alias.member] > 1):
            return each
        return replace(each, alias=None, doubted=(each.alias,) if each.alias else each.doubted, shared=True)

    return {at: checked(each) for at, each in found.items()}


def with_remembered_ids(result: Result, club: Club | None) -> Result:
    return ClubMemory(club).apply(result)
