"""Deaths and retirements, however late they are reported, and undoing one that was recorded in error."""

import datetime

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.act import Act, correction, present_record, require_past, require_secretariat
from awards.models.corrections import RetirementProposal
from registry import access, audit
from registry.access import Role, Visitor
from registry.locking import locked_register
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.records import Status
from registry.models.users import User
from registry.notices import Message, notify
from rulesets.refusal import Refusal

Kind, State = Status.Kind, RetirementProposal.State
UNDONE_HERE = (Kind.DECEASED, Kind.RETIRED)
CLOSED_ON_DEATH = "Closed the account of a player who has died"


def record_death(actor: User, player: Player, day: datetime.date, reason: str) -> Status:
    """Awards dated after it are held for a ruling, and later year ends are reversed."""
    access.require(access.may_manage(actor, player), _("You may not change this player's record."))
    with correction(actor, reason) as act:
        player = present_record(player)
        _check_date(act, player, day)
        if recorded := player.statuses.filter(kind=Kind.DECEASED).first():
            raise Refusal(_("A death on %s is on record. Undo that first.") % date_format(recorded.starts))
        status = player.statuses.create(kind=Kind.DECEASED, starts=day, reason=act.reason)
        act.record("Recorded a death", player, {"died": (None, day)})
        close_account(act, player)
        _replay_from(act, status)
    return status


def close_account(act: Act, player: Player) -> None:
    if account := User.objects.filter(player=player, is_active=True).first():
        User.objects.filter(pk=account.pk).update(is_active=False)
        act.record(CLOSED_ON_DEATH, account)


def reopen_account(act: Act, player: Player) -> None:
    """Only one that a death closed."""
    account = User.objects.filter(player=player, is_active=False, player__erased_at=None).first()
    if account and audit.trail_of(account).values_list("action", flat=True).first() == CLOSED_ON_DEATH:
        User.objects.filter(pk=account.pk).update(is_active=True)
        act.record("Opened the account again", account)


def propose_retirement(actor: User, player: Player, day: datetime.date, reason: str) -> RetirementProposal:
    """It changes nothing until the player's region confirms it."""
    require_secretariat(actor)
    with correction(actor, reason) as act:
        player = present_record(player)
        _check_date(act, player, day)
        if player.retirement_proposals.filter(state=State.WAITING).exists():
            raise Refusal(_("This player's retirement is already waiting to be confirmed."))
        _require_not_retired(player, day)
        proposal = player.retirement_proposals.create(
            starts=day, grounds=act.reason, made_by=actor, made_on=act.register.today()
        )
        act.record("Proposed a retirement", player, {"retired": (None, day)})
        subject = _("Please confirm that %s has retired") % player
        path = f"/corrections/retirements/{proposal.pk}/"
        notify(Topic.OFFICE, [Message(officer, subject, act.reason, path) for officer in confirmers(player)])
    return proposal


def may_confirm(user: Visitor, player: Player) -> bool:
    """The secretariat stands in only where the player has no regional secretary."""
    officers = confirmers(player)
    return user in officers if officers else access.is_secretariat(user)


def confirm_retirement(actor: User, proposal: RetirementProposal) -> Status:
    access.require(may_confirm(actor, proposal.player), _("This retirement is for another office to confirm."))
    with correction(actor, proposal.grounds) as act:
        _waiting(proposal).decide(actor, State.GRANTED, "")
        player, day = present_record(proposal.player), proposal.starts
        _require_not_retired(player, day)
        status = player.statuses.create(kind=Kind.RETIRED, starts=day, reason=act.reason)
        act.record("Confirmed a retirement", player, {"retired": (None, day)})
        act.tell(_("You are recorded as retired from %s") % date_format(day), player.pk)
        _replay_from(act, status)
    return status


def decline_retirement(actor: User, proposal: RetirementProposal, reason: str) -> None:
    """The region says no, or the secretariat takes its proposal back."""
    access.require(may_confirm(actor, proposal.player) or access.is_secretariat(actor))
    reason = audit.require_reason(reason)
    with locked_register():
        _waiting(proposal).decide(actor, State.REFUSED, reason)
        audit.record(actor, "Declined a retirement", proposal.player, reason)
        notify(Topic.OFFICE, [Message(proposal.made_by, _("Not retired: %s") % proposal.player, reason)])


def undo_status(actor: User, status: Status, reason: str) -> None:
    require_secretariat(actor)
    with correction(actor, reason) as act:
        stored = Status.objects.filter(pk=status.pk, kind__in=UNDONE_HERE).first()
        if stored is None:
            raise Refusal(_("That death or retirement is not on record."))
        Status.objects.filter(pk=stored.pk).delete()
        if stored.kind == Kind.DECEASED:
            reopen_account(act, stored.player)
        act.record("Undid a death or retirement", stored.player, {stored.kind: (stored.starts, None)})
        act.tell(_("A status entered in error has been taken off your record"), stored.player_id)
        _replay_from(act, stored)


def _replay_from(act: Act, status: Status) -> None:
    if status.kind == Kind.DECEASED:
        act.rejudge(Q(player=status.player_id, revision__date__gt=status.starts))
    act.touch({status.player_id: status.starts})


def _check_date(act: Act, player: Player, day: datetime.date) -> None:
    require_past(act.register, day)
    if player.born and day < player.born:
        raise Refusal(_("%s is before this player was born.") % date_format(day))


def _require_not_retired(player: Player, day: datetime.date) -> None:
    if player.statuses.filter(kind=Kind.RETIRED).exclude(ends__lt=day).exists():
        raise Refusal(_("A retirement on or after %s is on record already. Undo that first.") % date_format(day))


def confirmers(player: Player) -> list[User]:
    return access.holders_of(Role.REGION, player.region)


def _waiting(proposal: RetirementProposal) -> RetirementProposal:
    proposal.refresh_from_db()
    if proposal.state != State.WAITING:
        raise Refusal(_("This has been decided already."))
    return proposal
