"""Background jobs: posting results, year ends, long corrections and the nightly check."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from awards.closings import committing, preview
from awards.closings.schedule import close_of, overdue_closes
from awards.corrections import (
    amendments,
    edition_dates,
    hold_checks,
    identifying,
    readings,
    rechecking,
    score_checks,
    tables,
)
from awards.corrections.preview import run_as_previewed
from awards.models.closings import Close
from awards.posting import batches
from awards.posting.approval import withdraw_if_unscorable
from awards.posting.revisions import post_revision
from awards.verification import ledger_differences
from registry import access
from registry.access import operator
from registry.jobs import Lane, Postponed, enqueue, finishing, report_progress, report_progress_from_transaction, task
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Amendment, ReadingChoice, Register, TableVersion
from registry.notices import notify_secretariat
from registry.players.facts import RECHECK_JOB
from registry.previews import OutOfDate, first_day_moves
from registry.rule_choices import readings_on
from registry.wording import worded
from rulesets import catalogue
from rulesets.amendments import Changes
from rulesets.refusal import Refusal

YEAR_ENDS_PAGE = "/year-ends/"


@task("post-result")
def post_result(job: Job, revision: int) -> None:
    try:
        post_revision(revision)
    except Refusal:
        withdraw_if_unscorable(revision)
        raise
    if score_checks.unchecked().filter(event__posted=revision).exists():
        enqueue(score_checks.JOB, key=f"revision-{revision}", revision=revision)


@task(batches.JOB)
def pass_on_results(job: Job, ticks: list[dict[str, Any]], waiver_reason: str) -> None:
    assert job.actor
    batches.pass_on(job, job.actor, msgspec.convert(ticks, list[batches.Tick]), waiver_reason)


@task("find-joined-guests", daily=True)
def find_joined_guests(job: Job) -> None:
    identifying.flag_guests_who_may_have_joined()


@task("preview-close", lane=Lane.PREVIEWS)
def preview_close(job: Job, year: int, closing: str) -> None:
    register = Register.current()
    close = close_of(register, year, closing)
    preview.store_preview(register, close, partial(report_progress, job, message=_("Working out %s.") % close))


@task("commit-close", previewed=True)
def commit_close(job: Job, year: int, closing: str) -> str:
    report_progress(job, 0, 0, _("Closing the year for every player. Other postings wait until this is done."))
    actor, progress = job.actor or operator(), partial(report_progress_from_transaction, job)
    close = close_of(Register.current(), year, closing)
    if close.committed_at is None:
        with _previewing_again_if_stale(job, close):
            committing.commit(actor, year, closing, progress, _shown(job, close))
    return _("%s is committed.") % close


@task("restate-close", previewed=True)
def restate_close(job: Job, year: int, closing: str, reason: str) -> str:
    report_progress(job, 0, 0, _("Working out every player's figure again."))
    actor, progress = job.actor or operator(), partial(report_progress_from_transaction, job)
    close = close_of(Register.current(), year, closing)
    with _previewing_again_if_stale(job, close), finishing(job):
        return _("Players affected: %s.") % committing.restate(
            actor, year, closing, reason, progress, _shown(job, close)
        )


def _shown(job: Job, close: Close) -> str | None:
    return job.previewed_state or preview.fingerprint_for_old_job(close, job.created_at)


@contextmanager
def _previewing_again_if_stale(job: Job, close: Close) -> Iterator[None]:
    try:
        yield
    except OutOfDate:
        preview_close(job, close.date.year, close.key)
        raise


@task("closings-due", daily=True)
def closings_due(job: Job) -> None:
    register = Register.current()
    for close in overdue_closes(register):
        if not register.closings_commit_themselves:
            enqueue("announce-close", key=close.source, year=close.date.year, closing=close.key)
            return
        committing.commit(access.operator(), close.date.year, close.key)
        notify_secretariat(
            _("%s is committed") % close, _("The register is set to commit its year ends itself."), YEAR_ENDS_PAGE
        )


@task("announce-close")
def announce_close(job: Job, year: int, closing: str) -> None:
    preview_close(job, year, closing)
    close = close_of(Register.current(), year, closing)
    notify_secretariat(_("%s is ready to commit") % close, _("Read its preview, then commit it."), YEAR_ENDS_PAGE)


@task(RECHECK_JOB)
def recheck_holds(job: Job, player: int, since: str, reason: str, membership: bool = True) -> None:
    record = Player.objects.get(pk=player)
    actor, person = job.actor or operator(), record.merged_into or record
    rechecking.recheck_holds(actor, person, _day(since), reason, membership=membership)


@task(hold_checks.CHECK_JOB)
def check_holds(job: Job) -> None:
    hold_checks.run_check(job)


CHECKED_AT_ONCE = 200


@task(score_checks.JOB, daily=True)
def check_old_scoring(job: Job, revision: int | None = None) -> None:
    checks = score_checks.unchecked().filter(event__posted=revision) if revision else score_checks.unchecked()
    for check in checks[:CHECKED_AT_ONCE]:
        score_checks.run_check(check)
    if left := checks.count():  # postings get their turn in between
        raise Postponed(datetime.timedelta(), _("Events still to be checked: %s.") % left)


@task("change-reading", previewed=True)
def change_reading(job: Job, edition: str, reading: str, value: str, starts: str, reason: str) -> str | None:
    book, day = catalogue.edition(edition), _day(starts)
    if readings_on(book, day).get(reading) == value:
        return _("That reading was already in force.")
    later = ReadingChoice.objects.filter(edition=edition, name=reading, recorded_at__gt=job.created_at)
    change = partial(readings.change_reading, job.actor or operator(), book, reading, value, day, reason)
    run_as_previewed(job, change, later)
    return None


@task("move-edition-start", previewed=True)
def move_edition_start(job: Job, edition: str, starts: str, reason: str) -> str | None:
    register, day = Register.current(), _day(starts)
    if register.starts[edition] == day:
        return _("That was already its first day.")
    later = first_day_moves(register).filter(changes__has_key=edition, at__gt=job.created_at)
    move = partial(edition_dates.move_edition_start, job.actor or operator(), catalogue.edition(edition), day, reason)
    run_as_previewed(job, move, later)
    return None


@task("amend-rules", previewed=True)
def amend_rules(job: Job, edition: str, changes: dict[str, Any], starts: str, reason: str) -> None:
    decided = msgspec.convert(changes, Changes)
    amend = partial(amendments.amend, job.actor or operator(), edition, decided, _day(starts), reason)
    run_as_previewed(job, amend, Amendment.objects.none())


@task("withdraw-amendment", previewed=True)
def withdraw_amendment(job: Job, amendment: int, reason: str) -> None:
    withdraw = partial(amendments.withdraw, job.actor or operator(), Amendment.objects.get(pk=amendment), reason)
    run_as_previewed(job, withdraw, Amendment.objects.none())


@task("begin-edition", daily=True)
def begin_edition(job: Job) -> None:
    edition_dates.rank_under_new_edition(operator())


@task("upload-table", previewed=True)
def upload_table(job: Job, edition: str, table: str, starts: str, **version: Any) -> str:
    actor, book = job.actor or operator(), catalogue.edition(edition)
    upload = partial(tables.put_table_in_force, actor, book, table, starts=_day(starts), **version)
    return f"{_('The table is recorded.')} {_scored_again(run_as_previewed(job, upload, TableVersion.objects.none()))}"


@task("apply-table", previewed=True)
def apply_table(job: Job, version: int, rescore: bool) -> str:
    """Apply a table version that is already recorded. Only release 1 queued this job."""
    stored = TableVersion.objects.get(pk=version)
    later = TableVersion.objects.filter(edition=stored.edition, name=stored.name, pk__gt=version)
    return _scored_again(run_as_previewed(job, partial(tables.apply_table, stored, rescore=rescore), later))


def _scored_again(count: int) -> str:
    return ngettext("%s event was scored again.", "%s events were scored again.", count) % count


_day = datetime.date.fromisoformat


MOST_LISTED = 20


@task(hold_checks.NIGHTLY_JOB, daily=True)
def verify(job: Job) -> str:
    listed, count = [], 0
    found = chain(ledger_differences(partial(report_progress, job)), hold_checks.run_nightly_check(job))
    for count, difference in enumerate(found, 1):
        if count <= MOST_LISTED:
            listed.append(difference)
    if not count:
        return worded(_("Every total and %(rank)s agrees with the ledger."))
    subject = _("The nightly check found differences from the ledger: %s") % count
    body = "\n".join([*listed, _("Run `masterpoints verify` on the server for the whole list.")])
    notify_secretariat(subject, body, "/corrections/faults/")
    return subject
