"""The list of reports, each report as the register stands, and the copies that were issued."""

from collections.abc import Mapping

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from msgspec.structs import replace

from office.reports import issuing, permissions
from office.reports.catalogue import KINDS
from portal.middleware import SignedInRequest
from portal.pages.downloads import TABLE_FORMATS, download_table
from portal.pages.gates import officers_only, refusals_on
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from portal.pages.reports.forms import ReportScopeForm
from portal.pages.reports.making import MadeReport, is_large, report_file, report_to_show
from registry import access
from registry.exports.tables import Report

ROWS_A_PAGE = 100
secretaries_only = officers_only(*access.SECRETARIES)


@secretaries_only
def index(request: SignedInRequest) -> HttpResponse:
    context = {
        "kinds": permissions.kinds_for(request.user, request.register),
        "page": page_of(request, permissions.issued_to(request.user, request.register).defer("tables")),
    }
    return render(request, "reports/index.html", context)


@secretaries_only
def report(request: SignedInRequest, key: str) -> HttpResponseBase:
    """Show a report or, on a POST, issue it."""
    register = request.register
    kind = next((kind for kind in KINDS if kind.key == key and kind.is_offered(register)), None)
    if kind is None:
        raise Http404
    places, periods = permissions.places_for(request.user, kind), permissions.periods_for(register, kind)
    access.require(kind in permissions.kinds_for(request.user, register))
    if len(places) > 1 and not request.GET and not access.offices(request.user, *kind.levels):
        return render(request, "reports/places.html", {"kind": kind, "places": places})
    form = ReportScopeForm(request.GET, register, kind, places, permissions.usual_period(kind, periods))
    context = {"kind": kind, "form": form, "periods": periods, "places": places}
    if not form.is_valid():
        access.require(not (places and form.has_error("place")), _("That place is not one that you look after."))
        return render(request, "reports/report.html", context)
    scope = form.scope
    if request.method == "POST":
        with refusals_on(request):
            reason = request.POST.get("reason", "")
            if is_large(scope):
                job = issuing.start_issuing(request.user, kind, scope, reason)
                return redirect(progress_page(job.pk, request.get_full_path()))
            issued = issuing.issue(request.user, kind, scope, reason)
            messages.success(request, _("The report is issued, and this copy is kept."))
            return redirect(issued)
        if is_large(scope):  # only a GET can have a job make the report to show
            return redirect(request.get_full_path())
    may_issue = access.is_secretariat(request.user) and scope.ends <= register.today()
    context |= {"issues": issuing.issues_of(kind, scope), "may_issue": may_issue}
    if extension := request.GET.get("format"):
        if extension not in TABLE_FORMATS:
            raise Http404
        return report_file(request, request.user, kind, scope, extension)
    made = report_to_show(request, request.user, kind, scope)
    if not isinstance(made, MadeReport):
        return made
    return _shown(request, made.report, "reports/report.html", context | {"stood_at": made.stood_at})


@secretaries_only
def issued(request: SignedInRequest, pk: int) -> HttpResponseBase:
    copy = get_object_or_404(permissions.issued_to(request.user, request.register), pk=pk)
    whole = issuing.as_issued(copy)
    if extension := request.GET.get("format"):
        return download_table(request, whole, extension, sum(len(table["rows"]) for table in copy.tables))
    return _shown(request, whole, "reports/issued.html", {"copy": copy, "issues": copy.issues()})


def _shown(request: SignedInRequest, whole: Report, template: str, context: Mapping[str, object]) -> HttpResponseBase:
    """Show one page of one of the report's tables."""
    part = Paginator(whole.tables, 1).get_page(request.GET.get("part"))
    page = page_of(request, list(part[0].rows), ROWS_A_PAGE)
    table = replace(part[0], rows=page, total=() if page.has_next() else part[0].total)
    return render(request, template, {**context, "report": whole, "part": part.number, "page": page, "table": table})
