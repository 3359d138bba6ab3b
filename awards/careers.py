"""A player's career, read from the ledger: how the total grew, the years, the best results and the partners."""

import datetime
from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Case, Count, F, Max, QuerySet, Sum, When

from awards.models.ledger import Line
from awards.models.results import Award
from awards.models.standings import RankChange
from registry.models.players import Player
from rulesets.edition import Edition
from tournaments.models.events import Event, Revision


class Year(NamedTuple):
    year: int
    earned: Counter[str]  # by point type
    brought_in: int  # this and the rest are weighed totals
    deducted: int
    closing: int


class Career(NamedTuple):
    totals: dict[datetime.date, int]  # at the end of each day on which points moved, in order
    years: list[Year]  # latest first


class Best(NamedTuple):
    date: datetime.date
    event: Event | None
    label: str  # of an imported award, which has no event
    place: int | None
    total: int


class Partner(NamedTuple):
    player: Player
    events: int
    last_played: datetime.date


def career_of(edition: Edition, player: Player) -> Career:
    moves = player.lines.values_list("date", "kind", "point_type").annotate(net=Sum("hundredths")).exclude(net=0)
    totals: dict[datetime.date, int] = {}
    by_year: defaultdict[int, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    closing, total = {}, 0
    for day, kind, point_type, net in moves.order_by("date"):
        total += edition.total({point_type: net})
        totals[day] = closing[day.year] = total
        by_year[day.year][Line.Kind.AWARD if kind == Line.Kind.ADJUSTMENT else kind][point_type] += net
    years = [
        Year(
            year,
            kinds[Line.Kind.AWARD],
            edition.total(kinds[Line.Kind.OPENING]),
            -edition.total(kinds[Line.Kind.DEDUCTION]),
            closing[year],
        )
        for year, kinds in by_year.items()
    ]
    return Career(totals, years[::-1])


def rank_changes(player: Player) -> QuerySet[RankChange]:
    return player.rank_changes.filter(voided_at=None)


def recent_promotions(players: QuerySet[Player]) -> QuerySet[RankChange]:
    promotions = RankChange.objects.filter(kind=RankChange.Kind.PROMOTION, voided_at=None, player__in=players)
    return promotions.select_related("player").order_by("-date", "-level", "id")


def best_results(edition: Edition, player: Player, limit: int = 5) -> list[Best]:
    """Net of corrections, by what each added to the total."""
    weights = (When(point_type=key, then=kind.weight) for key, kind in edition.book.point_types.items())
    won = player.lines.filter(kind=Line.Kind.AWARD).values_list("date", "posting__revision__event", "label")
    sums = won.annotate(
        total=Sum(F("hundredths") * Case(*weights, default=0), output_field=Line._meta.get_field("hundredths"))
    )
    best = list(sums.filter(total__gt=0).order_by("-total", "-date")[:limit])
    events = Event.objects.filter(pk__in=[event for _day, event, _label, _total in best if event]).in_bulk()
    awards = player.awards.filter(revision__in=[event.posted_id for event in events.values()])
    places = dict(awards.values_list("revision__event", "place"))
    return [Best(day, events.get(event), label, places.get(event), total) for day, event, label, total in best]


def regular_partners(player: Player, among: QuerySet[Player], limit: int = 5) -> list[Partner]:
    """Partners and team-mates, by the number of events played together."""
    beside = Award.objects.filter(
        revision__state=Revision.State.POSTED, revision__awards__player=player, revision__awards__entry=F("entry")
    )
    counted = (
        beside.filter(player__in=among.exclude(pk=player.pk))
        .values_list("player")
        .annotate(events=Count("revision", distinct=True), last=Max("revision__date"))
    )
    rows = list(counted.order_by("-events", "-last", "player_id")[:limit])
    partners = Player.objects.in_bulk([pk for pk, _events, _last in rows])
    return [Partner(partners[pk], events, last) for pk, events, last in rows]
