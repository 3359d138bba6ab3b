"""The one operation: post the difference between what is due and what is there, and carry it through time."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from awards import ledger, rank_history, standings
from awards.closings.recording import replay
from awards.ledger import Cause, Due, Touched
from awards.rank_history import Rewritten
from registry.locking import locked_register
from registry.models.users import User


@dataclass(frozen=True)
class Settled:
    touched: Touched
    ranks: Rewritten


def settle(cause: Cause, due: Iterable[Due], players: Collection[int] | None = None) -> Settled:
    with locked_register():
        return carry_through(ledger.post_difference(cause, due, players), cause.actor, cause.reason)


def carry_through(touched: Touched, actor: User, reason: str = "") -> Settled:
    """Bring everything derived up to date after these players' lines, or dated facts, changed from these days on."""
    with locked_register() as register:
        touched = earliest(touched, *replay(register, touched, actor, reason))
        standings.refresh(register, touched)
        return Settled(touched, rank_history.rewrite(register, touched))


def earliest(*touches: Touched) -> Touched:
    merged: Touched = {}
    for touched in touches:
        for player, day in touched.items():
            merged[player] = min(day, merged.get(player, day))
    return merged
