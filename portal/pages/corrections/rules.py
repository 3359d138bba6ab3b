"""The secretariat's choices about its rulebooks. Each is previewed here, and then carried out by a job."""

import datetime
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import edition_dates, readings, tables
from portal.middleware import SignedInRequest
from portal.pages.background.answers import slow_on_a_large_ledger
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.rule_forms import ReadingForm, StartForm, TableForm
from portal.pages.downloads import download
from portal.pages.gates import secretariat_only
from portal.templatetags.amounts import as_words
from registry import jobs
from registry.exports.tables import Report, ReportTable
from registry.models.jobs import Job
from registry.models.register import ReadingChoice, TableVersion
from registry.rule_choices import readings_on
from rulesets.book import TableSpec
from rulesets.edition import Edition


@secretariat_only
def overview(request: SignedInRequest) -> HttpResponse:
    register, awaited = request.register, tables.awaited_tables()
    versions = TableVersion.objects.select_related("actor")
    books = [
        {
            "edition": edition,
            "starts": register.starts[edition.key],
            "movable": register.starts[edition.key] > datetime.date.min,
            "readings": list(_readings(edition, register.today())),
            "tables": [
                (name, spec, awaited[edition.key, name], versions.filter(edition=edition.key, name=name))
                for name, spec in edition.book.tables.items()
            ],
        }
        for edition in reversed(register.editions)
    ]
    return render(request, "corrections/rules.html", {"books": books})


@secretariat_only
@slow_on_a_large_ledger
def reading(request: SignedInRequest, key: str, name: str) -> HttpResponse:
    edition = _edition(request, key)
    if name not in edition.choose_readings():
        raise Http404
    about = edition.book.readings[name]
    page = _page(_("Change the reading “%s”") % as_words(name), about.text, _("Change the reading"))
    start = partial(_start, request, "change-reading", edition=key, reading=name)
    rehearse = partial(readings.change_reading, request.user, edition, name)
    return preview_and_confirm(request, page, ReadingForm(about, request.POST or None), start, rehearse)


@secretariat_only
@slow_on_a_large_ledger
def first_day(request: SignedInRequest, key: str) -> HttpResponse:
    edition = _edition(request, key)
    lead = _("Events between the old day and the new are scored again, under the rulebook that then covers them.")
    page = _page(_("The first day of %s") % edition.book.citation, lead, _("Move the first day"))
    form = StartForm(request.POST or None, initial={"starts": request.register.starts[key]})
    start = partial(_start, request, "move-edition-start", edition=key)
    return preview_and_confirm(
        request, page, form, start, partial(edition_dates.move_edition_start, request.user, edition)
    )


@secretariat_only
@slow_on_a_large_ledger
def upload(request: SignedInRequest, key: str, name: str) -> HttpResponse:
    edition, spec = _edition(request, key), _table_spec(request, key, name)
    start = partial(_start, request, "upload-table", edition=key, table=name)
    rehearse = partial(tables.put_table_in_force, request.user, edition, name)
    form = TableForm(edition, name, request.POST or None, request.FILES or None)
    rows = form.cleaned_data["rows"] if form.is_valid() else []
    context = {"key": key, "name": name, "table": rows and _as_table(spec, rows)}
    page = _page(
        spec.title, spec.help, _("Put the table in force"), template="corrections/upload.html", context=context
    )
    return preview_and_confirm(request, page, form, start, rehearse)


@secretariat_only
def template(request: SignedInRequest, key: str, name: str) -> HttpResponse:
    return download(Report(name, [_as_table(_table_spec(request, key, name), [])]), "csv")


@secretariat_only
def version(request: SignedInRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(TableVersion, pk=pk)
    spec = _table_spec(request, stored.edition, stored.name)
    return download(Report(f"{stored.name} {stored.label}", [_as_table(spec, stored.rows)]), "csv")


def _readings(edition: Edition, today: datetime.date) -> Iterator[tuple[object, ...]]:
    """Yield each reading with the text of today's choice and of each earlier one."""
    for name, value in readings_on(edition, today).items():
        about = edition.book.readings[name]
        made = ReadingChoice.objects.filter(edition=edition.key, name=name).select_related("actor")
        yield name, about, about.choices[value], [(choice, about.choices.get(choice.value)) for choice in made]


def _start(request: SignedInRequest, job: str, starts: datetime.date, **arguments: Any) -> Job:
    return jobs.enqueue(job, actor=request.user, starts=starts.isoformat(), **arguments)


def _page(title: str, lead: str, button: str, **more: Any) -> CorrectionPage:
    return CorrectionPage(title, lead, button, "", reverse("corrections:rules"), **more)


def _as_table(spec: TableSpec, rows: list[dict[str, str]]) -> ReportTable:
    return ReportTable(spec.columns, [[row[column] for column in spec.columns] for row in rows])


def _edition(request: SignedInRequest, key: str) -> Edition:
    for edition in request.register.editions:
        if edition.key == key:
            return edition
    raise Http404


def _table_spec(request: SignedInRequest, key: str, name: str) -> TableSpec:
    edition = _edition(request, key)
    if name not in edition.book.tables:
        raise Http404
    return edition.book.tables[name]
