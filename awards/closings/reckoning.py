"""Applying a closing's rule to accounts, and comparing what it gives with what is on record. Nothing is written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from awards import ledger
from awards.closings.accounts import Players, accounts, already_deducted, live_snapshots
from awards.ledger import Due
from awards.models.closings import Close
from awards.models.ledger import Line
from registry.models.register import Register
from rulesets.closing import Account, Outcome, Snapshot
from rulesets.ranks import Holding


@dataclass(frozen=True)
class Outstanding:
    """What a close has yet to record."""

    lines: list[Due]
    snapshots: dict[int, Snapshot | None]  # None where the one on record should go


def outcomes(
    register: Register, close: Close, players: Players, today: Mapping[int, Holding]
) -> Iterator[tuple[int, Account, Outcome]]:
    closing, year = close.closing, close.year
    exempt = already_deducted(close, players)
    for player, account in accounts(register, close, players, today):
        outcome = closing.close(account, year)
        if outcome.deduction and player in exempt:
            outcome = Outcome(snapshot=outcome.snapshot)
        yield player, account, outcome


def outstanding(register: Register, close: Close, players: Players, today: Mapping[int, Holding]) -> Outstanding:
    recorded, point_type, kind = live_snapshots(close, players), close.terms.deducts, Line.Kind.DEDUCTION.value
    due: list[Due] = []
    snapshots: dict[int, Snapshot | None] = {}
    for player, _account, outcome in outcomes(register, close, players, today):
        if cut := outcome.deduction:
            due.append(Due(player, point_type, cut.day, kind, close.title, -cut.amount, cut.working))
        if outcome.snapshot != recorded.pop(player, None):
            snapshots[player] = outcome.snapshot
    lines = ledger.difference(close.source, due, players) if point_type else []
    return Outstanding(lines, snapshots | dict.fromkeys(recorded))
