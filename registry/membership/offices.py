"""Appoints officers and directors, and ends or hands over an office."""

import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Role, Visitor
from registry.accounts.codes import mail_code
from registry.accounts.holders import Holder, account_of, holders_named, may_have_account, new_account
from registry.fees.dues import DAY
from registry.locking import Subject, locked
from registry.models.facts import Status
from registry.models.notices import Topic
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.notices import Message, notify
from registry.wording import worded
from rulesets.refusal import Refusal

APPOINTERS = access.MANAGERS
REGIONAL_GIFTS = (Role.DIRECTOR, Role.CLUB, Role.DISTRICT)  # the offices that a region fills
POST = ("role", "zone", "region", "district", "club")


def may_appoint(user: Visitor, office: Appointment) -> bool:
    return access.is_secretariat(user) or (
        office.role in REGIONAL_GIFTS and access.holds_office_over(user, APPOINTERS, office.home_region)
    )


def may_hand_over(user: Visitor, office: Appointment) -> bool:
    """Whether the user may name a successor.

    A secretary may name their own, and a directorship cannot be handed over.
    """
    return office.role != Role.DIRECTOR and (office in access.offices(user) or may_appoint(user, office))


def staff_of(user: Visitor) -> QuerySet[Appointment]:
    """Return the past and present appointments that the user may see: all, or their region's and their own."""
    staff = Appointment.objects.exclude(user__username=access.OPERATOR).select_related(
        "user__player", "zone", "region", "district__region", "club__region"
    )
    if access.is_secretariat(user):
        return staff
    regions = [office.region for office in access.offices(user, Role.REGION)]
    return staff.filter(
        Q(user=user.pk) | Q(region__in=regions) | Q(district__region__in=regions) | Q(club__region__in=regions)
    )


def appoint(actor: User, office: Appointment, holder: Holder, reason: str = "") -> Appointment:
    """Save an appointment. The holder is a member or an account, which may be new and unsaved."""
    access.require(may_appoint(actor, office))
    with locked(Subject.OFFICES) as register:
        return _install(register, actor, office, holder, reason)


def reclassify(actor: User, office: Appointment, director_class: str, reason: str) -> None:
    access.require(may_appoint(actor, office))
    with locked(Subject.OFFICES) as register:
        office.refresh_from_db()
        _require_not_own_directorship(actor, office)
        changes = {"Class": (office.director_class, director_class)}
        office.director_class = director_class
        _check_class(register, office)
        office.save()
        audit.record(actor, "Changed the director's class", office, audit.require_reason(reason), changes)


def end(actor: User, office: Appointment, leaves_on: datetime.date, reason: str) -> None:
    """End an appointment. `leaves_on` is the first day without the office, and anybody may resign their own."""
    access.require(office.user == actor or may_appoint(actor, office))
    with locked(Subject.OFFICES) as register:
        _vacate(register, actor, office, leaves_on, reason)


def hand_over(actor: User, office: Appointment, successor: Holder, day: datetime.date, reason: str) -> Appointment:
    """Appoint a successor and end the appointment. The successor gets the office's queues from that day."""
    access.require(may_hand_over(actor, office))
    with locked(Subject.OFFICES) as register:
        following = Appointment(starts=day, **{field: getattr(office, field) for field in POST})
        _install(register, actor, following, successor, reason)
        _vacate(register, actor, office, day, reason)
        return following


def _install(register: Register, actor: User, office: Appointment, holder: Holder, reason: str) -> Appointment:
    title = next((title for role, title in register.federation.roles.items() if role == office.role), None)
    if title is None:
        raise Refusal(_("This federation has no such office."))
    if office.place is None and office.role not in (Role.DIRECTOR, Role.SECRETARIAT):
        raise Refusal(_("Choose the place that this secretary looks after."))
    _check_class(register, office)
    office.user = _account_for(holder)
    _require_not_own_directorship(actor, office)
    first_day = max(office.starts, register.today())
    if Status.objects.on(first_day).filter(player__user=office.user, kind=Status.Kind.EXPELLED).exists():
        raise Refusal(_("%s has been expelled, and so cannot hold an office.") % office.user)
    same = office.user.appointments.filter(**{field: getattr(office, field) for field in POST})
    if same.exclude(ends__lt=office.starts).exists():
        raise Refusal(_("%s holds that office already.") % office.user)
    office.save()
    audit.record(actor, f"Appointed from {office.starts}", office, reason)
    post = f"{title}, {office.place}" if office.place else title
    body = _("You are appointed as %(post)s from %(day)s.") % {"post": post, "day": office.starts}
    notify(Topic.OFFICE, [Message(office.user, _("You have been appointed"), body, "/home/")])
    if not office.user.has_usable_password():
        mail_code(holder)
    return office


def _account_for(holder: Holder) -> User:
    """Return the holder's account, creating it if need be. One with no email takes the member's, for recovery."""
    if not may_have_account(holder):
        raise Refusal(_("%s cannot sign in, and so cannot hold an office.") % holder)
    account = holder if isinstance(holder, User) else account_of(holder) or new_account(holder)
    if account.pk is None:
        if isinstance(holder, User) and holders_named(holder.username):
            raise Refusal(_("Somebody already signs in as %s.") % holder.username)
        account.set_unusable_password()
    account.email = account.email or holder.email
    account.save()
    return account


def _vacate(register: Register, actor: User, office: Appointment, day: datetime.date, reason: str) -> None:
    access.require(office.user.username != access.OPERATOR)
    office.refresh_from_db()
    if office.ends and office.ends < max(day, register.today()):
        raise Refusal(_("That office already ends on %s.") % office.ends)
    office.ends = max(day, office.starts) - DAY
    office.save()
    remaining = access.appointments_on(max(day, register.today())).filter(role=Role.SECRETARIAT, ends=None)
    if office.role == Role.SECRETARIAT and not remaining.exists():
        raise Refusal(worded(_("Nobody would be left in the %(office)s. Appoint a successor first.")))
    audit.record(actor, f"Ended on {office.ends}", office, audit.require_reason(reason))


def _require_not_own_directorship(actor: User, office: Appointment) -> None:
    """A director's class decides which events earn points, so a region's officer does not choose their own."""
    if office.role == Role.DIRECTOR and office.user == actor and not access.is_secretariat(actor):
        raise Refusal(worded(_("You cannot make yourself a director, or change your own class. Ask the %(office)s.")))


def _check_class(register: Register, office: Appointment) -> None:
    classes = register.federation.director_classes if office.role == Role.DIRECTOR else ()
    if office.director_class not in ("", *classes):
        raise Refusal(_("Only a director has a class, and it must be one of the federation's."))
