"""Who may read which report, for which places and periods."""

from django.db.models import Q, QuerySet

from office.models.reports import IssuedReport
from office.reports import lists
from office.reports.catalogue import CLUB_LIST, DECLARATION, KINDS, ReportKind
from office.reports.periods import Period, club_year_ends, recent_periods
from office.reports.scope import ReportPlace, ReportScope, place_filter, place_key
from registry import access
from registry.access import Role, Visitor
from registry.exports.tables import Report
from registry.models.places import Club, Region, Zone
from registry.models.register import Register
from registry.models.users import Appointment, User

PERIODS_OFFERED = 4


def kinds_for(user: Visitor, register: Register) -> list[ReportKind]:
    return [kind for kind in KINDS if kind.is_offered(register) and _offices(user, kind)]


def places_for(user: Visitor, kind: ReportKind) -> dict[str, ReportPlace]:
    """Return the places for which the user may read this report, by `place_key`: their own, then those under it."""
    places: list[ReportPlace] = []
    for office in _offices(user, kind):
        if office.role in kind.levels:
            places.append(office.place)
        if Role.ZONE in kind.levels and office.role == Role.SECRETARIAT:
            places += Zone.objects.all()
        if Role.REGION in kind.levels and office.role in (Role.SECRETARIAT, Role.ZONE):
            places += Region.objects.filter(place_filter(office.place, region="pk"))
        if Role.CLUB in kind.levels:
            places += Club.objects.filter(place_filter(office.place, club="pk"))
    return {place_key(place): place for place in places}


def periods_for(register: Register, kind: ReportKind) -> list[Period]:
    """Return the periods on offer, the current one first. A list as of a day has periods of one day."""
    today = register.today()
    if not kind.months:
        year_ends = (ends for _starts, ends in recent_periods(today, 12, PERIODS_OFFERED)[1:])
        return [(day, day) for day in (today, *(lists.declarations() if kind is DECLARATION else year_ends))]
    year_ends_on = club_year_ends(register) if kind is CLUB_LIST else (12, 31)
    return recent_periods(today, kind.months, PERIODS_OFFERED, year_ends_on)


def usual_period(kind: ReportKind, periods: list[Period]) -> Period:
    """Return the default period: the last finished one for a rulebook's report, and the current one for any other."""
    return periods[0] if kind.offered else periods[:2][-1]


def make_report(actor: User, kind: ReportKind, scope: ReportScope) -> Report:
    access.require(kind.is_offered(scope.register) and place_key(scope.place) in places_for(actor, kind))
    return kind.make(scope)


def issued_to(user: Visitor, register: Register) -> QuerySet[IssuedReport]:
    """Return the issued reports that this user may read, newest first."""
    if access.is_secretariat(user):
        return IssuedReport.objects.all()
    theirs = Q(pk__in=[])
    kept = {place_key(old): f"region-{old.merged_into_id}" for old in Region.with_merged.exclude(merged_into=None)}
    kept |= {place_key(old): f"club-{old.merged_into_id}" for old in Club.with_merged.exclude(merged_into=None)}
    for kind in kinds_for(user, register):
        places = places_for(user, kind)
        taken_in = [old for old, new in kept.items() if new in places]
        theirs |= Q(kind=kind.key, place__in=[*places, *taken_in])
    return IssuedReport.objects.filter(theirs)


def _offices(user: Visitor, kind: ReportKind) -> list[Appointment]:
    return access.offices(user, Role.SECRETARIAT, *kind.levels, *kind.overseers)
