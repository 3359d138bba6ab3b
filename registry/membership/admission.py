"""Approves or declines an application to join."""

from django.db import transaction
from django.utils.translation import gettext as _

from registry import access, audit
from registry.accounts.codes import mail_code
from registry.fees import payments
from registry.fees.charges import cancel_if_unpaid, is_settled
from registry.fees.dues import take_back_first_year
from registry.locking import Subject, lock_players, lock_row, locked
from registry.membership import numbers
from registry.membership.joining import email_applicant, enrol
from registry.membership.lookalikes import lookalikes
from registry.models.applications import Application
from registry.models.notices import Notice
from registry.models.players import PERSONAL, Player
from registry.models.users import User
from registry.players.facts import recheck_holds
from registry.players.roster import live_records
from rulesets.refusal import Finding, Refusal

State = Application.State


def approve(
    actor: User,
    application: Application,
    *,
    number: str = "",
    fee_arrived: bool = False,
    distinct: bool = False,
    guest: Player | None = None,
) -> Player:
    """Register the applicant.

    `distinct` confirms that any lookalikes are other people, and `guest` is the applicant's existing record, as a
    guest or from an application that was declined.
    """
    access.require_secretariat(actor)
    with locked(Subject.MEMBER_IDS) as register:
        _require_waiting(application, guest)
        likely = [
            each.player for each in lookalikes(application, live_records()) if each.likely and each.player != guest
        ]
        if likely and not distinct:
            message = _("This may be %s. Compare them, and approve only if this is somebody else.")
            raise Refusal(Finding("lookalike", message % ", ".join(map(str, likely))))
        if guest and (application.player or not (guest.guest or guest.declined)):
            raise Refusal(_("Only a guest's or declined record can be taken over, by an applicant who has none."))
        if charge := application.charge:
            lock_row(charge)
        if charge and charge.is_open and fee_arrived:
            payments.confirm(actor, charge)
        if not is_settled(charge):
            raise Refusal(Finding("unpaid", _("The fee must first be confirmed as paid, or waived.")))
        player = application.player or guest
        if player is None or guest or application.temporary or number:
            number = number or numbers.next_number(register, register.id_pattern, application.region)
            if player:
                numbers.renumber(actor, player, number, _("A permanent ID, on registration."))
            else:
                player = Player(number=numbers.require_unused_id(number))
        if application.player is None:
            paid_on = charge.paid_on if charge and charge.paid_on else application.applied_on
            enrol(register, application, player, joined := max(application.applied_on, paid_on))
            if guest:
                recheck_holds(actor, player, joined, _("The player had registered by then."))
        others = _("Not the same person as %s.") % ", ".join(each.number for each in likely) if likely else ""
        audit.record(actor, "Approved the registration", player, others)
        email_applicant(
            application, _("You are registered"), _("Your ID is %s. Quote it at every event.") % player.number
        )
        mail_code(player)
        _close(application, State.APPROVED)
        return player


def decline(actor: User, application: Application, reason: str) -> None:
    """Decline an application.

    An ID given on the spot is kept, so that results still lead to it. Its record is hidden, and is no member's.
    """
    access.require_secretariat(actor)
    with transaction.atomic():
        _require_waiting(application)
        application.answer = audit.require_reason(reason)
        cancel_if_unpaid(application.charge)
        if player := application.player:
            player.declined = player.hidden = True
            player.save(update_fields=["declined", "hidden"])
            take_back_first_year(player)
            recheck_holds(actor, player, application.applied_on, _("The registration was declined."))
        audit.record(actor, "Declined a registration", application, reason)
        email_applicant(application, _("Your application was not accepted"), application.answer)
        _close(application, State.DECLINED)


def _require_waiting(application: Application, guest: Player | None = None) -> None:
    lock_players([application.player_id, guest.pk if guest else None])
    lock_row(application)
    if guest:
        guest.refresh_from_db()
    if application.state != State.WAITING:
        raise Refusal(_("This application has already been answered."))


def _close(application: Application, state: State) -> None:
    Notice.objects.filter(player=None, user=None, path=application.get_absolute_url()).update(player=application.player)
    application.photo.delete(save=False)
    for field in ("name", *PERSONAL):
        setattr(application, field, None if field == "born" else "")
    application.state = state
    application.save()
