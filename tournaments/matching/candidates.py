"""Suggests the members who might be meant where an ID is missing or doubtful. None is chosen automatically."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, islice
from string import digits

from django.db.models import Case, When, Window
from django.db.models.functions import RowNumber
from rapidfuzz import fuzz, process

from registry.models.places import Club, Region
from registry.models.players import Player
from registry.names import folded, is_initial
from registry.players.clubs import belongs_to
from registry.players.roster import live_records
from rulesets.result import Seat, id_key
from tournaments.matching.members import Position, SeatMatches
from tournaments.matching.names import Agreement, agreement, sorted_words

MOST_OFFERED = 3
MOST_SEATS, MOST_MISTYPED_IDS, LARGEST_CLUB = 2000, 40, 2000
CLOSE_SPELLING = 70
Offers = Iterable[tuple[Position, Player]]


def candidates_for(
    members: SeatMatches, doubtful: Iterable[Position], region: Region | None = None, club: Club | None = None
) -> dict[Position, list[Player]]:
    """Suggest namesakes, holders of a similar ID and the host's members for each seat, in three queries in all."""
    seats = {position: members[position].seat for position in islice(doubtful, MOST_SEATS)}
    seated = {member.player.pk for position, member in members.items() if member.player and position not in seats}
    found: defaultdict[Position, list[Player]] = defaultdict(list)
    for position, player in (*_near_ids(seats), *_namesakes(seats, region, club), *_clubmates(seats, club)):
        offered = found[position]
        if player.pk not in seated and player not in (*offered, members[position].player):
            offered.append(player)
    return {position: players[:MOST_OFFERED] for position, players in found.items() if players}


def _near_ids(seats: Mapping[Position, Seat]) -> Offers:
    numbered = ((position, seat) for position, seat in seats.items() if seat.player_id and seat.name)
    mistyped = {position: _mistypings(id_key(seat.player_id)) for position, seat in islice(numbered, MOST_MISTYPED_IDS)}
    players = live_records().filter(key__in=set().union(*mistyped.values()))
    for player in players.select_related("region"):
        for position, keys in mistyped.items():
            if player.key in keys and agreement(seats[position].name, player.name) is Agreement.SAME:
                yield position, player


def _mistypings(key: str) -> set[str]:
    """Return every variant of the key with one digit changed or dropped, or two neighbours swapped."""
    spots = [index for index, character in enumerate(key) if character in digits][-8:]
    changed = {key[:i] + digit + key[i + 1 :] for i in spots for digit in (*digits, "")}
    return changed | {key[:i] + key[i : i + 2][::-1] + key[i + 2 :] for i in spots}


def _namesakes(seats: Mapping[Position, Seat], region: Region | None, club: Club | None) -> Offers:
    spellings = defaultdict(list)
    for position, seat in seats.items():
        words = folded(seat.name).split()
        for order in {" ".join(words), " ".join(words[1:] + words[:1]), " ".join(words[-1:] + words[:-1])} - {""}:
            spellings[order].append(position)
    hosts = (When(club=(club and club.pk) or 0, then=0), When(region=(region and region.pk) or 0, then=1))
    nearest_first = Window(RowNumber(), partition_by="search_name", order_by=[Case(*hosts, default=2), "pk"])
    players = live_records().filter(search_name__in=spellings).annotate(nearness=nearest_first)
    for player in players.filter(nearness__lte=2 * MOST_OFFERED).select_related("region").order_by("nearness"):
        yield from ((position, player) for position in spellings[player.search_name])


def _clubmates(seats: Mapping[Position, Seat], club: Club | None) -> Offers:
    members = ClubMembers(club)
    return ((position, player) for position, seat in seats.items() for player in members.fitting(seat.name))


class ClubMembers:
    """A club's members, those from other home clubs too, read once and searched by name."""

    def __init__(self, club: Club | None) -> None:
        self.club = club
        self._fitting: dict[str, list[Player]] = {}

    @cached_property
    def players(self) -> list[Player]:
        if self.club is None:
            return []
        own = live_records().filter(belongs_to(self.club))
        return list(own.select_related("region").order_by("pk")[:LARGEST_CLUB])

    @cached_property
    def _names(self) -> list[str]:
        return [sorted_words(player.name) for player in self.players]

    @cached_property
    def _by_word(self) -> dict[str, list[Player]]:
        found = defaultdict(list)
        for player, name in zip(self.players, self._names, strict=True):
            for word in name.split():
                if not is_initial(word):
                    found[word].append(player)
        return found

    def resembling(self, name: str) -> list[Player]:
        """Return the members with a similar spelling, closest first, then those who share a word of the name."""
        words = sorted_words(name)
        close = process.extract(words, self._names, scorer=fuzz.QRatio, score_cutoff=CLOSE_SPELLING, limit=None)
        sharing = sorted((self._by_word.get(word, []) for word in words.split()), key=len)
        return list(dict.fromkeys([*(self.players[index] for _name, _score, index in close), *chain(*sharing)]))

    def fitting(self, name: str) -> list[Player]:
        """Return the members whose name this could be, allowing for word order, initials and a typing slip."""
        if name not in self._fitting:
            self._fitting[name] = [p for p in self.resembling(name) if agreement(name, p.name) is Agreement.SAME]
        return self._fitting[name]
