"""Asking to join: online, or through a director on the spot. Foreign guests get a record without joining."""

import datetime

from django.conf import settings
from django.core.files import File
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registry import access, audit, jobs
from registry.fees import dues, payments
from registry.fees.charges import raise_charge
from registry.locking import Subject, locked
from registry.membership import numbers
from registry.membership.details import check_details, tidy_name
from registry.membership.lookalikes import lookalikes
from registry.membership.photos import reencode_photo
from registry.models.applications import Application
from registry.models.notices import Notice, Topic
from registry.models.places import Region
from registry.models.players import PERSONAL, Player
from registry.models.register import Register
from registry.models.users import User
from registry.names import folded
from registry.players.roster import live_records
from registry.players.search import public_players
from rulesets.refusal import Finding, Refusal

RECRUITERS = (access.Role.DIRECTOR, *access.KEEPERS)


def apply(application: Application, photo: File | None = None) -> Application:
    """Save an application, from anybody. The same form sent twice has one token, and makes one application."""
    with locked(Subject.APPLICATIONS) as register:
        if sent := Application.objects.filter(token=application.token).first():
            return sent
        _lodge(register, application, photo)
        email_applicant(
            application, _("Your application to register"), _("This page shows how it stands, and any fee:")
        )
        return application


def register_on_the_spot(
    actor: User, application: Application, photo: File | None = None, reference: str = "", distinct: bool = False
) -> Application:
    """Give an applicant an ID to play under today, for the secretariat to approve later.

    `reference` is the payment's.
    """
    access.require(bool(access.offices(actor, *RECRUITERS)))
    if application.region and application.region not in regions_recruited_by(actor):
        message = _("You cannot give an ID in %s. The newcomer can apply online, or ask one of its officers.")
        raise Refusal(message % application.region)
    with locked(Subject.MEMBER_IDS) as register:
        if sent := Application.objects.filter(token=application.token).first():
            return sent
        application.name = tidy_name(application.name)
        if not distinct and (
            likely := [each.player for each in lookalikes(application, public_players()) if each.likely]
        ):
            message = _("This may be %s. If so, use that ID. If not, tick that this is somebody else.")
            raise Refusal(Finding("lookalike", message % ", ".join(map(str, likely))))
        temporary = register.edition.book.policy.temporary_id_pattern
        if register.fee_amount(dues.REGISTRATION) and not temporary and not reference.strip():
            raise Refusal(_("An ID is given only once the fee is paid. Say how it was paid."))
        application.taken_by, application.temporary = actor, bool(temporary)
        _lodge(register, application, photo)
        number = numbers.next_number(register, temporary or register.id_pattern, application.region)
        player = enrol(register, application, Player(number=number), application.applied_on)
        if application.charge and reference.strip():
            payments.report(application.charge, reference, application.applied_on)
        audit.record(actor, "Registered on the spot", player)
        return application


def regions_recruited_by(user: User) -> QuerySet[Region]:
    """Return the regions in which the user may give an ID. An office that lies in no region covers them all."""
    homes = [office.home_region for office in access.offices(user, *RECRUITERS)]
    return Region.objects.all() if None in homes else Region.objects.filter(pk__in=[home.pk for home in homes if home])


def add_guest(actor: User, name: str, country: str) -> Player:
    """Create a foreign guest's record, or return their existing one, so that their tournaments can be counted."""
    access.require(bool(access.offices(actor, *RECRUITERS)))
    with locked(Subject.MEMBER_IDS) as register:
        if known := live_records().filter(guest=True, search_name=folded(name), country__iexact=country).first():
            return known
        number = numbers.next_number(register, numbers.GUEST_PATTERN, None)
        guest = Player.objects.create(number=number, name=tidy_name(name), country=country, guest=True)
        audit.record(actor, "Added a foreign guest", guest)
        return guest


def enrol(register: Register, application: Application, player: Player, day: datetime.date) -> Player:
    """Put the applicant on the register. The registration fee covers the first year's dues."""
    for field in ("name", "region", "club", *PERSONAL):
        setattr(player, field, getattr(application, field) or getattr(player, field))
    if player.declined:
        player.declined = player.hidden = False
    player.joined, player.guest, player.owes_from = day, False, None
    player.save()
    application.player, application.photo = player, ""
    application.save()
    if charge := application.charge:
        charge.player, charge.payer = player, ""
        charge.save(update_fields=["player", "payer"])
    dues.cover_first_year(register, player, day)
    return player


def email_applicant(application: Application, subject: str, body: str) -> None:
    """Email an applicant. The address is unverified, so the message must not include anything that they typed."""
    if application.email:
        about = {"topic": Topic.RECORD, "player": application.player, "path": application.get_absolute_url()}
        notice = Notice.objects.create(email=application.email, subject=subject, body=body, **about)
        if settings.SENDS_MAIL:
            jobs.enqueue("mail-applicant", notice=notice.pk)


def _lodge(register: Register, application: Application, photo: File | None) -> None:
    application.name = tidy_name(application.name)
    check_details(register, application)
    if application.club and application.club.region not in (None, application.region):
        raise Refusal(_("%(club)s is in %(region)s.") % {"club": application.club, "region": application.club.region})
    if photo:
        application.photo = reencode_photo(photo)
    application.applied_on = register.today()
    application.charge = raise_charge(register, dues.REGISTRATION, payer=application.name, region=application.region)
    application.save()
