"""The public statistics with their download, and the officers' two lists."""

from collections.abc import Iterable
from decimal import Decimal

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from office.reports.scope import place_filter, place_key
from office.statistics import decline, storage, tables
from office.statistics.counting import Statistics, count_statistics
from portal.middleware import Request, SignedInRequest
from portal.pages.downloads import download, download_public_report, download_table, formats_for
from portal.pages.gates import officers_only, secretariat_only
from portal.pages.paging import page_of
from portal.pages.statistics.charts import BarChart, bar_chart
from registry import access
from registry.exports.tables import Report, ReportTable
from registry.models.places import Club, Region
from registry.models.register import Register

Place = Region | Club
QUIET_MONTHS = (3, 6, 12)
USUAL_QUIET_MONTHS = 6
HEADLINES = ("active", "events", "tables", "members", "joiners", "leavers")


class StatisticsForm(forms.Form):
    club = forms.ModelChoiceField(Club.objects.all(), required=False, widget=forms.HiddenInput)

    def __init__(self, request: Request, statistics: Statistics) -> None:
        super().__init__(request.GET)
        federation = request.register.federation
        years = [(year, tables.year_title(statistics, year)) for year in reversed(statistics.years)]
        self.fields["year"] = forms.TypedChoiceField(label=_("Year"), choices=years, coerce=int, required=False)
        label = capfirst(federation.words.region)
        self.fields["region"] = forms.ModelChoiceField(
            Region.objects.all(), label=label, required=False, empty_label=_("All")
        )
        if not request.register.has_regions or request.GET.get("club"):
            del self.fields["region"]


def overview(request: Request) -> HttpResponseBase:
    register = request.register
    statistics, context = _counted(request)
    if statistics is None:
        return render(request, "statistics/overview.html", context)
    form = StatisticsForm(request, statistics)
    if not form.is_valid():
        return render(request, "statistics/overview.html", context | {"form": form}, status=400)
    place = form.cleaned_data["club"] or form.cleaned_data.get("region")
    key, year = place_key(place), form.cleaned_data["year"] or statistics.day.year
    regions, clubs = _parts_of(register, statistics, place, year)
    size = 6 * (len(regions) + len(clubs))  # a row of figures, and up to five of ages
    if "format" in request.GET:
        report = _report(register, statistics, place, year, regions, clubs)
        return download_public_report(request, report, size, is_shared=True)
    counts, page = statistics.of(key, year), page_of(request, clubs)
    bands = {tables.band_title(band): Decimal(band.count) for band in counts.ages}

    def rows(places: Iterable[Place]) -> list[tuple[Place, object]]:
        return [(each, tables.cells(statistics.of(place_key(each), year))) for each in places]

    context |= {
        "form": form,
        "place": place,
        "year": year,
        "present_year": statistics.day.year,
        "year_title": tables.year_title(statistics, year),
        "formats": formats_for(size),
        "headlines": [(tables.FIGURES[name].title, tables.FIGURES[name].value(counts)) for name in HEADLINES],
        "charts": _charts(statistics, key),
        "by_year": tables.by_year(statistics, key),
        "bands": bands,
        "age_chart": bar_chart(_("Members by age"), list(bands), {_("Members"): list(bands.values())}),
        "years_with_ages": [each for each in statistics.years if statistics.of(key, each).ages],
        "titles": [each.title for each in tables.FIGURES.values()],
        "regions": rows(regions),
        "clubs": rows(page),
        "page": page,
        "definitions": tables.definitions(register),
    }
    return render(request, "statistics/overview.html", context)


@officers_only(*access.SECRETARIES)
def shrinking(request: SignedInRequest) -> HttpResponse:
    statistics, context = _counted(request)
    table = statistics and decline.shrinking_clubs(request.user, statistics)
    if statistics and table and "format" in request.GET:
        return download(Report(table.title, [table], date_format(statistics.day)), request.GET["format"])
    return render(request, "statistics/shrinking.html", context | {"table": table})


@officers_only(*access.SECRETARIES)
def stopped(request: SignedInRequest) -> HttpResponseBase:
    register = request.register
    months = next((each for each in QUIET_MONTHS if str(each) == request.GET.get("months")), USUAL_QUIET_MONTHS)
    found = decline.stopped_playing(request.user, register, months)
    if "format" in request.GET:
        table = decline.stopped_table(register, found)
        report = Report(table.title, [table], date_format(register.today()))
        return download_table(request, report, request.GET["format"], len(found), is_shared=False)
    page = page_of(request, found)
    context = {"table": decline.stopped_table(register, list(page)), "page": page, "formats": formats_for(len(found))}
    return render(request, "statistics/stopped.html", context | {"months": months, "choices": QUIET_MONTHS})


@secretariat_only
@require_POST
def count_again(request: SignedInRequest) -> HttpResponse:
    storage.count_again(request.user)
    messages.success(request, _("The count has begun. Open this page again in a few minutes."))
    return redirect("statistics:overview")


def _counted(request: Request) -> tuple[Statistics | None, dict[str, object]]:
    """Return the statistics, and what a page says about when they were counted."""
    is_stored = storage.is_large()
    statistics = storage.stored_statistics() if is_stored else count_statistics(request.register)
    return statistics, {
        "is_stored": is_stored,
        "counted_at": statistics and statistics.counted_at,
        "is_secretary": bool(access.offices(request.user, *access.SECRETARIES)),
        "may_count": access.is_secretariat(request.user),
    }


def _parts_of(
    register: Register, statistics: Statistics, place: Place | None, year: int
) -> tuple[list[Place], list[Place]]:
    """Return the place's regions and clubs, less those with nothing to show that year."""

    def with_figures(places: Iterable[Place]) -> list[Place]:
        return [each for each in places if any(tables.cells(statistics.of(place_key(each), year)))]

    regions = with_figures(Region.objects.order_by("name")) if register.has_regions and not place else []
    clubs = Club.objects.filter(place_filter(place, club="pk")).order_by("name", "pk")
    return regions, [] if isinstance(place, Club) else with_figures(clubs)


def _charts(statistics: Statistics, place: str) -> list[BarChart]:
    def chart(title: str, *names: str) -> BarChart | None:
        figures = [tables.FIGURES[name] for name in names]
        series = {str(each.title): [each.value(statistics.of(place, y)) for y in statistics.years] for each in figures}
        return bar_chart(title or str(figures[0].title), [str(year) for year in statistics.years], series)

    charts = [
        *(chart("", name) for name in ("active", "tables", "events", "members")),
        chart(_("Joiners and leavers"), "joiners", "leavers"),
        chart(_("Retention"), "retention", "played_again"),
    ]
    return [each for each in charts if each]


def _report(
    register: Register,
    statistics: Statistics,
    place: Place | None,
    year: int,
    regions: list[Place],
    clubs: list[Place],
) -> Report:
    name, key = str(place or register), place_key(place)
    parts = {capfirst(register.federation.words.region): regions, _("Club"): clubs}
    aged = [(name, key, each) for each in reversed(statistics.years)]
    aged += [(each.name, place_key(each), year) for each in (*regions, *clubs)]
    listed = [
        tables.by_year(statistics, key),
        *(tables.by_place(statistics, year, places, kind) for kind, places in parts.items() if places),
        tables.age_bands(statistics, aged),
        ReportTable([_("Figure"), _("Definition")], tables.definitions(register), _("What the figures mean")),
    ]
    return Report(
        _("Statistics"), listed, _("%(place)s, as of %(day)s") % {"place": name, "day": date_format(statistics.day)}
    )
