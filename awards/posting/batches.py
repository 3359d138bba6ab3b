"""Takes many results one step along their route, as a job, since each is checked again on the way."""

from collections.abc import Sequence

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from awards.posting import approval
from registry import access, jobs
from registry.models.jobs import Job
from registry.models.users import User
from rulesets.refusal import Refusal
from tournaments.models.events import Revision
from tournaments.permissions import may_decide, may_edit
from tournaments.results.drafts import WITH_AUTHOR
from tournaments.results.findings import Summary, store_findings
from tournaments.results.route_notices import announce

JOB = "pass-on-results"
State = Revision.State


class Tick(msgspec.Struct):
    """A result as a list showed it."""

    revision: int
    waiting_for: str  # empty for a draft
    findings: str = ""  # the digest of their summary, if they must be unchanged


class BatchOutcome(msgspec.Struct):
    """What became of each result, by primary key."""

    for_waiver: bool = False
    sent: list[int] = []
    approved: list[int] = []
    gone: list[int] = []  # had left the place where the list showed it
    changed: list[int] = []  # has other findings than the list showed
    with_errors: list[int] = []  # the errors are not stored, since they may name players
    refused: list[tuple[int, str]] = []  # with the reason

    @classmethod
    def of(cls, job: Job) -> "BatchOutcome":
        return msgspec.convert(job.outcome or {}, cls)


def start(actor: User, ticks: Sequence[Tick], waiver_reason: str = "") -> Job:
    """Queue the job. With `waiver_reason`, a draft is submitted in spite of errors that an officer can waive."""
    return jobs.enqueue(JOB, actor=actor, ticks=msgspec.to_builtins(ticks), waiver_reason=waiver_reason)


def pass_on(job: Job, actor: User, ticks: Sequence[Tick], waiver_reason: str = "") -> None:
    """Submit, forward or approve each result. One that is refused does not hold up the others.

    Each step is saved with the job's progress, so a job that runs again goes on from where it stopped.
    """
    outcome = BatchOutcome.of(job)
    outcome.for_waiver = bool(waiver_reason)
    for done, tick in enumerate(ticks[job.done :], job.done + 1):
        with transaction.atomic():
            _pass_one(actor, tick, waiver_reason, outcome)
            Job.objects.filter(pk=job.pk).update(outcome=msgspec.to_builtins(outcome))
            message = _("%(done)s of %(total)s results have been checked.") % {"done": done, "total": len(ticks)}
            jobs.report_progress(job, done, len(ticks), message)
    moved = Revision.objects.filter(pk__in=[*outcome.sent, *outcome.approved]).defer("stored_result")
    moved = moved.filter(state__in=[State.WAITING, State.APPROVED, State.POSTED])
    with jobs.finishing(job):
        Job.objects.filter(pk=job.pk).update(arguments={})  # the reason may name players, and is on each result
        announce(actor, moved.select_related("event__region", "event__club").order_by("date", "pk"), waiver_reason)


def needs_own_preview(revision: Revision) -> bool:
    """A change to a posted result is approved on its own page, which shows whose points it moves."""
    return revision.waiting_for == access.Role.SECRETARIAT and revision.event.posted_id is not None


def _pass_one(actor: User, tick: Tick, waiver_reason: str, outcome: BatchOutcome) -> None:
    revision = Revision.objects.select_for_update().filter(pk=tick.revision, waiting_for=tick.waiting_for).first()
    if revision is None or revision.state not in (*WITH_AUTHOR, State.WAITING):
        outcome.gone.append(tick.revision)
        return
    is_draft = revision.state in WITH_AUTHOR
    if not (may_edit if is_draft else may_decide)(actor, revision):
        outcome.refused.append((revision.pk, _("This result is not with your office.")))
        return
    if needs_own_preview(revision):
        outcome.refused.append((revision.pk, _("This changes a posted result. Open it to see who is affected.")))
        return
    review = approval.review_of(revision)
    if review.findings and tick.findings not in ("", Summary.of(review.findings).digest):
        store_findings(revision, review)
        outcome.changed.append(revision.pk)
    elif any(not (is_draft and waiver_reason and error.waivable) for error in review.errors):
        outcome.with_errors.append(revision.pk)
    else:
        try:
            if is_draft:
                moved = approval.submit(actor, revision, waiver_reason, tell=False, reviewed=review)
            elif revision.waiting_for == access.Role.SECRETARIAT:
                moved = approval.approve(actor, revision, tell=False, reviewed=review)
            else:
                moved = approval.forward(actor, revision, tell=False)
        except (Refusal, PermissionDenied) as refusal:
            outcome.refused.append((revision.pk, str(refusal)))
        else:
            (outcome.approved if moved.state == State.APPROVED else outcome.sent).append(revision.pk)
