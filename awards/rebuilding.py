"""Mending what is derived from the ledger, when `verify` has found it wrong. The ledger itself is not touched."""

import datetime

from awards import guards, rank_history, standings
from registry.batches import batches
from registry.locking import locked_register
from registry.models.players import Player


def rebuild() -> None:
    """A batch of players at a time, so that postings go on meanwhile."""
    guards.install()
    for batch in batches(Player.objects.order_by("pk").values_list("pk", flat=True)):
        with locked_register() as register:
            standings.refresh(register, batch)
            rank_history.rewrite(register, dict.fromkeys(batch, datetime.date.min))
