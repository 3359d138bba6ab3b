"""A retirement: the secretariat proposes it, and the player's region confirms it."""

import datetime

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.base import current_record, require_in_lifetime, start_correction
from awards.models.corrections import RetirementProposal
from registry import access, audit
from registry.access import Role, Visitor
from registry.locking import locked_row
from registry.models.facts import Status
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.users import User
from registry.notices import Message, notify
from rulesets.refusal import Refusal

Kind, State = Status.Kind, RetirementProposal.State


def propose_retirement(actor: User, player: Player, day: datetime.date, reason: str) -> RetirementProposal:
    """Propose a retirement. Nothing changes until the player's region confirms it."""
    access.require_secretariat(actor)
    reason = audit.require_reason(reason)
    with locked_row(player) as register:
        player = current_record(player)
        require_in_lifetime(register, player, day)
        if player.retirement_proposals.filter(state=State.WAITING).exists():
            raise Refusal(_("This player's retirement is already waiting to be confirmed."))
        _require_not_retired(player, day)
        proposal = player.retirement_proposals.create(
            starts=day, grounds=reason, made_by=actor, made_on=register.today()
        )
        audit.record(actor, "Proposed a retirement", player, reason, {"retired": (None, day)})
        subject = _("Please confirm that %s has retired") % player
        path = f"/corrections/retirements/{proposal.pk}/"
        notify(Topic.OFFICE, [Message(officer, subject, reason, path) for officer in confirmers(player)])
    return proposal


def confirmers(player: Player) -> list[User]:
    """Return the secretaries of the player's region, other than the player: a retirement stops deductions."""
    return [officer for officer in access.holders_of(Role.REGION, player.region) if not access.is_self(officer, player)]


def may_confirm(user: Visitor, player: Player) -> bool:
    """The player's regional secretary may confirm. The secretariat may only if there is none."""
    officers = confirmers(player)
    return user in officers if officers else access.is_secretariat(user)


def confirm_retirement(actor: User, proposal: RetirementProposal) -> Status:
    access.require(may_confirm(actor, proposal.player), _("This retirement is for another office to confirm."))
    with start_correction(actor, proposal.grounds) as correction:
        proposal.still_waiting().decide(actor, State.GRANTED, "")
        player, day = current_record(proposal.player), proposal.starts
        correction.require_not_own(player)
        _require_not_retired(player, day)
        status = player.statuses.create(kind=Kind.RETIRED, starts=day, reason=correction.reason)
        correction.record("Confirmed a retirement", player, {"retired": (None, day)})
        correction.tell(_("You are recorded as retired from %s") % date_format(day), player.pk)
        correction.touch({player.pk: day})
    return status


def decline_retirement(actor: User, proposal: RetirementProposal, reason: str) -> None:
    """Decline a proposed retirement as the region, or withdraw it as the secretariat."""
    access.require(may_confirm(actor, proposal.player) or access.is_secretariat(actor))
    reason = audit.require_reason(reason)
    with transaction.atomic():
        proposal.still_waiting().decide(actor, State.REFUSED, reason)
        audit.record(actor, "Declined a retirement", proposal.player, reason)
        notify(Topic.OFFICE, [Message(proposal.made_by, _("Not retired: %s") % proposal.player, reason)])


def _require_not_retired(player: Player, day: datetime.date) -> None:
    if player.statuses.filter(kind=Kind.RETIRED).exclude(ends__lt=day).exists():
        raise Refusal(_("A retirement on or after %s is on record already. Undo that first.") % date_format(day))
