"""Ad hoc awards and adjustments that an officer enters by hand, and their withdrawal."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from awards.corrections.base import Correction, require_in_lifetime, start_correction
from awards.corrections.merged_points import settle_merges
from awards.ledger import writer
from awards.ledger.writer import Cause, Due
from awards.models.corrections import Adjustment
from awards.models.ledger import Line
from registry.access import require_secretariat
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.wording import worded
from rulesets.amounts import plain
from rulesets.refusal import Refusal
from rulesets.working import Step

LARGEST = 1_000_000_00
KINDS = (Line.Kind.AWARD, Line.Kind.ADJUSTMENT)


@dataclass(frozen=True)
class AdjustmentDetails:
    point_type: str
    hundredths: int
    date: datetime.date
    label: str
    authority: str
    kind: str = Line.Kind.ADJUSTMENT.value
    tournament_id: int | None = None


def adjust(actor: User, players: Sequence[Player], entered: AdjustmentDetails, reason: str) -> list[Adjustment]:
    """Enter the same points for each player, such as the members of a team. An exact repeat is refused."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        return [enter_points(correction, player, entered) for player in players]


def enter_points(
    correction: Correction, record: Player, entered: AdjustmentDetails, sheet: UUID | None = None
) -> Adjustment:
    """Check one player's entry, and post it. Under a merged ID, it stays that record's if the merge is undone."""
    _check(correction.register, entered)
    record = Player.objects.get(pk=record.pk)
    player = record.merged_into or record
    correction.require_not_own(player)
    require_in_lifetime(correction.register, player, entered.date)
    same = {name: value for name, value in asdict(entered).items() if name != "tournament_id"}
    if Adjustment.objects.filter(Q(player=player) | Q(player__merged_into=player), undone_at=None, **same).exists():
        raise Refusal(_("%s already has this very entry. If it is a second one, describe it so.") % player)
    adjustment = record.adjustments.create(
        actor=correction.actor, reason=correction.reason, sheet=sheet, **asdict(entered)
    )
    working = [Step(worded(_("Entered by the %(office)s. The authority: %(why)s"), why=entered.authority))]
    figures = (entered.point_type, entered.date, entered.kind, entered.label, entered.hundredths)
    _post(correction, adjustment, [Due(record.pk, *figures, working)])
    if record.merged_into:
        key = f"{correction.key}:{adjustment.source}"
        correction.touch(settle_merges(key, correction.actor, [record.pk], correction.reason))
    correction.record("Entered points", adjustment, {entered.point_type: (None, plain(entered.hundredths))})
    correction.tell(_("Points have been entered on your record: %s") % entered.label)
    return adjustment


def withdraw(actor: User, adjustment: Adjustment, reason: str) -> None:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        withdraw_entries(correction, [adjustment])


def withdraw_entries(correction: Correction, entries: Sequence[Adjustment]) -> None:
    for entry in entries:
        if entry.hundredths < 0:
            correction.require_not_own(entry.player.merged_into or entry.player)
        if not Adjustment.objects.filter(pk=entry.pk, undone_at=None).update(undone_at=timezone.now()):
            raise Refusal(_("This entry has been withdrawn already."))
        _post(correction, entry, [])
        correction.record("Withdrew an entry", entry, {entry.point_type: (plain(entry.hundredths), None)})
        correction.tell(_("Points entered on your record have been withdrawn: %s") % entry.label)
    correction.touch(
        settle_merges(correction.key, correction.actor, [entry.player_id for entry in entries], correction.reason)
    )


def _post(correction: Correction, adjustment: Adjustment, due: list[Due]) -> None:
    cause = Cause(adjustment.source, f"{correction.key}:{adjustment.source}", correction.actor, correction.reason)
    correction.touch(writer.post_difference(cause, due))


def _check(register: Register, entered: AdjustmentDetails) -> None:
    point_type = register.point_types.get(entered.point_type)
    if point_type is None:
        raise Refusal(_("The type of points must be one of: %s.") % ", ".join(register.point_types))
    if entered.kind not in KINDS:
        raise Refusal(_("An entry is an award or an adjustment."))
    if not 0 < abs(entered.hundredths) <= LARGEST:
        raise Refusal(_("The amount must not be zero, or more than %s either way.") % plain(LARGEST, 0))
    if point_type.decimals == 0 and entered.hundredths % 100:
        raise Refusal(_("%s are kept in whole numbers.") % point_type.label)
    if not entered.label.strip() or not entered.authority.strip():
        raise Refusal(_("Say what the entry is for, and on whose authority it is made."))
