"""What every close needs to know of some players, or of all, read once however many closes are then run."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from sys import intern

from django.db.models import Q
from django.db.models.functions import Coalesce

from awards.closings.retirement import retirements
from awards.holdings import NOTHING, holdings
from awards.ledger import Due
from awards.models.closings import Close
from awards.models.standings import Balance
from awards.moving_in.openings import stated_openings
from registry.dated import deaths
from registry.models.players import Player
from registry.models.records import Honour
from registry.models.register import Register
from rulesets.ranks import Holding

Players = Collection[int] | None  # at most a batch of them, or everybody


def whose(players: Players, field: str = "player") -> Q:
    return Q() if players is None else Q(**{f"{field}__in": players})


def after_deducting(held: Holding, key: str, amount: int) -> Holding:
    points = {**held.points, key: held.points.get(key, 0) - amount}
    return Holding(points, {**held.deducted, key: held.deducted.get(key, 0) + amount}, held.honours)


class Roll:
    """Serves closes dated from `first` on. A batch's holdings come from the ledger, everybody's from the totals."""

    def __init__(self, register: Register, players: Players, first: datetime.date) -> None:
        present = Player.objects.filter(whose(players, "pk"), merged_into=None).order_by("pk")
        self.players = players
        self.present = list(present.values_list("pk", flat=True))
        self.holdings = _stored_holdings() if players is None else holdings(players)
        self.died = deaths(players)
        self.retirements = retirements(register, players)
        self.committed = list(Close.objects.committed())
        self._honours = list(Honour.objects.filter(whose(players)).values_list("player", "kind", "date"))
        stated = stated_openings().annotate(holder=Coalesce("player__merged_into", "player"))
        stated = stated.filter(whose(players, "holder"), date__gte=first)
        self._openings = list(stated.values_list("holder", "point_type", "date", "before_deduction"))

    def take_in(self, deductions: Iterable[Due]) -> None:
        """Keep the holdings equal to the ledger as closes post, without reading it again."""
        for line in deductions:
            held = self.holdings.get(line.player_id, NOTHING)
            self.holdings[line.player_id] = after_deducting(held, line.point_type, -line.hundredths)

    def honours_on(self, day: datetime.date) -> dict[int, frozenset[str]]:
        won: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
        for player, kind, date in self._honours:
            if date <= day:
                won[player] |= {kind}
        return won

    def stated_net_of(self, close: Close) -> set[int]:
        """Those whose imported balance is stated after this close, and so has had its deduction."""
        key = close.terms.deducts
        return {
            player
            for player, point_type, day, still_due in self._openings
            if point_type == key and day and (day > close.date or (day == close.date and not still_due))
        }

    def stated_just_before(self, close: Close) -> set[int]:
        """Those whose balance is stated on this close's date, with its deduction still to come."""
        wanted = [close.terms.deducts, close.date, True]
        return {player for player, *stated in self._openings if stated == wanted}


def _stored_holdings() -> dict[int, Holding]:
    points: defaultdict[int, dict[str, int]] = defaultdict(dict)
    deducted: defaultdict[int, dict[str, int]] = defaultdict(dict)
    balances = Balance.objects.values_list("player", "point_type", "hundredths", "deducted")
    for player, key, net, cut in balances.iterator():
        points[player][intern(key)] = net
        if cut:
            deducted[player][key] = cut
    return {player: Holding(held, deducted.get(player, NOTHING.deducted)) for player, held in points.items()}
