"""Reading from the ledger what players hold: now, on an earlier day, or as it was published then."""

import datetime
from collections import defaultdict
from collections.abc import Collection

from django.db.models import Max, Q, QuerySet, Sum

from awards.models.ledger import Line, Posting
from registry.dated import deaths
from registry.models.records import Honour
from registry.models.register import Register
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank

NOTHING = Holding({})


def lines(as_of: datetime.date | None = None, published: int | None = None) -> QuerySet[Line]:
    """`as_of` is what we now know about that day. `published` cuts off after that posting: what we knew then."""
    found = Line.objects.all() if as_of is None else Line.objects.filter(date__lte=as_of)
    return found if published is None else found.filter(posting_id__lte=published)


def last_posting(moment: datetime.datetime | None = None) -> int:
    """The cut-off for what had been published at that moment, or by now."""
    postings = Posting.objects.filter(recorded_at__lte=moment) if moment else Posting.objects.all()
    return postings.aggregate(last=Max("pk"))["last"] or 0


def holdings(
    players: Collection[int] | None = None, as_of: datetime.date | None = None, published: int | None = None
) -> dict[int, Holding]:
    """Of these players (at most a batch of them) or of all. One with no lines or honours is left out."""
    whose = Q() if players is None else Q(player__in=players)
    points: defaultdict[int, dict[str, int]] = defaultdict(dict)
    deducted: defaultdict[int, dict[str, int]] = defaultdict(dict)
    honours: defaultdict[int, set[str]] = defaultdict(set)
    sums = lines(as_of, published).filter(whose).values_list("player", "point_type").order_by()
    deductions = Sum("hundredths", filter=Q(kind=Line.Kind.DEDUCTION))
    for player, point_type, net, cut in sums.annotate(net=Sum("hundredths"), cut=deductions):
        points[player][point_type] = net
        if cut:
            deducted[player][point_type] = -cut
    won = Honour.objects.filter(whose, date__lte=as_of or datetime.date.max)
    for player, kind in won.values_list("player", "kind"):
        honours[player].add(kind)
    return {
        player: Holding(points.get(player, {}), deducted.get(player, {}), frozenset(honours.get(player, ())))
        for player in points.keys() | honours.keys()
    }


def ranking_edition(register: Register, day: datetime.date, died: datetime.date | None) -> Edition:
    """A player's last rank is final: a rulebook that came after their death does not apply."""
    return register.edition_for_ranks(min(day, died or day))


def ranks_on(register: Register, players: Collection[int], day: datetime.date) -> dict[int, Rank]:
    held, died = holdings(players, day), deaths(players)
    return {pk: ranking_edition(register, day, died.get(pk)).rank(held.get(pk, NOTHING)) for pk in players}
