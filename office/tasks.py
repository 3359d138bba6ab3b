"""Background jobs for imports and reports."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from office.imports.importing import Consent, ImportFile, dry_run, run_batch
from office.imports.plan import OnOverlap
from office.imports.undoing import undo
from office.models.imports import ImportBatch, ImportSummary
from office.privacy import erasure
from office.reports import issuing
from office.statistics import storage
from registry.jobs import Lane, report_progress, task
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from registry.previews import OutOfDate, require_unchanged
from registry.sheets.workbook import SIGNATURES


@task("check-import")
def check_import(job: Job, batch: int) -> None:
    _work_on_draft(job, batch, dry_run, Consent())


@task("import", previewed=True)
def run_import(job: Job, batch: int, valid_rows: bool, on_overlap: OnOverlap) -> None:
    try:
        _work_on_draft(job, batch, partial(_import_as_previewed, job), Consent(valid_rows, on_overlap))
    except OutOfDate:
        check_import(job, batch)
        raise
    if imported := ImportBatch.objects.imported().filter(pk=batch).first():
        imported.file.delete()


@task("undo-import")
def undo_import(job: Job, batch: int, reason: str) -> str:
    assert job.actor, "an officer asks for it"
    return undo(job.actor, ImportBatch.objects.get(pk=batch), reason)


def _import_as_previewed(job: Job, upload: ImportFile) -> None:
    shown = upload.batch.outcome if upload.batch.is_checked else None

    def check(outcome: ImportSummary) -> None:
        if job.previewed_state:
            require_unchanged(job.previewed_state, outcome.fingerprint(upload.consent.on_overlap == "skip"))
        elif shown and (shown.rejected, shown.overlap) != (outcome.rejected, outcome.overlap):
            raise OutOfDate  # a job from release 1, whose dry run may be worded differently

    run_batch(replace(upload, check=check))


def _work_on_draft(job: Job, pk: int, work: Callable[[ImportFile], None], consent: Consent) -> None:
    draft = ImportBatch.objects.filter(pk=pk, state=ImportBatch.State.DRAFT)
    if not (batch := draft.first()):
        return
    with batch.file.open("rb") as file:
        data = file.read()
    lines = 0 if data.startswith(SIGNATURES) else data.count(b"\n")

    def progress(rows: int) -> None:
        report_progress(job, rows, lines and max(lines, rows), _("%s rows have been read.") % f"{rows:,}")

    try:
        work(ImportFile(batch, data, consent, progress))
    finally:
        draft.update(found=batch.found, rejects=batch.rejects)


@task(erasure.JOB)
def erase_member(job: Job, player: int, reason: str, theirs: list[str]) -> None:
    report_progress(job, 0, 0, _("Taking the name out of every record. Postings wait until this is done."))
    erasure.run_erasure(job, Player.objects.get(pk=player), reason, set(theirs))


@task(issuing.JOB, lane=Lane.PREVIEWS)
def issue_report(job: Job, kind: str, place: str, days: list[str | None], reason: str) -> None:
    issuing.run_issuing(job, kind, place, days, reason)


@task("reports-due", daily=True)
def reports_due(job: Job) -> str:
    return _("Reports issued: %s.") % issuing.issue_due_reports(Register.current())


@task(storage.JOB, daily=True)
def count_statistics(job: Job) -> None:
    storage.store_statistics(Register.current())
