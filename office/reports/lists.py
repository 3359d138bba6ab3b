"""Lists of people on a day: for the World Bridge Federation, of directors, and the declared record."""

import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.models.closings import Close
from office.reports.members import region_names, totals_and_ranks
from office.reports.scope import ReportScope, place_filter
from office.reports.storage import PlayerRow
from registry import access
from registry.exports.tables import ReportTable
from registry.players.standing import member_on, with_standing
from tournaments.models.events import Event


def members_on(scope: ReportScope) -> QuerySet[Any]:
    """The members on the last day, each with `member_state` and `paid_until` as they stood on it."""
    day = min(scope.ends, scope.register.today())
    members = scope.players_on(day).filter(member_on(day), merged_into=None, erased_at=None)
    return with_standing(members, scope.register, day).order_by("search_name", "pk")


def wbf_file(scope: ReportScope) -> list[ReportTable]:
    new_year, regions = scope.ends.replace(month=1, day=1), region_names()
    members = members_on(scope).filter(Q(paid_until=None, owes_from=None) | Q(paid_until__gte=new_year))
    fields = ("pk", "number", "name", "sex", "born", "country", "joined", "region_then")
    rows = [PlayerRow(pk, [*cells, regions[region]], private=3) for pk, *cells, region in members.values_list(*fields)]
    personal = [_("Name"), _("Sex"), _("Born"), _("Country")]
    note = _("Leaves out guests, the deceased, the expelled, and those whose dues ran out before the year began.")
    return [
        ReportTable([scope.word("member_id"), *personal, _("Joined"), scope.word("region")], rows, _("Members"), note)
    ]


def directors(scope: ReportScope) -> list[ReportTable]:
    panel = access.appointments_on(scope.ends).filter(role=access.Role.DIRECTOR)
    panel = panel.filter(place_filter(scope.place) | place_filter(scope.place, region="club__region"))
    year = (scope.ends.replace(month=1, day=1), scope.ends)
    directed = Event.objects.filter(date__range=year, posted__void=False).values_list("director")
    counts = dict(directed.annotate(Count("pk")).order_by())
    rows = []
    for office in panel.order_by("user__name", "pk"):
        user, place = office.user, str(office.place or _("Anywhere"))
        who = [user.player.number, user.player.name] if user.player else [None, str(user)]
        term = [office.starts, office.ends, counts.get(user.pk, 0)]
        rows.append(PlayerRow(user.player_id, [*who, office.director_class, place, *term]))
    columns = [_("Name"), _("Class"), _("Directs in"), _("From"), _("Until"), _("Events this year")]
    return [ReportTable([scope.word("member_id"), *columns], rows, _("Directors"))]


def declarations() -> dict[datetime.date, datetime.date]:
    """Each day on which the record was declared, newest first, with the last day for reporting a discrepancy."""
    closes = Close.objects.committed().order_by("-date")
    return {close.date: until for close in closes if (until := close.objections_until)}


def declaration(scope: ReportScope) -> list[ReportTable]:
    note = _("The record was not declared on this day, so this list is for information.")
    if until := declarations().get(scope.ends):
        note = _("Report any discrepancy by %s. These totals are then carried into the new record.") % date_format(
            until
        )
    return [totals_and_ranks(scope, scope.players_on(scope.ends), _("Totals and ranks"), note)]
