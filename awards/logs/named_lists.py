"""Saving a named list, and working out its standings: each player's best results in the chosen tournaments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from awards.logs.filters import TOTAL, Log
from awards.logs.groups import player_groups
from awards.models.corrections import Adjustment
from awards.models.ledger import EARNED, Line
from awards.models.lists import NamedList
from registry import access, audit
from registry.bulk import among
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event


class Occasion(NamedTuple):
    """What counts as one result: a tournament, an event on its own, or points entered under one name and date."""

    key: str
    name: str


class ListResult(NamedTuple):
    name: str
    hundredths: int
    counts: bool


class ListStanding(NamedTuple):
    position: int
    player_id: int
    total: int
    results: list[ListResult]  # best first


@transaction.atomic
def save_list(actor: User, named: NamedList, tournaments: Sequence[Tournament], events: Sequence[Event]) -> NamedList:
    access.require_secretariat(actor)
    if not (tournaments or events or named.since):
        raise Refusal(_("Choose tournaments or events, or give the first day of a period."))
    if named.since and named.until and named.since > named.until:
        raise Refusal(_("The period cannot end before it begins."))
    for event in events:
        if any(event.tournament_id == tournament.pk for tournament in tournaments):
            raise Refusal(_("%s is part of a tournament that you have chosen. Choose one or the other.") % event)
    action = "Edited a named list" if named.pk else "Made a named list"
    named.save()
    named.tournaments.set(tournaments)
    named.events.set(events)
    audit.record(actor, action, named)
    return named


@transaction.atomic
def delete_list(actor: User, named: NamedList) -> None:
    access.require_secretariat(actor)
    audit.record(actor, "Deleted a named list", named, changes={"name": (named.name, None)})
    named.delete()


def list_standings(register: Register, named: NamedList) -> list[ListStanding]:
    """Return the standings, highest first, without hidden or deceased members. Equal totals share a position."""
    won: defaultdict[int, Counter[Occasion]] = defaultdict(Counter)
    for player, occasion, hundredths in _points_won(register, named):
        won[player][occasion] += hundredths
    log = Log(group=player_groups(register).get(named.group))
    members = log.members()
    listed = (Player.objects.all() if members is None else members).filter(among(list(won), "pk"))
    for left_out in log.left_out():
        listed = listed.exclude(pk__in=left_out)
    rows = []
    for player in listed.values_list("pk", flat=True):
        best_first = sorted((-amount, occasion.name) for occasion, amount in won[player].items() if amount)
        results = [
            ListResult(name, -amount, not named.best or index < named.best)
            for index, (amount, name) in enumerate(best_first)
        ]
        rows.append(ListStanding(0, player, sum(each.hundredths for each in results if each.counts), results))
    rows = sorted((row for row in rows if row.total > 0), key=lambda row: (-row.total, row.player_id))
    positions: dict[int, int] = {}
    return [row._replace(position=positions.setdefault(row.total, place)) for place, row in enumerate(rows, 1)]


def _points_won(register: Register, named: NamedList) -> Iterator[tuple[int, Occasion, int]]:
    types = register.point_types
    weights = (
        {key: kind.weight for key, kind in types.items() if kind.weight}
        if named.kind == TOTAL
        else {named.kind: Fraction(1)}
    )
    counted = Q(point_type__in=weights, kind__in=EARNED)
    counted &= Q(date__gte=named.since) if named.since else Q()
    counted &= Q(date__lte=named.until) if named.until else Q()
    tournaments, single_events = list(named.tournaments.all()), {event.pk for event in named.events.all()}
    events, entries = Event.objects.all(), Adjustment.objects.filter(counted, undone_at=None)
    if tournaments or single_events:
        events = events.filter(Q(tournament__in=tournaments) | Q(pk__in=single_events))
        entries = entries.filter(tournament__in=tournaments)

    lines = Line.objects.filter(counted, posting__revision__event__in=events)
    sums = list(lines.values_list("player", "posting__revision__event", "point_type").annotate(Sum("hundredths")))
    paid = Event.objects.filter(among({event for _player, event, *_rest in sums}, "pk")).select_related("tournament")
    occasions = {
        event.pk: Occasion(f"tournament:{event.tournament.pk}", event.tournament.name)
        if event.tournament and event.pk not in single_events
        else Occasion(event.source, event.name)
        for event in paid
    }
    for player, event, point_type, hundredths in sums:
        yield player, occasions[event], int(hundredths * weights[point_type])

    for entry in entries.select_related("tournament").annotate(holder=Coalesce("player__merged_into", "player")):
        if entry.tournament:
            occasion = Occasion(f"tournament:{entry.tournament.pk}", entry.tournament.name)
        else:
            occasion = Occasion(f"entered:{entry.date}", entry.label)
        yield entry.holder, occasion, int(entry.hundredths * weights[entry.point_type])
