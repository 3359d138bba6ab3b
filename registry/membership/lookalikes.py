"""Finds existing players who may be the same person as an applicant, for an officer to judge."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet, prefetch_related_objects

from registry.models.applications import Application
from registry.models.players import Person, Player
from registry.names import folded, likeness
from registry.players.search import find_players

CLOSE_NAME = 0.8
TELLING = ("born", "email", "mobile")
MOST = 6


@dataclass(frozen=True)
class Lookalike:
    player: Player
    shared: tuple[str, ...]  # those of `TELLING` that agree
    likely: bool


def resemblance(first: str, second: str) -> float:
    """Score how alike two names are, from 0 to 1. A middle name that one lacks makes little difference."""
    first, second = folded(first), folded(second)
    return max(likeness(first, second), likeness(second, first)) if first and second else 0


def lookalikes(application: Application, among: QuerySet[Player]) -> list[Lookalike]:
    """Return possible matches, the likely first. A shared email or phone is not enough, since couples share them."""
    among = among.exclude(pk=application.player_id or 0)
    given = {field: value for field in TELLING if (value := getattr(application, field))}
    sharing = among.filter(Q(pk__in=[]) | Q(**given, _connector=Q.OR)).select_related("region", "club")
    candidates = list(dict.fromkeys([*find_players(application.name, among, MOST), *sharing]))
    prefetch_related_objects(candidates, "former_names")
    found = []
    for player in candidates:
        alike = max(resemblance(application.name, known.name) for known in (player, *player.former_names.all()))
        shared, likely = _compare(application, player, alike)
        if alike or ("born" in shared and len(shared) > 1):
            found.append(Lookalike(player, shared, likely))
    return sorted(found, key=lambda each: (not each.likely, -len(each.shared)))[:MOST]


def second_applications(application: Application, among: Iterable[Application]) -> list[Application]:
    """Return the other applications that are likely to be from the same person."""
    others = (other for other in among if other.pk != application.pk)
    alike = ((other, resemblance(application.name, other.name)) for other in others)
    return [other for other, score in alike if score and _compare(application, other, score)[1]]


def _compare(application: Application, other: Person, alike: float) -> tuple[tuple[str, ...], bool]:
    """Return the details that agree, and whether the two are likely to be one person."""
    shared = tuple(
        field for field in TELLING if (value := getattr(application, field)) and getattr(other, field) == value
    )
    told_apart = bool(other.born and application.born) and not shared
    return shared, "born" in shared or (alike >= CLOSE_NAME and not told_apart)
