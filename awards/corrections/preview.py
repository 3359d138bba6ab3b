"""Previewing a correction by making it and rolling it back, and then making it only if it does what was shown."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from awards.ledger.holdings import NOTHING, last_posting, lines_after
from awards.ledger.locking import locked_register
from awards.models.closings import Close, CloseSnapshot
from awards.models.ledger import Line
from awards.models.standings import Balance, RankChange, Standing
from awards.standings.effects import Effect, effects_since
from awards.standings.rank_history import RankUpdates
from registry.bulk import among
from registry.jobs import finishing
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from registry.previews import OutOfDate, fingerprint, rules_version
from tournaments.models.events import Revision

MOST_SHOWN = 500
T = TypeVar("T")


@dataclass(frozen=True)
class AffectedPlayer:
    effect: Effect
    total_before: int
    total_after: int
    rank_before: str
    rank_after: str


@dataclass(frozen=True)
class Restated:
    """A player's figure or grade at a year end, before and after."""

    close: str
    player: Player
    before: CloseSnapshot | None
    after: CloseSnapshot | None


@dataclass(frozen=True)
class Preview:
    players: list[AffectedPlayer]  # those whose rank history changes come first
    not_shown: int
    events: list[str]  # the names of those that get a new revision
    fixed: list[Close]  # closes that cover the changed days, and change only when they are restated
    state: str  # a fingerprint of the rules on record and of the effects
    fingerprint: str  # a fingerprint of `state` and the request
    restated: list[Restated]
    overdrawn: list[Balance]  # those that it lowers to below zero


class PreviewChanged(OutOfDate):
    """Raised when the effect differs from what was previewed. `preview` is the new preview."""

    def __init__(self, current: Preview) -> None:
        super().__init__()
        self.preview = current


@dataclass(frozen=True)
class Trial(Generic[T]):
    """What a correction has just done, in a transaction that may still be rolled back."""

    returned: T
    effects: list[Effect]
    standings: dict[int, Standing]  # of the players shown
    events: list[str]
    fixed: list[Close]
    state: str
    restated: list[Restated]
    overdrawn: list[Balance]


def preview(correct: Callable[[], object], request: object = None) -> Preview:
    """Run the correction, roll it back and return its effects.

    A refusal is raised as usual. `request` is part of the fingerprint.
    """
    with locked_register() as register:
        trial = _try(register, correct)
        transaction.set_rollback(True)
    return _as_preview(register, trial, request)


def apply_as_previewed(seen: str, correct: Callable[[], T], request: object = None) -> T:
    """Run the correction and return its result.

    If its fingerprint is not `seen`, roll back and raise `PreviewChanged`.
    """
    with locked_register() as register:
        trial = _try(register, correct)
        if fingerprint(request, trial.state) == seen:
            return trial.returned
        transaction.set_rollback(True)
    raise PreviewChanged(_as_preview(register, trial, request))


def tie_to_preview(job: Job, shown: Preview) -> None:
    """Store the preview's fingerprint on a job. Call it in the transaction that enqueued the job."""
    job.previewed_state = shown.state
    job.save(update_fields=["previewed_state"])


def run_as_previewed(job: Job, correct: Callable[[], T], later_decisions: QuerySet) -> T:
    """Run a job's correction if its effect is still as previewed.

    A release 1 job has no fingerprint, so it runs unless there are `later_decisions` on its subject.
    """
    with finishing(job), locked_register():
        if job.previewed_state:
            return apply_as_previewed(fingerprint(None, job.previewed_state), correct)
        if later_decisions.exists():
            raise OutOfDate
        return correct()


def _try(register: Register, correct: Callable[[], T]) -> Trial[T]:
    rules, posting, began = rules_version(register), last_posting(), timezone.now()
    rank_change = RankChange.objects.aggregate(last=Max("pk", default=0))["last"]
    revision = Revision.objects.aggregate(last=Max("pk", default=0))["last"]
    snapshot = CloseSnapshot.objects.aggregate(last=Max("pk", default=0))["last"]
    returned = correct()
    added = RankChange.objects.filter(pk__gt=rank_change, voided_at=None)
    voided = RankChange.objects.filter(pk__lte=rank_change, voided_at__gte=began)
    effects = effects_since(posting, RankUpdates(list(added), list(voided)))
    effects.sort(key=lambda effect: not (effect.ranks.added or effect.ranks.voided))
    standings = Standing.objects.in_bulk([effect.player.pk for effect in effects[:MOST_SHOWN]])
    events = list(Revision.objects.filter(pk__gt=revision).order_by("date", "pk").values_list("name", flat=True))
    fixed = _fixed_closes(posting)
    # Include the players' latest line ID, to detect a change that was made and then reversed since the preview.
    earlier = Line.objects.filter(among([effect.player.pk for effect in effects]), posting_id__lte=posting)
    shown = (
        list(map(_describe, effects)),
        sorted((player, standing.total, standing.rank) for player, standing in standings.items()),
        events,
        [close.pk for close in fixed],
    )
    state = fingerprint(rules, earlier.aggregate(last=Max("pk")), shown)
    return Trial(returned, effects, standings, events, fixed, state, _restated(snapshot, began), _overdrawn(effects))


def _overdrawn(effects: list[Effect]) -> list[Balance]:
    lowered = {(effect.player.pk, key) for effect in effects for key, net in effect.net.items() if net < 0}
    below = Balance.objects.filter(among({player for player, _key in lowered}), hundredths__lt=0)
    return [each for each in below.select_related("player") if (each.player_id, each.point_type) in lowered]


def _describe(effect: Effect) -> object:
    added = sorted((row.date, row.kind, row.title) for row in effect.ranks.added)
    return effect.player.pk, effect.points, effect.deductions, added, sorted(row.pk for row in effect.ranks.voided)


def _as_preview(register: Register, trial: Trial, request: object) -> Preview:
    """Call it after the rollback, since it reads the standings as they were."""
    shown = trial.effects[:MOST_SHOWN]
    before = Standing.objects.in_bulk([effect.player.pk for effect in shown])
    nothing = Standing(total=0, rank=register.edition.rank(NOTHING).title)
    players = []
    for effect in shown:
        old, new = before.get(effect.player.pk, nothing), trial.standings.get(effect.player.pk, nothing)
        players.append(AffectedPlayer(effect, old.total, new.total, old.rank, new.rank))
    not_shown = len(trial.effects) - len(shown)
    seen = fingerprint(request, trial.state)
    return Preview(players, not_shown, trial.events, trial.fixed, trial.state, seen, trial.restated, trial.overdrawn)


def _fixed_closes(posting: int) -> list[Close]:
    days = lines_after(posting).values_list("date", flat=True).distinct()
    closes = Close.objects.committed().filter(date__gte=min(days, default=datetime.date.max))
    return [close for close in closes if not close.terms.restates_itself and close.previewed_posting <= posting]


def _restated(last_snapshot: int, began: datetime.datetime) -> list[Restated]:
    """The first `MOST_SHOWN` year-end figures that have been added or replaced since then."""
    rows = CloseSnapshot.objects.select_related("close", "player").order_by("close__date", "close", "player")
    replaced, added = Q(pk__lte=last_snapshot, replaced_at__gte=began), Q(pk__gt=last_snapshot, replaced_at=None)
    found: dict[tuple[int, int], Restated] = {}
    for row in rows.filter(replaced | added)[: 2 * MOST_SHOWN]:
        pair = found.get((row.close_id, row.player_id), Restated(row.close.title, row.player, None, None))
        found[row.close_id, row.player_id] = replace(pair, before=row) if row.replaced_at else replace(pair, after=row)
    return [pair for pair in list(found.values())[:MOST_SHOWN] if _shown(pair.before) != _shown(pair.after)]


def _shown(snapshot: CloseSnapshot | None) -> tuple[int, str] | None:
    return (snapshot.value, snapshot.grade) if snapshot else None
