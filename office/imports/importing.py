"""Checking a file, and importing it: all or nothing, once, and with no mail."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from django.utils.translation import gettext as _

from awards.ledger.locking import locked_register
from awards.recalculation import merge_touched, recalculate
from office.imports.holds import settle_holds
from office.imports.kinds import KINDS
from office.imports.plan import ImportPlan, OnOverlap, RowProgress
from office.imports.statuses import date_undated_marks
from office.models.imports import ImportBatch, ImportSummary
from office.sheets.context import SheetContext
from office.sheets.options import Options
from office.sheets.problems import Problem, in_order
from registry import audit
from registry.access import require_secretariat
from registry.locking import Subject, lock
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Finding, Refusal

MOST_NAMED = 200  # problems named in one refusal; the rejected rows list them all
GIVING_IDS = ("players", "numbers")  # these kinds lock out any other issuing of IDs


@dataclass(frozen=True)
class Consent:
    """The officer's choices for a file with problems: import only its valid rows, and skip or add overlaps."""

    valid_rows: bool = False
    on_overlap: OnOverlap = "refuse"


@dataclass
class ImportFile:
    """A file to import, with its batch. A batch that is not already a draft is saved only if the import succeeds."""

    batch: ImportBatch
    data: bytes
    consent: Consent = field(default_factory=Consent)
    progress: RowProgress = lambda rows: None
    check: Callable[[ImportSummary], None] = lambda outcome: None  # may refuse, just before anything is written


def require_importer(actor: User) -> None:
    require_secretariat(actor, _("Only the %(office)s can import records, or undo an import."))


def new_batch(actor: User, kind: str, name: str, data: bytes, options: Options) -> ImportBatch:
    digest = hashlib.sha256(data).hexdigest()
    return ImportBatch(kind=kind, name=name[-200:], digest=digest, stated=msgspec.to_builtins(options), actor=actor)


def import_file(actor: User, kind: str, name: str, data: bytes, options: Options = Options()) -> ImportBatch:  # noqa: B008
    """Import a file that has nothing wrong in it, or refuse it."""
    batch = new_batch(actor, kind, name, data, options)
    run_batch(ImportFile(batch, data))
    return batch


def dry_run(upload: ImportFile) -> None:
    """Work out what importing the file would do, and set that on the batch without saving it."""
    if plan := _read(upload):
        plan.compare(upload.consent.on_overlap)
        _note_outcome(upload.batch, plan)


def run_batch(upload: ImportFile) -> None:
    """Import the file. A refusal sets the outcome on the unsaved batch, and a repeated file silently adds nothing."""
    batch, plan = upload.batch, _read(upload)
    if not plan:
        refuse_unless_allowed(batch.outcome, upload.consent)
        return
    with locked_register() as register:
        lock(Subject.IMPORTS)
        if batch.kind in GIVING_IDS:
            lock(Subject.MEMBER_IDS)
        if _is_repeat(batch):
            return
        plan.compare(upload.consent.on_overlap)
        _note_outcome(batch, plan)
        upload.check(batch.outcome)
        refuse_unless_allowed(batch.outcome, upload.consent)
        batch.state = ImportBatch.State.IMPORTED
        batch.save()
        touched = plan.write(batch)
        batch.save(update_fields=["made"])
        reason = _("Brought in from earlier records")
        statuses = merge_touched(plan.statuses_changed, date_undated_marks(register, touched))
        settled = settle_holds(register, batch.actor, reason, statuses, plan.membership_changed)
        recalculate(merge_touched(touched, settled), batch.actor, reason)
        audit.record(batch.actor, f"Imported {batch.kind}", batch)


def refuse_unless_allowed(outcome: ImportSummary, consent: Consent) -> None:
    causes = [] if consent.valid_rows and not outcome.is_fatal else _named(outcome.errors)
    if outcome.overlap and consent.on_overlap == "refuse":
        summary = _("The file overlaps an earlier one in %s of its lines. Skip them, or confirm that they are new.")
        causes += [*_named(outcome.overlap_examples), Finding("overlap", summary % outcome.overlap)]
    if causes:
        raise Refusal(causes)


def _named(problems: list[Problem]) -> list[Finding]:
    named = [Finding("bad-row", str(problem)) for problem in problems[:MOST_NAMED]]
    if more := len(problems) - len(named):
        named.append(Finding("bad-row", _("There are %s more problems.") % more))
    return named


def _read(upload: ImportFile) -> ImportPlan | None:
    """Read the file into a plan. If it is unreadable or already imported, set that on the batch and return None."""
    batch, register = upload.batch, Register.current()
    require_importer(batch.actor)
    if _is_repeat(batch):
        return None
    plan = KINDS[batch.kind].plan(
        register, SheetContext(upload.data, register.editions, batch.options, register.today())
    )
    try:
        plan.reading.check_options()
        plan.read(upload.progress)
    except Refusal as refusal:
        plan.reading.problems.errors.insert(0, Problem("fatal", str(refusal)))
        _note_outcome(batch, plan)
        return None
    return plan


def _is_repeat(batch: ImportBatch) -> bool:
    if earlier := ImportBatch.objects.imported().filter(kind=batch.kind, digest=batch.digest).first():
        batch.found, batch.rejects = msgspec.to_builtins(ImportSummary(same_as=earlier.pk)), []
    return earlier is not None


def _note_outcome(batch: ImportBatch, plan: ImportPlan) -> None:
    problems = plan.reading.problems
    outcome = ImportSummary(
        counts=list((+plan.counts).items()),
        errors=in_order(problems.errors),
        warnings=in_order(problems.warnings),
        rejected=len(problems.rejects),
        overlap=plan.overlap,
        overlap_examples=in_order(plan.overlap_examples),
        headings=list(plan.reading.headings.items()),
        doubtful_regions=list(plan.reading.doubtful_regions.items()),
    )
    batch.found, batch.rejects = msgspec.to_builtins(outcome), problems.rejected_rows()
