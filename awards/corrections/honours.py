"""Recording, correcting and removing the achievements that grades and ranks depend on."""

import datetime

from django.utils.translation import gettext as _

from awards.corrections.base import current_record
from awards.ledger.locking import locked_register
from awards.recalculation import recalculate
from registry import access, audit
from registry.models.facts import Honour
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.roster import require_not_own
from rulesets.refusal import Refusal


def honour_labels(register: Register) -> dict[str, str]:
    return {key: label for edition in register.editions for key, label in edition.book.policy.honours.items()}


def follows_an_event(honour: Honour) -> bool:
    return honour.source.startswith("event:")


def record_honour(actor: User, player: Player, kind: str, date: datetime.date, reason: str) -> Honour:
    access.require_secretariat(actor, _("Only the %(office)s records an achievement."))
    require_not_own(actor, player)
    with locked_register() as register:
        reason = audit.require_reason(reason)
        honour = Honour(player=current_record(player), kind=kind, date=date, reason=reason)
        label = _check_and_save(register, honour)
        audit.record(actor, "Recorded an achievement", honour, reason, {label: (None, date)})
        recalculate({player.pk: date}, actor, reason)
        return honour


def correct_honour(actor: User, honour: Honour, kind: str, date: datetime.date, reason: str) -> None:
    with locked_register() as register:
        honour, reason = _stored_for_change(actor, honour), audit.require_reason(reason)
        before, since = str(honour), min(honour.date, date)
        honour.kind, honour.date = kind, date
        label = _check_and_save(register, honour)
        audit.record(actor, "Corrected an achievement", honour, reason, {label: (before, honour)})
        recalculate({honour.player_id: since}, actor, reason)


def remove_honour(actor: User, honour: Honour, reason: str) -> None:
    with locked_register() as register:
        honour, reason = _stored_for_change(actor, honour), audit.require_reason(reason)
        label = honour_labels(register).get(honour.kind, honour.kind)
        audit.record(actor, "Removed an achievement", honour, reason, {label: (honour.date, None)})
        honour.delete()
        recalculate({honour.player_id: honour.date}, actor, reason)


def _stored_for_change(actor: User, honour: Honour) -> Honour:
    access.require_secretariat(actor, _("Only the %(office)s changes or removes an achievement."))
    if follows_an_event(honour):
        raise Refusal(_("This win comes from a posted result. Correct that result instead."))
    stored = Honour.objects.filter(pk=honour.pk).first()
    if stored is None:
        raise Refusal(_("That achievement is no longer on record."))
    require_not_own(actor, stored.player)
    return stored


def _check_and_save(register: Register, honour: Honour) -> str:
    """Validate and save the achievement, and return the rulebook's name for it."""
    labels = honour_labels(register)
    if honour.kind not in labels:
        raise Refusal(_("The rulebook takes no account of that achievement."))
    if honour.date > register.today():
        raise Refusal(_("An achievement cannot be dated in the future."))
    if honour.player.honours.filter(kind=honour.kind, date=honour.date).exclude(pk=honour.pk).exists():
        raise Refusal(_("That achievement is already on record for that day."))
    honour.save()
    return labels[honour.kind]
