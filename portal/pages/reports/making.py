"""Making a report at once or, for a place with many players, in a job."""

import datetime
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.urls import reverse

from office.reports import storage
from office.reports.catalogue import ReportKind
from office.reports.permissions import make_report
from office.reports.scope import ReportScope, place_filter, place_key
from portal.pages.background.answers import Prepared, in_background, is_followed_up
from portal.pages.downloads import download
from registry.exports.tables import Report
from registry.models.players import Player
from registry.models.users import User

MOST_PLAYERS_AT_ONCE = 1_000


class MadeReport(NamedTuple):
    report: Report
    stood_at: datetime.datetime | None = None  # when it was asked for, if the register has changed since


def report_file(
    request: HttpRequest, user: User, kind: ReportKind, scope: ReportScope, extension: str
) -> HttpResponseBase:
    def make() -> HttpResponse:
        return download(make_report(user, kind, scope), extension)

    if not _needs_job(request, scope):
        return make()
    return in_background(request, make, address=_address(kind, scope, format=extension))


def report_to_show(
    request: HttpRequest, user: User, kind: ReportKind, scope: ReportScope
) -> MadeReport | HttpResponseBase:
    """Return the report, or else what to answer while it is being made."""

    def make() -> HttpResponse:
        report = make_report(user, kind, scope)
        return HttpResponse(
            msgspec.json.encode([report.title, storage.tables_to_json(report.tables), report.subtitle], enc_hook=str)
        )

    if not _needs_job(request, scope):
        return MadeReport(make_report(user, kind, scope))
    answer = in_background(request, make, address=_address(kind, scope))
    if not isinstance(answer, Prepared):
        return answer
    title, tables, subtitle = msgspec.json.decode(answer.read())
    report = Report(title, storage.tables_from_json(tables), subtitle)
    return MadeReport(report, answer.job.created_at if answer.is_out_of_date() else None)


def is_large(scope: ReportScope) -> bool:
    return Player.objects.filter(place_filter(scope.place)).order_by()[MOST_PLAYERS_AT_ONCE:].exists()


def _needs_job(request: HttpRequest, scope: ReportScope) -> bool:
    return is_followed_up(request) or is_large(scope)


def _address(kind: ReportKind, scope: ReportScope, **more: str) -> tuple[str, QueryDict]:
    """The page's address with nothing left to defaults, which differ from reader to reader."""
    query = QueryDict(mutable=True)
    days = {"starts": scope.starts, "ends": scope.ends, "published": scope.published_on}
    query.update({"place": place_key(scope.place), **{name: str(day) for name, day in days.items() if day}, **more})
    return reverse("reports:report", args=[kind.key]), query
