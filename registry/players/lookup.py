"""Finds the player who has an ID today, however the ID was typed."""

from collections.abc import Iterable

from registry.bulk import batches
from registry.models.players import FormerNumber, Player
from rulesets.result import id_key


def records_by_number(numbers: Iterable[str]) -> dict[str, Player]:
    """Return the records that have or had these IDs, by `id_key`. A merged record is returned as it is."""
    found: dict[str, Player] = {}
    players = Player.objects.select_related("region", "club")
    for keys in batches({key for number in numbers if (key := id_key(number)) and "\0" not in key}):
        found |= {player.key: player for player in players.filter(key__in=keys)}
        if unknown := [key for key in keys if key not in found]:
            former = dict(FormerNumber.objects.filter(key__in=unknown).values_list("key", "player"))
            holders = players.in_bulk(former.values())
            found |= {key: holders[pk] for key, pk in former.items()}
    return found


def players_by_number(numbers: Iterable[str]) -> dict[str, Player]:
    """Return the players with these IDs, by `id_key`. A former or merged ID leads to the present record."""
    found, players = records_by_number(numbers), Player.objects.select_related("region", "club")
    while merged := {key: player.merged_into_id for key, player in found.items() if player.merged_into_id}:
        survivors = players.in_bulk(merged.values())
        found |= {key: survivors[pk] for key, pk in merged.items()}
    return found


def player_by_number(number: str) -> Player | None:
    return players_by_number([number]).get(id_key(number))
