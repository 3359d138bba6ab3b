"""Permissions: who holds which office over which place. Services check here, whoever calls them."""

import datetime
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from registry.models.places import Club, District, Region, Zone
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.wording import worded

Visitor = User | AnonymousUser
Role = Appointment.Role
MANAGERS = (Role.REGION, Role.SECRETARIAT)
KEEPERS = (Role.CLUB, Role.DISTRICT, *MANAGERS)
SECRETARIES = (*KEEPERS, Role.ZONE)  # a zonal secretary reads, and changes nothing
OPERATOR = "(operator)"


def require(allowed: bool, message: str = "") -> None:
    if not allowed:
        raise PermissionDenied(message)


def operator() -> User:
    """Return the account that commands and scheduled jobs act as. It cannot sign in."""
    return User.objects.get(username=OPERATOR)


def offices(user: Visitor, *roles: str) -> list[Appointment]:
    """The user's appointments today, in these roles or in any."""
    return [office for office in user.offices if not roles or office.role in roles] if user.is_authenticated else []


def is_secretariat(user: Visitor) -> bool:
    return bool(offices(user, Role.SECRETARIAT))


def require_secretariat(user: Visitor, message: str = "") -> None:
    """The message may hold the federation's words, such as `%(office)s`."""
    if not is_secretariat(user):
        raise PermissionDenied(worded(message or _("Only the %(office)s can do this.")))


def covers(office: Appointment, region: Region | None, club: Club | None = None) -> bool:
    match office.place:
        case Club() as place:
            return club == place
        case District() as place:
            return club is not None and club.district_id == place.pk
        case Region() as place:
            return region == place
        case Zone() as place:
            return region is not None and region.zone_id == place.pk
    return True


def holds_office_over(user: Visitor, roles: tuple[str, ...], region: Region | None, club: Club | None = None) -> bool:
    return any(covers(office, region, club) for office in offices(user, *roles))


def scope(user: Visitor, roles: tuple[str, ...] = SECRETARIES, via: str = "") -> Q:
    """Return a filter for the rows that the user's offices cover.

    The model has `region` and `club`, or reaches them through the prefix `via`, such as "player__".
    """
    paths = {Club: "club", District: "club__district", Region: "region", Zone: "region__zone"}
    return _covered(offices(user, *roles), {place: via + path for place, path in paths.items()})


def club_scope(user: Visitor) -> Q:
    """Return a filter for the clubs that the user's offices cover."""
    paths = {Club: "pk", District: "district", Region: "region", Zone: "region__zone"}
    return _covered(offices(user, *SECRETARIES), paths)


def _covered(held: list[Appointment], paths: dict[Any, str]) -> Q:
    covered = Q(pk__in=[])
    for office in held:
        covered |= Q(**{paths[type(office.place)]: office.place.pk}) if office.place else ~Q(pk__in=[])
    return covered


def is_self(user: Visitor, player: Player) -> bool:
    return user.is_authenticated and user.player_id == player.pk


def one_person_hint() -> str:
    """Return the advice to add when an officer is refused for deciding their own case."""
    return _("If you work alone, tick “One-person office” in the federation's details.")


def may_see_private(user: Visitor, player: Player) -> bool:
    """Whether the user may see contact details, dues, held points, and the page of a hidden member."""
    return is_self(user, player) or holds_office_over(user, SECRETARIES, player.region, player.club)


def may_manage(user: Visitor, player: Player) -> bool:
    return holds_office_over(user, MANAGERS, player.region)


def appointments_on(day: datetime.date) -> QuerySet[Appointment]:
    held = Appointment.objects.held_on(day).filter(user__is_active=True)
    return held.select_related("user__player", "zone", "region", "district", "club")


def holders_of(role: str, region: Region | None = None, club: Club | None = None) -> list[User]:
    held = appointments_on(Register.current().today()).filter(role=role)
    return list({office.user: None for office in held if covers(office, region, club)})
