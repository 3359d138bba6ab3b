"""Gathering what a closing's rule is told about each player.

An account is worked back from today's holding, so a close reads only the lines since its period began.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from sys import intern

from django.db.models import Q, Sum
from django.db.models.functions import Coalesce
from msgspec import Struct

from awards.closings.retirement import retirements
from awards.holdings import NOTHING
from awards.models.closings import Close, Snapshot, month_after
from awards.models.ledger import Line
from awards.models.results import Award
from awards.models.standings import Balance
from awards.moving_in.openings import stated_openings
from registry.dated import deaths
from registry.models.players import Player
from registry.models.records import Honour
from registry.models.register import Register
from rulesets import closing as rules
from rulesets.ranks import Holding
from tournaments.models.events import Revision

Kind = Line.Kind
Players = Collection[int] | None  # at most a batch of them, or everybody


class Since(Struct, gc=False):
    """One player's lines of one point type, dated after the period began."""

    earned: int = 0
    brought_in: int = 0
    later: int = 0  # after the close's date
    deducted: int = 0  # by this close and later ones


UNMOVED = Since()
Moves = defaultdict[tuple[int, str], Since]


def whose(players: Players, field: str = "player") -> Q:
    return Q() if players is None else Q(**{f"{field}__in": players})


def stored_holdings() -> dict[int, Holding]:
    points: defaultdict[int, dict[str, int]] = defaultdict(dict)
    deducted: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for player, key, net, cut in Balance.objects.values_list(
        "player", "point_type", "hundredths", "deducted"
    ).iterator():
        points[player][intern(key)] = net
        if cut:
            deducted[player][key] = cut
    return {player: Holding(held, deducted.get(player, NOTHING.deducted)) for player, held in points.items()}


def live_snapshots(close: Close | None, players: Players) -> dict[int, rules.Snapshot]:
    if close is None or not (close.committed_at and close.terms.figure):
        return {}
    rows = Snapshot.objects.filter(whose(players), close=close, replaced_at=None)
    figures = rows.values_list("player", "value", "grade", "basis").iterator()
    return {player: rules.Snapshot(value, intern(grade), basis) for player, value, grade, basis in figures}


def accounts(
    register: Register, close: Close, players: Players, today: Mapping[int, Holding]
) -> Iterator[tuple[int, rules.Account]]:
    """`today` is what the ledger now gives to those players."""
    terms, earlier = close.terms, list(Close.objects.committed().filter(date__lt=close.date))
    moves = _moves(close, players, earlier)
    _count_late_events(close, players, moves)
    _backdate_undepreciated_openings(close, players, moves)
    previous = live_snapshots(next((each for each in reversed(earlier) if each.key == close.key), None), players)
    honours_before, honours_after = _honours(players, close.eve), _honours(players, close.date)
    died, retired = deaths(players), retirements(register, players) if terms.retirement_ends_with else {}
    present = Player.objects.filter(whose(players, "pk"), merged_into=None).order_by("pk")
    for player in list(present.values_list("pk", flat=True)):
        holding = today.get(player, NOTHING)
        opening, closing, earned, brought_in, deducted = {}, {}, {}, {}, {}
        for key in terms.point_types:
            since = moves.get((player, key), UNMOVED)
            closing[key] = holding.points.get(key, 0) - since.later + since.deducted
            opening[key] = closing[key] - since.earned - since.brought_in
            earned[key], brought_in[key] = since.earned, since.brought_in
            if cut := holding.deducted.get(key, 0) - since.deducted:
                deducted[key] = cut
        yield (
            player,
            rules.Account(
                Holding(opening, deducted, honours_before.get(player, NOTHING.honours)),
                Holding(closing, deducted, honours_after.get(player, NOTHING.honours)),
                earned,
                brought_in,
                previous.get(player),
                died.get(player),
                retired.get(player, ()),
            ),
        )


def _moves(close: Close, players: Players, earlier: list[Close]) -> Moves:
    within, deduction = Q(date__lte=close.date), Q(kind=Kind.DEDUCTION)
    parts = {
        "earned": within & Q(kind__in=[Kind.AWARD, Kind.ADJUSTMENT]),
        "brought_in": within & Q(kind=Kind.OPENING),
        "later": ~within & ~deduction,
        # A year missed in retirement is dated on the return, yet belongs to its own close.
        "undone": deduction & ~Q(label__in=[each.title for each in earlier]),
    }
    lines = Line.objects.filter(whose(players), date__gt=close.eve, point_type__in=close.terms.point_types)
    sums = lines.values_list("player", "point_type").annotate(
        **{name: Sum("hundredths", filter=part, default=0) for name, part in parts.items()}
    )
    moves: Moves = defaultdict(Since)
    for player, key, earned, brought_in, later, undone in sums.order_by():
        moves[player, intern(key)] = Since(earned, brought_in, later, -undone)
    return moves


def _count_late_events(close: Close, players: Players, moves: Moves) -> None:
    if not close.terms.late_scales:
        return
    paid = Award.objects.filter(whose(players), revision__state=Revision.State.POSTED, hold="").exclude(player=None)
    late = paid.filter(revision__scale_key__in=close.terms.late_scales, revision__date__range=(close.eve, close.reach))
    for player, key, day, hundredths in late.values_list("player", "point_type", "revision__date", "hundredths"):
        if day > close.date:
            moves[player, key].later -= hundredths
            moves[player, key].earned += hundredths
        elif close.eve < day <= month_after(close.eve):
            moves[player, key].earned -= hundredths


def _backdate_undepreciated_openings(close: Close, players: Players, moves: Moves) -> None:
    """Of a balance stated as still to have this deduction, all but the year's known awards was held a year before."""
    for player in _stated(close, players, Q(date=close.date, before_deduction=True)):
        moves[player, close.terms.deducts].brought_in = 0


def already_deducted(close: Close, players: Players) -> set[int]:
    """Those whose imported balance is stated after this close, and so has had its deduction."""
    return _stated(close, players, Q(date__gt=close.date) | Q(date=close.date, before_deduction=False))


def _stated(close: Close, players: Players, when: Q) -> set[int]:
    stated = stated_openings().annotate(holder=Coalesce("player__merged_into", "player"))
    stated = stated.filter(whose(players, "holder"), when, point_type=close.terms.deducts)
    return set(stated.values_list("holder", flat=True))


def _honours(players: Players, day: datetime.date) -> dict[int, frozenset[str]]:
    won: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    for player, kind in Honour.objects.filter(whose(players), date__lte=day).values_list("player", "kind"):
        won[player] |= {kind}
    return won
