"""The pages of an import: upload, dry run, columns, going ahead, and undoing."""

import msgspec
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from office.imports import drafts
from office.imports.kinds import KINDS, ImportKind, kinds_for, lacking_columns
from office.models.imports import ImportBatch
from portal.middleware import SignedInRequest
from portal.pages.downloads import download
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.imports.forms import (
    MOST_HEADINGS,
    ColumnsForm,
    ConsentForm,
    ImportFileForm,
    OptionsForm,
    SpellingsForm,
    UndoForm,
)
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from registry.exports.tables import Report, ReportTable

PROBLEMS_SHOWN = 100


@secretariat_only
def overview(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, ImportBatch.objects.select_related("actor").defer("found", "rejects", "made"))
    context = {"kinds": kinds_for(request.register), "page": page, "rows": [(each, KINDS[each.kind]) for each in page]}
    return render(request, "imports/overview.html", context)


@secretariat_only
def upload(request: SignedInRequest, key: str) -> HttpResponse:
    kind, posted = _kind(request, key), request.POST if request.method == "POST" else None
    form, options = ImportFileForm(posted, request.FILES or None), OptionsForm(request.register, kind, posted)
    if form.is_valid() and options.is_valid():
        file = form.cleaned_data["file"]
        return to_job(drafts.start(request.user, key, file.name, file.read(), options.options({})))
    context = {"key": key, "kind": kind, "form": form, "options": options, "columns": kind.template(request.register)}
    return render(request, "imports/upload.html", context)


@secretariat_only
def template(request: SignedInRequest, key: str) -> HttpResponse:
    kind = _kind(request, key)
    return download(Report(str(kind.title), [ReportTable(kind.template(request.register), [])]), "csv")


@secretariat_only
def batch(request: SignedInRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(ImportBatch.objects.defer("rejects", "made"), pk=pk)
    if batch.is_busy:
        return to_job(batch)
    outcome, kind = batch.outcome, KINDS[batch.kind]
    form = ConsentForm(outcome, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            return to_job(drafts.commit(request.user, batch, form.consent(), request.POST.get("confirm")))
    fields = kind.layout_for(request.register).fields
    context = {
        "batch": batch,
        "kind": kind,
        "outcome": outcome,
        "errors": outcome.errors[:PROBLEMS_SHOWN],
        "columns": [(heading, field and fields[field].label) for heading, field in outcome.headings[:MOST_HEADINGS]],
        "form": form,
        "spellings": SpellingsForm(outcome),
        "undo_form": UndoForm(),
    }
    return render(request, "imports/batch.html", context)


@secretariat_only
def columns(request: SignedInRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(ImportBatch, pk=pk, state=ImportBatch.State.DRAFT)
    kind, posted = KINDS[batch.kind], request.POST if request.method == "POST" else None
    form = ColumnsForm(kind.layout_for(request.register), lacking_columns(request.register), batch.outcome, posted)
    stated = msgspec.structs.asdict(batch.options) | {"no_headings": form.is_numbered}
    options = OptionsForm(request.register, kind, posted, initial=stated)
    if form.is_valid() and options.is_valid():
        with refusals_on(form):
            chosen = options.options(batch.options.columns | form.columns())
            return to_job(drafts.change_options(request.user, batch, replace(chosen, regions=batch.options.regions)))
    return render(request, "imports/columns.html", {"batch": batch, "form": form, "options": options})


@require_POST
@secretariat_only
def spellings(request: SignedInRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(ImportBatch, pk=pk)
    form = SpellingsForm(batch.outcome, request.POST)
    if form.is_valid():
        with refusals_on(request):
            options = replace(batch.options, regions=batch.options.regions | form.answers())
            return to_job(drafts.change_options(request.user, batch, options))
    return redirect("imports:batch", pk)


@secretariat_only
def rejects(request: SignedInRequest, pk: int) -> HttpResponse:
    return download(get_object_or_404(ImportBatch, pk=pk).rejects_report(), "csv")


@require_POST
@secretariat_only
def discard(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusals_on(request):
        drafts.discard(request.user, get_object_or_404(ImportBatch, pk=pk))
        messages.success(request, _("The file was discarded."))
    return redirect("imports:overview")


@require_POST
@secretariat_only
def undo(request: SignedInRequest, pk: int) -> HttpResponse:
    batch, form = get_object_or_404(ImportBatch, pk=pk), UndoForm(request.POST)
    with refusals_on(request):
        return to_job(drafts.start_undoing(request.user, batch, form.cleaned_data["reason"] if form.is_valid() else ""))
    return redirect("imports:batch", pk)


def _kind(request: SignedInRequest, key: str) -> ImportKind:
    if key not in kinds_for(request.register):
        raise Http404
    return KINDS[key]


def to_job(batch: ImportBatch) -> HttpResponse:
    return redirect(progress_page(batch.job_id, reverse("imports:batch", args=[batch.pk])))
