"""Keeping stored totals and ranks equal to the ledger."""

from collections.abc import Collection
from uuid import uuid4

from awards.holdings import holdings, ranking_edition
from awards.models.standings import Balance, Stamp, Standing
from registry.batches import batches, insert_rows
from registry.dated import deaths
from registry.models.register import Register

STANDING_COLUMNS = ("player_id", "total", "log_key", "rank", "rank_level")
BALANCE_COLUMNS = ("player_id", "point_type", "hundredths", "deducted")
Rows = list[tuple[object, ...]]


def due_rows(register: Register, players: Collection[int]) -> tuple[Rows, Rows]:
    """The standings and the balances that the ledger gives to a batch of players."""
    today, current, died = register.today(), register.edition, deaths(players)
    standings: Rows = []
    balances: Rows = []
    for player, holding in holdings(players).items():
        amounts = [(player, kind, net, holding.deducted.get(kind, 0)) for kind, net in holding.points.items()]
        if held := [row for row in amounts if row[2] or row[3]]:
            rank = (ranking_edition(register, today, died[player]) if player in died else current).rank(holding)
            standings.append((player, current.total(holding.points), current.log_key(holding), rank.title, rank.level))
            balances += held
    return standings, balances


def refresh(register: Register, players: Collection[int]) -> None:
    for batch in batches(sorted(players)):
        standings, balances = due_rows(register, batch)
        Standing.objects.filter(player__in=batch).delete()
        Balance.objects.filter(player__in=batch).delete()
        insert_rows(Standing, STANDING_COLUMNS, standings)
        insert_rows(Balance, BALANCE_COLUMNS, balances)
    Stamp(pk=1, token=uuid4()).save()
