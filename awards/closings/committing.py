"""The secretariat's services for closing a year: preview, commit and restate."""

from django.utils import timezone
from django.utils.translation import gettext as _

from awards.closings.batch import all_player_batches
from awards.closings.calculation import calculate_outcomes, find_unrecorded
from awards.closings.preview import PreviewChange, changes_in, fingerprint_of, is_stale
from awards.closings.recording import write_close
from awards.closings.schedule import close_of, require_next_due, still_to_close
from awards.ledger.holdings import last_posting
from awards.ledger.locking import locked_register
from awards.models.closings import Close
from awards.standings import kept_ranks, rank_history, totals
from registry import access, audit, jobs
from registry.jobs import Progress, ignore_progress
from registry.locking import Subject, lock
from registry.models.jobs import Job
from registry.models.register import Register
from registry.models.users import User
from registry.previews import OutOfDate, require_unchanged
from rulesets.refusal import Refusal


def _require_office(actor: User) -> None:
    access.require_secretariat(actor, _("Only the %(office)s closes a year."))


def start_preview(actor: User, close: Close) -> Job:
    _require_office(actor)
    return jobs.enqueue("preview-close", actor=actor, year=close.date.year, closing=close.key)


def require_fresh_preview(close: Close, seen: str) -> None:
    if is_stale(close):
        raise OutOfDate
    require_unchanged(seen, close.previewed_state)


def start_commit(actor: User, close: Close) -> Job:
    """Queue the commit. The job fails if its effect would differ from the close's stored preview."""
    _require_office(actor)
    if not close.committed_at:
        require_next_due(Register.current(), close)
    return jobs.enqueue(
        "commit-close", actor=actor, previewed_state=close.previewed_state, year=close.date.year, closing=close.key
    )


def start_restating(actor: User, close: Close, reason: str) -> Job:
    _require_office(actor)
    reason = audit.require_reason(reason)
    return jobs.enqueue(
        "restate-close",
        actor=actor,
        previewed_state=close.previewed_state,
        year=close.date.year,
        closing=close.key,
        reason=reason,
    )


def commit(actor: User, year: int, key: str, progress: Progress = ignore_progress, seen: str | None = None) -> Close:
    """Commit one close, unless it is committed already.

    With `seen`, refuse if the effect differs from that preview's.
    """
    _require_office(actor)
    with locked_register() as register:
        lock(Subject.YEAR_ENDS)
        close = close_of(register, year, key)
        if close.committed_at is None:
            require_next_due(register, close)
            close.closing_figures = close.figures_in_use
            close.save()
            apply_close(register, close, actor, "", progress, seen)
            close.committed_at, close.committed_by, close.published = timezone.now(), actor, close.previewed_posting
            close.save()
            audit.record(actor, _("Committed %s") % close, close)
        return close


def close_year(actor: User, year: int) -> list[Close]:
    """Commit all of a calendar year's due closes in one transaction, and return those that this call committed."""
    with locked_register() as register:
        return [commit(actor, year, close.key) for close in still_to_close(register, year)]


def restate(
    actor: User, year: int, key: str, reason: str, progress: Progress = ignore_progress, seen: str | None = None
) -> int:
    """Recalculate a committed close from today's records, and return the number of players affected."""
    _require_office(actor)
    reason = audit.require_reason(reason)
    with locked_register() as register:
        lock(Subject.YEAR_ENDS)
        close = close_of(register, year, key)
        if close.committed_at is None:
            raise Refusal(_("%s has not been committed, so there is nothing to restate.") % close)
        if close.terms.restates_itself:
            raise Refusal(_("%s follows every correction by itself.") % close)
        if affected := apply_close(register, close, actor, reason, progress, seen):
            audit.record(actor, _("Restated %s") % close, close, reason, {_("Players affected"): (None, affected)})
        close.save()
        return affected


def apply_close(
    register: Register,
    close: Close,
    actor: User,
    reason: str,
    progress: Progress = ignore_progress,
    seen: str | None = None,
) -> int:
    """Record what the close owes every player, and give the number affected. The caller locks, and saves it."""
    affected = 0
    changes: list[PreviewChange] = []
    for batch in all_player_batches(register, [close], progress):
        found = list(calculate_outcomes(close, batch))
        if seen is not None:
            changes += changes_in(close, batch, found)
        owed = find_unrecorded(close, batch, found)
        if touched := write_close(close, batch, owed, actor, reason):
            charged = batch.holdings.narrowed_to(touched)
            kept_ranks.store(register, charged)
            totals.store(register, charged)
            rank_history.update_ranks(register, charged, min(touched.values()))
        affected += len(touched.keys() | owed.snapshots.keys())
    if seen is not None:
        require_unchanged(seen, fingerprint_of(close, changes))
    close.effects.all().delete()
    close.previewed_rules = close.previewed_state = ""
    close.previewed_at, close.previewed_posting = None, last_posting()
    return affected
