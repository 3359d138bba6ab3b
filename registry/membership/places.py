"""Keeping the lists of regions, districts and clubs, and each club's dated affiliation."""

import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Visitor
from registry.fees.charges import raise_charge
from registry.models.places import Affiliation, Club, District, Region, Zone
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal

Place = Zone | Region | District | Club
AFFILIATION_FEE = "affiliation"
LIST_KEEPERS = access.MANAGERS
CLUB_DETAILS = ("town", "address", "playing_days", "contact", "website")
FIELDS: dict[type[Place], tuple[str, ...]] = {
    Zone: ("name",),
    Region: ("name", "code", "zone", "active", "payment_details", "payment_address"),
    District: ("name", "region"),
    Club: ("name", "code", "region", "district", *CLUB_DETAILS),
}


def editable_by(user: Visitor, place: Place) -> tuple[str, ...]:
    """Return the fields that the user may edit.

    A region edits its clubs, districts and bank details, and a club its own entry.
    """
    if access.is_secretariat(user):
        return FIELDS[type(place)]
    match place:
        case Region() if access.holds_office_over(user, LIST_KEEPERS, place):
            return ("payment_details", "payment_address")
        case District() | Club() if access.holds_office_over(user, LIST_KEEPERS, place.region):
            return FIELDS[type(place)]
        case Club() if place.pk and access.holds_office_over(user, access.KEEPERS, place.region, place):
            return CLUB_DETAILS
    return ()


@transaction.atomic
def save_place(actor: User, place: Place, reason: str = "", **details: Any) -> None:
    """Add or change a place. The actor must be allowed to edit it both before and after the change."""
    is_new, editable = place.pk is None, editable_by(actor, place)
    before = {field: getattr(place, field, None) for field in details}  # a new district has no region yet
    for field, value in details.items():
        setattr(place, field, value)
    access.require(bool(editable) and set(details) <= set(editable) & set(editable_by(actor, place)))
    if isinstance(place, Club) and place.district and place.district.region != place.region:
        raise Refusal(
            _("The district of %(name)s is in %(region)s.") % {"name": place.district, "region": place.district.region}
        )
    if isinstance(place, District) and place.pk and place.clubs.exclude(region=place.region).exists():
        raise Refusal(_("Move the district's clubs out of it first."))
    others: QuerySet = type(place).objects.exclude(pk=place.pk)
    neighbours = others.filter(region=place.region) if isinstance(place, District | Club) else others
    if neighbours.filter(name__iexact=place.name).exists():
        raise Refusal(_("%s is on the list already.") % place.name)
    if isinstance(place, Region) and Region.with_merged.exclude(pk=place.pk).filter(code__iexact=place.code).exists():
        raise Refusal(_("The code %s is in use.") % place.code)
    place.save()
    labels = {field.name: str(capfirst(field.verbose_name)) for field in place._meta.fields}
    changes = {labels[field]: (before[field], new) for field, new in details.items() if new != before[field]}
    if is_new or changes:
        audit.record(actor, "Added to the list" if is_new else "Changed the details", place, reason, changes)


def may_affiliate(user: Visitor, club: Club) -> bool:
    return access.holds_office_over(user, LIST_KEEPERS, club.region)


@transaction.atomic
def set_affiliation(
    actor: User, period: Affiliation, starts: datetime.date, ends: datetime.date | None, reason: str, fee: int = 0
) -> None:
    """Adds a period, or changes one. `fee` is what the club is to pay its region, in hundredths."""
    access.require(may_affiliate(actor, period.club))
    if ends and ends < starts:
        raise Refusal(_("The period ends before it starts."))
    others = period.club.affiliations.exclude(pk=period.pk).exclude(ends__lt=starts)
    if clash := others.filter(starts__lte=ends or datetime.date.max).first():
        raise Refusal(_("That overlaps the period from %s. Change that one instead.") % clash.starts)
    changes = {"From": (period.starts, starts), "Until": (period.ends, ends)}
    audit.record(actor, "Recorded affiliation", period.club, audit.require_reason(reason), changes)
    period.starts, period.ends = starts, ends
    period.save()
    raise_charge(Register.current(), AFFILIATION_FEE, payer=period.club.name, region=period.club.region, amount=fee)


def clubs_of(user: Visitor, day: datetime.date) -> QuerySet[Club]:
    """Return the clubs that the user's offices cover, annotated with whether each is `affiliated` on that day."""
    clubs = Club.objects.filter(access.club_scope(user))
    return clubs.annotate(affiliated=affiliated_in(day, day)).select_related("region", "district")


def is_affiliated(club: Club, day: datetime.date) -> bool:
    return Club.objects.filter(affiliated_in(day, day), pk=club.pk).exists()


def affiliated_in(first_day: datetime.date, last_day: datetime.date) -> Q:
    """The clubs that were affiliated on any of those days."""
    periods = Affiliation.objects.filter(club=OuterRef("pk"))
    return ~Exists(periods) | Exists(periods.filter(starts__lte=last_day).exclude(ends__lt=first_day))
