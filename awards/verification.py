"""Recomputing everything that is stored from the ledger, and naming each difference."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from django.db.models import Sum

from awards import guards, rank_history, standings
from awards.closings.reckoning import outstanding
from awards.closings.recording import self_restating
from awards.closings.roll import Roll
from awards.models.ledger import Line
from awards.models.results import Award
from awards.models.standings import Balance, Standing
from registry.batches import batches
from registry.locking import locked_register
from registry.models.players import Player
from registry.models.register import Register
from rulesets.amounts import plain
from tournaments.models.events import Revision

Row = tuple[object, ...]


def differences(progress: Callable[[int, int], None] = lambda done, total: None) -> Iterator[str]:
    """Each batch of players is checked under the lock, so a posting made meanwhile is no difference."""
    for name in guards.missing():
        yield f"The ledger's trigger {name} is missing. `masterpoints manage migrate` puts it back."
    numbers = dict(Player.objects.order_by("pk").values_list("pk", "number"))
    for index, batch in enumerate(batches(numbers, rank_history.PLAYERS_AT_ONCE)):
        progress(index * rank_history.PLAYERS_AT_ONCE, len(numbers))
        with locked_register() as register:
            found = [*_of_players(register, batch), *_of_closes(register, batch)]
        yield from (f"Player {numbers[player]}: {text}" for player, text in found)


def _of_players(register: Register, players: Collection[int]) -> Iterator[tuple[int, str]]:
    due_standings, due_balances = standings.due_rows(register, players)
    stored_standings = Standing.objects.filter(player__in=players).values_list(*standings.STANDING_COLUMNS)
    yield from _compare("total and rank", due_standings, stored_standings)
    stored_balances = Balance.objects.filter(player__in=players).values_list(*standings.BALANCE_COLUMNS)
    yield from _compare("balance", due_balances, stored_balances)
    stored_ranks = rank_history.derived_rows(players).values_list(*rank_history.Change._fields)
    yield from _compare("change of rank", rank_history.replay(register, players), stored_ranks)
    paid = Award.objects.filter(player__in=players, revision__state=Revision.State.POSTED, hold="")
    posted = Line.objects.filter(player__in=players).exclude(posting__revision=None)
    yield from _compare(
        "award in event",
        posted.values_list("player", "posting__revision__event__code", "point_type")
        .annotate(n=Sum("hundredths"))
        .exclude(n=0),
        paid.values_list("player", "revision__event__code", "point_type").annotate(n=Sum("hundredths")).exclude(n=0),
    )


def _of_closes(register: Register, players: Collection[int]) -> Iterator[tuple[int, str]]:
    """Figures that wait for an officer's decision may differ from the record, and are not checked."""
    closes = self_restating()
    if not closes:
        return
    roll = Roll(register, players, closes[0].date)
    for close in closes:
        owed = outstanding(close, roll)
        for line in owed.lines:
            yield line.player_id, f"{close} is out by {plain(line.hundredths)} on {line.date}."
        for player in owed.snapshots:
            yield player, f"the figure stored for {close} does not follow from the ledger."


def _compare(what: str, from_ledger: Iterable[Row], stored: Iterable[Row]) -> Iterator[tuple[int, str]]:
    due, there = Counter(from_ledger), Counter(stored)
    for rows, verdict in (
        (due - there, "follows from the ledger but is not stored"),
        (there - due, "is stored in error"),
    ):
        for player, *figures in rows:
            yield int(str(player)), f"the {what} ({', '.join(map(str, figures))}) {verdict}."
