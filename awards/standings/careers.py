"""A player's career, read from the ledger: how the total grew, the years, the best results and the partners."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Count, F, Max, QuerySet, Sum, When
from django.db.models.functions import Coalesce

from awards.models.ledger import Line
from awards.models.standings import RankChange
from awards.standings.player_results import posted_placings
from awards.standings.statements import DailyNet
from registry.models.players import Player
from rulesets.edition import Edition
from rulesets.ranks import Holding, NextRank
from tournaments.models.events import Revision


class CareerYear(NamedTuple):
    year: int
    earned: Counter[str]  # by point type
    brought_in: int  # this and the next two are totals, with each point type at its weight
    deducted: int
    closing: int


class Career(NamedTuple):
    totals: dict[datetime.date, int]  # at the end of each day on which points moved, in order
    years: list[CareerYear]  # latest first


class BestResult(NamedTuple):
    date: datetime.date
    event: int | None  # an imported award has none
    total: int
    name: str
    place: int | None


class Need(NamedTuple):
    """One minimum of the next rank."""

    point_type: str  # or `total`
    held: int
    minimum: int
    short: int


class Partner(NamedTuple):
    player: Player
    events: int
    last_played: datetime.date


def career_of(edition: Edition, moves: Iterable[DailyNet]) -> Career:
    totals: dict[datetime.date, int] = {}
    by_year: defaultdict[int, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    closing, held = {}, Counter[str]()
    for day, kind, point_type, net in moves:
        held[point_type] += net
        totals[day] = closing[day.year] = edition.total(held)
        by_year[day.year][Line.Kind.AWARD if kind == Line.Kind.ADJUSTMENT else kind][point_type] += net
    years = [
        CareerYear(
            year,
            kinds[Line.Kind.AWARD],
            edition.total(kinds[Line.Kind.OPENING]),
            -edition.total(kinds[Line.Kind.DEDUCTION]),
            closing[year],
        )
        for year, kinds in by_year.items()
    ]
    return Career(totals, years[::-1])


def needs_for(edition: Edition, holding: Holding, next_rank: NextRank | None) -> list[Need]:
    if next_rank is None:
        return []
    held = edition.rank_figures(holding)
    return [
        Need(key, held.get(key, 0), minimum, next_rank.shortfall.get(key, 0))
        for key, minimum in next_rank.minimums.items()
        if minimum
    ]


def rank_changes(player: Player) -> QuerySet[RankChange]:
    return player.rank_changes.filter(voided_at=None)


def recent_promotions(players: QuerySet[Player]) -> QuerySet[RankChange]:
    promotions = RankChange.objects.filter(kind=RankChange.Kind.PROMOTION, voided_at=None, player__in=players)
    shown = promotions.select_related("player").only("title", "date", "player__name", "player__number")
    return shown.order_by("-date", "-level", "id")


def best_results(edition: Edition, player: Player, limit: int = 5) -> list[BestResult]:
    """Return the results that added most to the player's total, net of corrections."""
    weights = (When(point_type=key, then=weight) for key, weight in edition.whole_weights.items())
    # Group an event's lines as one result, even if they have several dates. Group imported awards by day and label.
    awarded = player.lines.filter(kind=Line.Kind.AWARD).annotate(day=Coalesce("posting__revision__event__date", "date"))
    won = awarded.values_list("day", "posting__revision__event", "label")
    sums = won.annotate(
        total=Sum(F("hundredths") * Case(*weights, default=0), output_field=Line._meta.get_field("hundredths"))
    )
    best = list(sums.filter(total__gt=0).order_by("-total", "-day")[:limit])
    events = [event for _day, event, _label, _total in best if event]
    named = {}
    if events:
        posted = posted_placings(player).filter(revision__event__in=events).order_by("-place")
        named = {event: rest for event, *rest in posted.values_list("revision__event", "revision__name", "place")}
    return [
        BestResult(day, event, total // edition.weight_divisor, *named.get(event, (label, None)))
        for day, event, label, total in best
    ]


def regular_partners(player: Player, among: QuerySet[Player], limit: int = 5) -> list[Partner]:
    """Partners and team-mates, by the number of events played together."""
    beside = among.exclude(pk=player.pk).filter(
        awards__revision__state=Revision.State.POSTED,
        awards__revision__awards__player=player,
        awards__revision__awards__entry=F("awards__entry"),
    )
    counted = beside.only("name", "number").annotate(
        events=Count("awards__revision", distinct=True), last=Max("awards__date")
    )
    return [Partner(each, each.events, each.last) for each in counted.order_by("-events", "-last", "pk")[:limit]]
