"""What players hold: now, on an earlier day, or as it was published then."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from django.db.models import BigIntegerField, Max, Q, QuerySet, Sum
from django.db.models.functions import Cast

from awards.ledger.past_sums import held_parts
from awards.ledger.timelines import Timelines
from awards.models.ledger import DEDUCTION, Line, Posting
from awards.models.standings import Balance, KeptRank
from registry.bulk import among
from registry.models.facts import Honour
from registry.models.register import Register
from registry.players.facts import deaths
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank

NOTHING = Holding({})
Sums = Iterable[tuple[int, str, int, int]]  # a player, a point type, the balance, and what year ends have taken
Won = list[tuple[int, str, datetime.date]]  # a player, an honour and its day


def lines(as_of: datetime.date | None = None, published: int | None = None) -> QuerySet[Line]:
    """Return the lines dated up to `as_of`. `published` is a posting's ID, and leaves out every later posting."""
    found = Line.objects.all() if as_of is None else Line.objects.filter(date__lte=as_of)
    return found if published is None else found.filter(posting_id__lte=published)


def lines_after(posting: int) -> QuerySet[Line]:
    """The postings are listed, because with a plain `>` SQLite reads the whole ledger to spare itself a sort."""
    return Line.objects.filter(posting__in=Posting.objects.filter(pk__gt=posting))


def last_posting(moment: datetime.datetime | None = None) -> int:
    """Return the ID of the last posting made by that moment, or by now. It is 0 if there is none."""
    postings = Posting.objects.filter(recorded_at__lte=moment) if moment else Posting.objects.all()
    return postings.aggregate(last=Max("pk"))["last"] or 0


def holdings(
    players: Collection[int] | None = None, as_of: datetime.date | None = None, published: int | None = None
) -> dict[int, Holding]:
    """Return the holdings of these players, or of all. One who holds nothing may be left out."""
    if as_of is None and published is None:
        return _as_holdings(_stored(players), _honours(_won(players), None))
    parts, theirs = held_parts(as_of or datetime.date.max, published), among(players)
    first, *rest = (
        _summed(rows.filter(theirs), sign)
        if rows.model is Line
        else rows.filter(theirs).values_list("player", "point_type", "held", "deducted")
        for rows, _column, sign in parts
    )
    # One statement, so that a posting made meanwhile is in all of its parts or in none.
    return _as_holdings(first.union(*rest, all=True), _honours(_won(players), as_of))


def ranking_edition(register: Register, day: datetime.date, died: datetime.date | None) -> Edition:
    """Return the edition that ranks a player on a day. A rulebook that came into force after their death never does."""
    return register.edition_for_ranks(min(day, died or day))


def ranks_on(register: Register, players: Collection[int], day: datetime.date) -> dict[int, Rank]:
    held, died = holdings(players, day), deaths(players)
    return {pk: ranking_edition(register, day, died.get(pk)).rank(held.get(pk, NOTHING)) for pk in players}


class PlayerHoldings:
    """A batch of players with what they hold now, read once for their year ends, totals and ranks."""

    def __init__(self, players: Collection[int], sums: Sums) -> None:
        self.players, self.died, self.won = players, deaths(players), _won(players)
        self.held = _as_holdings(sums, self.honours_on(None))

    @classmethod
    def from_ledger(cls, players: Collection[int]) -> "PlayerHoldings":
        return cls(players, _summed(Line.objects.filter(among(players))))

    @classmethod
    def from_timelines(cls, players: Collection[int], timelines: Timelines) -> "PlayerHoldings":
        """The same as `from_ledger`, for a caller who has read all their lines."""
        runs = ((player, run, run.running[-1]) for player, own in timelines.items() for run in own)
        return cls(players, ((pk, run.point_type, net, -net if run.kind == DEDUCTION else 0) for pk, run, net in runs))

    @classmethod
    def as_stored(cls, players: Collection[int]) -> "PlayerHoldings":
        """Read the stored balances. This is far quicker, but out of date between a posting and its `recalculate`."""
        return cls(players, _stored(players))

    def narrowed_to(self, players: Collection[int]) -> "PlayerHoldings":
        some = copy(self)
        some.players, some.held = players, {player: self.held[player] for player in players if player in self.held}
        return some

    def held_on(self, day: datetime.date) -> dict[int, Holding]:
        """From the ledger, so it is right before the balances are stored."""
        return _as_holdings(_summed(lines(day).filter(among(self.players))), self.honours_on(day))

    def read_honours_again(self) -> None:
        self.won = _won(self.players)
        honours = self.honours_on(None)
        for player, held in self.held.items():
            self.held[player] = Holding(held.points, held.deducted, honours.get(player, NOTHING.honours))

    def honours_on(self, day: datetime.date | None) -> dict[int, frozenset[str]]:
        return _honours(self.won, day)


def after_deducting(held: Holding, point_type: str, amount: int) -> Holding:
    points = {**held.points, point_type: held.points.get(point_type, 0) - amount}
    return Holding(points, {**held.deducted, point_type: held.deducted.get(point_type, 0) + amount}, held.honours)


def _stored(players: Collection[int] | None) -> QuerySet[Balance, Any]:
    return Balance.objects.filter(among(players)).values_list("player", "point_type", "hundredths", "deducted")


def _summed(counted: QuerySet[Line], sign: int = 1) -> QuerySet[Line, Any]:
    net, cut = Sum("hundredths"), Sum("hundredths", filter=Q(kind=Line.Kind.DEDUCTION), default=0)
    whole = BigIntegerField()  # PostgreSQL's sums are decimals, and a union would leave them so
    return counted.values_list("player", "point_type").annotate(
        net=Cast(net * sign, whole), cut=Cast(cut * -sign, whole)
    )


def _won(players: Collection[int] | None) -> Won:
    honours = Honour.objects.filter(among(players)).values_list("player", "kind", "date").order_by()
    return list(honours.union(KeptRank.objects.filter(among(players)).values_list("player", "mark", "date"), all=True))


def _honours(won: Won, day: datetime.date | None) -> dict[int, frozenset[str]]:
    honours: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    for player, kind, date in won:
        if day is None or date <= day:
            honours[player] |= {kind}
    return dict(honours)


def _as_holdings(sums: Sums, honours: dict[int, frozenset[str]]) -> dict[int, Holding]:
    points: defaultdict[int, dict[str, int]] = defaultdict(dict, {player: {} for player in honours})
    deducted: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for player, point_type, net, cut in sums:
        held = points[player]
        held[point_type] = held.get(point_type, 0) + net
        if cut:
            deducted[player][point_type] = deducted[player].get(point_type, 0) + cut
    return {
        player: Holding(held, deducted.get(player, NOTHING.deducted), honours.get(player, NOTHING.honours))
        for player, held in points.items()
    }
