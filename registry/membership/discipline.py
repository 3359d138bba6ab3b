"""Censure, suspension and expulsion. They belong to the player, and so follow a transfer."""

import datetime

from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Role, Visitor
from registry.locking import locked_row
from registry.membership.offices import REGIONAL_GIFTS
from registry.models.facts import Status
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.notices import Message, notify
from registry.players.facts import recheck_holds
from registry.players.roster import require_live
from registry.wording import worded
from rulesets.refusal import Refusal

PENALTIES = (Status.Kind.CENSURED, Status.Kind.SUSPENDED, Status.Kind.EXPELLED)
AUTHORITIES = (Role.SECRETARIAT, Role.REGION, Role.DISTRICT)  # highest first


def authority_over(user: Visitor, player: Player) -> str:
    """The user's highest office that can discipline this player, or ''. Nobody judges their own case."""
    held = (role for role in AUTHORITIES if access.holds_office_over(user, (role,), player.region, player.club))
    return "" if access.is_self(user, player) else next(held, "")


def may_lift(user: Visitor, penalty: Status) -> bool:
    """A penalty is lifted at the level that imposed it, or above. An imported one counts as the federation's."""
    levels: list[str] = list(AUTHORITIES)
    authority = authority_over(user, penalty.player)
    imposed_at = levels.index(penalty.source) if penalty.source in levels else 0
    return penalty.kind in PENALTIES and bool(authority) and levels.index(authority) <= imposed_at


def impose(
    actor: User, player: Player, kind: str, starts: datetime.date, ends: datetime.date | None, reason: str
) -> Status:
    with locked_row(player):
        access.require(bool(authority := authority_over(actor, player)) and kind in PENALTIES)
        require_live(player)
        reason = audit.require_reason(reason)
        penalty = Status(player=player, kind=kind, starts=starts, ends=ends, reason=reason, source=authority)
        _check_and_save(actor, penalty)
        _announce(actor, penalty, f"{penalty} until {ends}" if ends else str(penalty), reason, starts)
    return penalty


def lift(actor: User, penalty: Status, last_day: datetime.date | None, reason: str) -> None:
    """End a penalty on `last_day` or, if that is None, delete it as if it had never been imposed."""
    with locked_row(penalty.player):
        penalty = _stored_for_change(actor, penalty, reason)
        if last_day is None:
            _announce(actor, penalty, f"Quashed: {penalty}", reason, penalty.starts)
            penalty.delete()
        else:
            penalty.ends = last_day
            _check_and_save(actor, penalty)
            _announce(actor, penalty, f"{penalty}: now ends on {last_day}", reason, penalty.starts)


def correct_dates(actor: User, penalty: Status, starts: datetime.date, ends: datetime.date | None, reason: str) -> None:
    with locked_row(penalty.player):
        penalty = _stored_for_change(actor, penalty, reason)
        if (starts, ends) == (penalty.starts, penalty.ends):
            return
        before, since = str(penalty), min(starts, penalty.starts)
        penalty.starts, penalty.ends, penalty.start_estimated = starts, ends, False
        _check_and_save(actor, penalty)
        now = f"from {starts} until {ends}" if ends else f"from {starts}, with no last day"
        _announce(actor, penalty, f"{before}: now runs {now}", reason, since)


def _stored_for_change(actor: User, penalty: Status, reason: str) -> Status:
    access.require(may_lift(actor, penalty))
    audit.require_reason(reason)
    if stored := Status.objects.filter(pk=penalty.pk).first():
        return stored
    raise Refusal(_("That penalty has been quashed."))


def _check_and_save(actor: User, penalty: Status) -> None:
    if penalty.ends and penalty.ends < penalty.starts:
        raise Refusal(_("The penalty ends before it starts."))
    if penalty.player.statuses.filter(kind=penalty.kind, starts=penalty.starts).exclude(pk=penalty.pk).exists():
        raise Refusal(_("That penalty is on record already."))
    if penalty.kind == Status.Kind.EXPELLED and not access.is_secretariat(actor) and _unseats_a_senior(penalty):
        raise Refusal(worded(_("An expelled member loses their office, and only the %(office)s can end this one's.")))
    penalty.save()


def _unseats_a_senior(expulsion: Status) -> bool:
    today = Register.current().today()
    held = Appointment.objects.filter(user__player=expulsion.player).exclude(ends__lt=today)
    return (expulsion.ends or today) >= today and held.exclude(role__in=REGIONAL_GIFTS).exists()


def _announce(actor: User, penalty: Status, decision: str, reason: str, since: datetime.date) -> None:
    """Record the decision, tell the player, and hold or release the awards won since that day."""
    audit.record(actor, decision, penalty, reason)
    notify(Topic.RECORD, [Message(penalty.player, _("A disciplinary decision"), f"{decision}\n\n{reason}")])
    if penalty.kind != Status.Kind.CENSURED:
        # The ledger is public and permanent, so it is not given the grounds.
        public_reason = _("The member's standing on the day was corrected.")
        recheck_holds(actor, penalty.player, since, public_reason, membership=False)
