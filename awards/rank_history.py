"""Replaying the ledger to find the day on which each rank was gained or lost."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from awards.holdings import NOTHING, holdings, ranking_edition
from awards.ledger import Touched
from awards.models.ledger import Line
from awards.models.standings import RankChange
from registry.batches import batches
from registry.dated import deaths
from registry.models.records import Honour
from registry.models.register import Register
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank

Kind = RankChange.Kind
OPENING, DEDUCTION, HONOUR = Line.Kind.OPENING.value, Line.Kind.DEDUCTION.value, "honour"
AWARD = Line.Kind.AWARD.value
Movement = tuple[str, str, int]  # a line's kind, point type and hundredths; or HONOUR and its key
PLAYERS_AT_ONCE = 1_000


class Change(NamedTuple):
    player_id: int
    date: datetime.date
    title: str
    level: int
    edition: str
    kind: str


@dataclass
class Rewritten:
    added: list[RankChange] = field(default_factory=list)
    voided: list[RankChange] = field(default_factory=list)


def rewrite(register: Register, touched: Touched) -> Rewritten:
    """Void the rows that no longer hold, and add those that now do."""
    rewritten = Rewritten()
    for batch in batches(sorted(touched, key=touched.__getitem__), PLAYERS_AT_ONCE):
        since = touched[batch[0]]
        due = dict.fromkeys(replay(register, batch, since))
        there = {Change(*(getattr(row, name) for name in Change._fields)): row for row in derived_rows(batch, since)}
        voided = [row for change, row in there.items() if change not in due]
        RankChange.objects.filter(pk__in=[row.pk for row in voided]).update(voided_at=timezone.now())
        rewritten.voided += voided
        rewritten.added += RankChange.objects.bulk_create(RankChange(**c._asdict()) for c in due if c not in there)
    return rewritten


def derived_rows(players: Collection[int], since: datetime.date = datetime.date.min) -> QuerySet[RankChange]:
    return RankChange.objects.filter(player__in=players, date__gte=since, voided_at=None).exclude(kind=Kind.RECORDED)


def replay(register: Register, players: Collection[int], since: datetime.date = datetime.date.min) -> Iterator[Change]:
    """Every change of rank from that day on, judged at the end of each day."""
    eve = max(since, datetime.date(1, 1, 2)) - datetime.timedelta(days=1)
    before, died = holdings(players, eve), deaths(players)
    days: defaultdict[int, defaultdict[datetime.date, list[Movement]]] = defaultdict(lambda: defaultdict(list))
    lines = Line.objects.filter(player__in=players, date__gte=since)
    for player, day, kind, point_type, hundredths in lines.values_list(
        "player", "date", "kind", "point_type", "hundredths"
    ):
        days[player][day].append((kind, point_type, hundredths))
    for player, day, key in Honour.objects.filter(player__in=players, date__gte=since).values_list(
        "player", "date", "kind"
    ):
        days[player][day].append((HONOUR, key, 0))
    today = register.today()
    new_books: dict[datetime.date, list[Movement]] = {
        day: [] for day in register.starts.values() if since <= day <= today
    }
    for player in players:
        yield from _walk(register, player, eve, before.get(player, NOTHING), new_books | days[player], died.get(player))


def _walk(
    register: Register,
    player: int,
    eve: datetime.date,
    opening: Holding,
    days: dict[datetime.date, list[Movement]],
    died: datetime.date | None,
) -> Iterator[Change]:
    points, deducted, honours = dict(opening.points), dict(opening.deducted), opening.honours
    edition = ranking_edition(register, eve, died)
    rank = edition.rank(opening)
    gains: list[tuple[datetime.date, Holding]] = []  # a run of days that only added awards, not yet judged
    new_books = set(register.starts.values())
    for day in sorted(days):
        if day not in new_books and all(kind == AWARD and hundredths >= 0 for kind, _key, hundredths in days[day]):
            for _kind, key, hundredths in days[day]:
                points[key] = points.get(key, 0) + hundredths
            gains.append((day, Holding(points.copy(), deducted, honours)))
            continue
        rank = yield from _promotions(player, edition, rank, gains)
        gains = []
        previous_edition, edition = edition, ranking_edition(register, day, died)
        carried = edition is not previous_edition
        if carried and not any(points.values()):
            rank, carried = edition.rank(NOTHING), False
        for kind, key, hundredths in days[day]:
            if kind == HONOUR:
                honours |= {key}
                continue
            points[key] = points.get(key, 0) + hundredths
            if kind == DEDUCTION:
                deducted[key] = deducted.get(key, 0) - hundredths
            carried |= kind == OPENING
        previous, rank = rank, edition.rank(Holding(points, deducted, honours))
        if rank.title != previous.title:
            rose = (rank.level, rank.stars) > (previous.level, previous.stars)
            how = Kind.CARRIED if carried else Kind.PROMOTION if rose else Kind.FALL
            yield Change(player, day, rank.title, rank.level, edition.key, how.value)
    yield from _promotions(player, edition, rank, gains)


def _promotions(
    player: int, edition: Edition, rank: Rank, gains: list[tuple[datetime.date, Holding]]
) -> Generator[Change, None, Rank]:
    """More points never lower a rank, so each promotion in a run of gains is found by bisection."""
    at, last = 0, edition.rank(gains[-1][1]) if gains else rank
    while (title := rank.title) != last.title:
        at = bisect_left(gains, True, at, key=lambda gain: edition.rank(gain[1]).title != title)
        day, holding = gains[at]
        rank = edition.rank(holding)
        yield Change(player, day, rank.title, rank.level, edition.key, Kind.PROMOTION.value)
    return rank
