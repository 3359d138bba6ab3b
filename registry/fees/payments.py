"""Payments: the payer reports one, and the office that is owed confirms it, sends it back, waives or cancels it."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from registry import access, audit
from registry.fees import dues
from registry.fees.charges import cancel_if_unpaid, is_own_renewal, may_collect
from registry.locking import Subject, lock, lock_players, lock_row, locked_row
from registry.models.applications import Application
from registry.models.clubs import CollectedRenewal
from registry.models.facts import Dues
from registry.models.fees import Charge
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from registry.players.facts import recheck_holds
from rulesets.refusal import Finding, Refusal

State = Charge.State


def report(charge: Charge, reference: str, paid_on: datetime.date) -> None:
    """Record that the payer says they have paid. Anyone with the link may, and it has no effect until confirmed."""
    with locked_row(charge) as register:
        _require_open(charge)
        if not reference.strip():
            raise Refusal(_("Give the reference of the payment, so that the office can find it."))
        if paid_on.year < register.today().year - 1:
            raise Refusal(_("That day is too long ago. Check the year."))
        charge.reference, charge.paid_on = reference.strip(), _not_in_future(register, paid_on)
        charge.state, charge.remark = State.REPORTED, ""
        charge.save()


def confirm(actor: User, charge: Charge, reference: str = "", paid_on: datetime.date | None = None) -> bool:
    """Confirm that the money has arrived, and issue a receipt. False if it had one, and so nothing was changed."""
    with _collecting(actor, charge) as register:
        if charge.state == State.PAID:
            return False
        _require_open(charge)
        _require_not_own_renewal(actor, charge)
        charge.reference = reference.strip() or charge.reference
        charge.paid_on = _not_in_future(register, paid_on or charge.paid_on or register.today())
        charge.state, charge.remark, charge.received_by = State.PAID, "", actor
        charge.receipt = charge.receipt or _next_receipt(register, charge)
        _renew(register, actor, charge, charge.paid_on)
        audit.record(actor, f"Confirmed a payment, receipt {charge.receipt}", charge)
        _tell(charge, _("Receipt %s") % charge.receipt, _("Thank you. Your payment has arrived."))
    return True


def confirm_all(actor: User, charges: Iterable[Charge]) -> int:
    """Confirm these payments as their payers reported them, all or none, and return how many got a receipt."""
    ticked = list(charges)
    with transaction.atomic():
        lock_charges(ticked)
        return sum([confirm(actor, charge) for charge in ticked])


def send_back(actor: User, charge: Charge, reason: str) -> None:
    """Make a charge due again, because its reported payment cannot be found or it was cancelled in error."""
    with _collecting(actor, charge):
        if charge.state != State.CANCELLED:
            _require_open(charge)
        elif charge.fee == dues.RENEWAL and not charge.player:
            raise Refusal(_("These renewals are back on the club's list. Ask the club to send them on again."))
        charge.state, charge.remark, charge.paid_on = State.DUE, audit.require_reason(reason), None
        if charge.region and charge.player and charge.fee == dues.RENEWAL and not charge.receipt:
            charge.region = charge.player.region or charge.region  # arrears follow a member who has since moved
        audit.record(actor, "Asked for a payment again", charge, reason)
        _tell(charge, _("A fee is still to be paid"), charge.remark)


def waive(actor: User, charge: Charge, reason: str) -> None:
    with _collecting(actor, charge) as register:
        _require_open(charge)
        _require_not_own_renewal(actor, charge)
        charge.state, charge.remark, charge.received_by = State.WAIVED, audit.require_reason(reason), actor
        _renew(register, actor, charge, register.today())
        audit.record(actor, "Waived a fee", charge, reason)


def cancel(actor: User, charge: Charge, reason: str) -> None:
    """Cancel a charge. If it was confirmed, its receipt becomes void and the period that it bought is removed."""
    with _collecting(actor, charge):
        was_cancelled, was_settled = charge.state == State.CANCELLED, charge.is_settled
        charge.state, charge.remark = State.CANCELLED, audit.require_reason(reason)
        if not was_cancelled and (applicant := _applicant(charge)):
            dues.take_back_first_year(applicant)
            recheck_holds(actor, applicant, applicant.joined or datetime.date.min, _("A payment was cancelled."))
        for period in Dues.objects.filter(source=charge.source):
            period.delete()
            recheck_holds(actor, period.player, period.starts or period.ends, _("A payment was cancelled."))
        audit.record(actor, f"Voided receipt {charge.receipt}" if charge.receipt else "Cancelled a fee", charge, reason)
        if was_settled:
            _tell(charge, _("A fee no longer counts as paid"), charge.remark)
            _tell_club_members(charge)


def lock_charges(charges: list[Charge]) -> None:
    """Lock and reload the charges. Their payers are locked too, since a payment changes a member's dues."""
    lock_players(_payers(charges))
    for charge in sorted(charges, key=lambda charge: charge.pk):
        lock_row(charge)
    lock_players(_payers(charges))  # a merge may have changed a payer while we waited


def _payers(charges: list[Charge]) -> list[int | None]:
    through_clubs = CollectedRenewal.objects.filter(charge__in=charges).values_list("player", flat=True)
    return [*(charge.player_id for charge in charges), *through_clubs]


@contextmanager
def _collecting(actor: User, charge: Charge) -> Iterator[Register]:
    with transaction.atomic():
        lock_charges([charge])
        access.require(may_collect(actor, charge), _("This fee is owed to another office."))
        yield Register.current()
        charge.save()


def _require_open(charge: Charge) -> None:
    if not charge.is_open:
        raise Refusal(_("This fee is already %s.") % charge.get_state_display().lower())


def _require_not_own_renewal(actor: User, charge: Charge) -> None:
    if is_own_renewal(actor, charge):
        message = _("Nothing was recorded: the dues of %s are your own, so a colleague must confirm or waive them.")
        hint = access.one_person_hint() if access.is_secretariat(actor) else ""
        raise Refusal(Finding("own-points", f"{message % (charge.player or actor.player)} {hint}".strip()))


def _not_in_future(register: Register, day: datetime.date) -> datetime.date:
    if day > register.today():
        raise Refusal(_("The day of a payment cannot be in the future."))
    return day


def _next_receipt(register: Register, charge: Charge) -> str:
    """Return the next receipt number. The federation and each region have a series of their own."""
    lock(Subject.RECEIPTS)
    series = (
        f"{register.federation.short_name}-{charge.region.code}" if charge.region else register.federation.short_name
    )
    # By the numbers themselves, since a merge brings another region's receipts along.
    issued = Charge.objects.filter(receipt__startswith=series, receipt__regex=rf"^{re.escape(series)}-[0-9]{{6}}$")
    last = issued.aggregate(last=Max("receipt", default="0"))["last"]
    return f"{series}-{int(last.rpartition('-')[-1]) + 1:06}"


def _renew(register: Register, actor: User, charge: Charge, day: datetime.date) -> None:
    if charge.fee == dues.RENEWAL and charge.player:
        charge.year = _buy_year(register, actor, charge, charge.player, charge.year, day)
    elif charge.fee == dues.RENEWAL:
        _renew_through_club(register, actor, charge, day)
    elif (applicant := _applicant(charge)) and applicant.owes_from:
        dues.cover_first_year(register, applicant, max(day, applicant.owes_from))
        recheck_holds(actor, applicant, applicant.joined or datetime.date.min, _("The dues had been paid by then."))


def _renew_through_club(register: Register, actor: User, charge: Charge, day: datetime.date) -> None:
    told = []
    for row in charge.collected.select_related("player", "club").order_by("year", "pk"):
        cancel_if_unpaid(row.player.charges.filter(fee=dues.RENEWAL, year=row.year, state=State.DUE).first())
        row.year = _buy_year(register, actor, charge, row.player, row.year, day)
        row.save()
        audit.record(actor, f"Renewed for {row.year} through {row.club}", row)
        subject = _("Your dues for %s are paid") % row.year
        told.append(Message(row.player, subject, _("%s collected them and sent them on.") % row.club))
    notify(Topic.DUES, told)


def _buy_year(
    register: Register, actor: User, charge: Charge, player: Player, year: int | None, day: datetime.date
) -> int:
    """Give the player the period that the charge pays for, and return its year."""
    period = dues.create_paid_period(register, player, charge, day, year)
    if period.starts and period.starts <= register.today():
        recheck_holds(actor, player, period.starts, _("The dues had been paid by then."))
    return period.ends.year


def _applicant(charge: Charge) -> Player | None:
    """Return the record that this charge registered. A declined application's may since have registered afresh."""
    if charge.fee != dues.REGISTRATION:
        return None
    application = Application.objects.filter(charge=charge).exclude(state=Application.State.DECLINED).first()
    return application.player if application else None


def _tell_club_members(voided: Charge) -> None:
    """They were told that their dues were paid. The reason is the club's affair, and is left out."""
    subject = _("Your dues for %s no longer count as paid")
    body = _("The payment that %s sent on was cancelled. Ask the club's secretary.")
    rows = voided.collected.select_related("player", "club")
    notify(Topic.DUES, [Message(row.player, subject % row.year, body % row.club) for row in rows])


def _tell(charge: Charge, subject: str, body: str) -> None:
    payers: list[Player | User] = [payer] if (payer := charge.player or charge.user) else []
    if row := charge.collected.first():
        payers += access.holders_of(access.Role.CLUB, row.club.region, row.club)
    notify(Topic.DUES, [Message(each, subject, f"{charge}\n\n{body}", charge.get_absolute_url()) for each in payers])
