"""Checking, importing and undoing uploaded files."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from awards.models.moving_in import Batch
from awards.moving_in.importing import Consent, Upload, bring_in, dry_run
from awards.moving_in.plan import OnOverlap
from awards.moving_in.undoing import undo
from registry.jobs import report_progress, task
from registry.models.jobs import Job
from registry.sheets.workbook import SIGNATURES


@task("check-import")
def check_import(job: Job, batch: int) -> None:
    _work_on_draft(job, batch, dry_run, Consent())


@task("import")
def run_import(job: Job, batch: int, valid_rows: bool, on_overlap: OnOverlap) -> None:
    _work_on_draft(job, batch, bring_in, Consent(valid_rows, on_overlap))
    if imported := Batch.objects.imported().filter(pk=batch).first():
        imported.file.delete()


@task("undo-import")
def undo_import(job: Job, batch: int, reason: str) -> str:
    assert job.actor, "an officer asks for it"
    return undo(job.actor, Batch.objects.get(pk=batch), reason)


def _work_on_draft(job: Job, pk: int, work: Callable[[Upload], None], consent: Consent) -> None:
    draft = Batch.objects.filter(pk=pk, state=Batch.State.DRAFT)
    if not (batch := draft.first()):
        return
    with batch.file.open("rb") as file:
        data = file.read()
    lines = 0 if data.startswith(SIGNATURES) else data.count(b"\n")

    def progress(rows: int) -> None:
        report_progress(job, rows, lines and max(lines, rows), _("%s rows have been read.") % f"{rows:,}")

    try:
        work(Upload(batch, data, consent, progress))
    finally:
        draft.update(found=batch.found, rejects=batch.rejects)
