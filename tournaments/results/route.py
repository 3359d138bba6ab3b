"""Moves a revision along its approval route, from its author to the secretariat. The scale says who forwards it."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Role, require
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Finding, Refusal
from tournaments.matching.repeats import RETURNED_BEFORE, Likeness, other_game_key, repeats_of
from tournaments.models.events import Decision, Revision
from tournaments.permissions import may_decide, may_edit
from tournaments.results.drafts import WITH_AUTHOR, lock_for_editing
from tournaments.results.review import Review, waiver_key
from tournaments.results.route_notices import announce

State, Action = Revision.State, Decision.Action


def steps_of(revision: Revision) -> list[str]:
    return [*revision.scale.route, Role.SECRETARIAT]


@transaction.atomic
def submit(actor: User, revision: Revision, review: Review, note: str = "", *, tell: bool = True) -> Revision:
    """Send it to the first office above any that the sender holds. A second click changes nothing."""
    revision = _locked(revision)
    require(may_edit(actor, revision), _("You may not submit this result."))
    if revision.state not in WITH_AUTHOR:
        return revision
    if blocking := [finding for finding in review.errors if not finding.waivable]:
        raise Refusal(blocking)
    if revision.event.posted_id:
        revision.reason = audit.require_reason(note or revision.reason)
    steps, event = steps_of(revision), revision.event
    held = [i for i, role in enumerate(steps) if access.holds_office_over(actor, (role,), event.region, event.club)]
    revision.author, revision.submitted_at = actor, timezone.now()
    next_step = steps[min(max(held, default=-1) + 1, len(steps) - 1)]
    count_findings(revision, _withdraw_replaced(actor, revision, review))
    return _decide(actor, revision, Action.SUBMITTED, State.WAITING, next_step, note, tell=tell)


def _withdraw_replaced(actor: User, revision: Revision, review: Review) -> Review:
    """Withdraw each returned result that this one copies, and drop the review's findings about them."""
    if not any(finding.code == RETURNED_BEFORE for finding in review.findings):
        return review
    closed = set()
    for repeat in repeats_of(revision, review.players):
        if repeat.returned and repeat.likeness == Likeness.COPY and may_edit(actor, repeat.earlier):
            withdraw(actor, repeat.earlier, _("It was corrected and sent again as “%s”.") % revision.name)
            closed.add((RETURNED_BEFORE, repeat.subject))
    return replace(review, findings=[each for each in review.findings if (each.code, each.subject) not in closed])


@transaction.atomic
def declare_other_game(actor: User, revision: Revision, events: Collection[int]) -> None:
    """Record the sender's statement that this is a different game from those events.

    An exact copy still needs a waiver.
    """
    revision = lock_for_editing(actor, revision)
    if new := {other_game_key(event) for event in events} - revision.waivers.keys():
        revision.waivers |= dict.fromkeys(new, "")
        revision.save(update_fields=["waivers"])
        audit.record(actor, "Declared a different game from an earlier result", revision)


@transaction.atomic
def forward(actor: User, revision: Revision, note: str = "", *, tell: bool = True) -> Revision:
    revision = _waiting(actor, revision)
    if revision.waiting_for == Role.SECRETARIAT:
        raise Refusal(_("This result is already with the office that approves it."))
    steps = steps_of(revision)
    next_step = steps[steps.index(revision.waiting_for) + 1]
    return _decide(actor, revision, Action.FORWARDED, State.WAITING, next_step, note, tell=tell)


@transaction.atomic
def send_back(actor: User, revision: Revision, reason: str) -> Revision:
    return _decide(actor, _waiting(actor, revision), Action.RETURNED, State.RETURNED, "", audit.require_reason(reason))


@transaction.atomic
def withdraw(actor: User, revision: Revision, reason: str = "") -> Revision:
    revision = _locked(revision)
    require(may_edit(actor, revision), _("You may not withdraw this result."))
    if revision.state == State.WITHDRAWN:
        return revision
    if revision.approved_by_id:
        raise Refusal(_("This result has been approved. It can be amended, but no longer withdrawn."))
    return _decide(actor, revision, Action.WITHDRAWN, State.WITHDRAWN, "", reason)


def withdraw_approved(revision: Revision, reason: str) -> Revision:
    """Take back the approval of a revision that cannot be posted. The caller has locked it."""
    approver, revision.approved_by = revision.approved_by, None
    assert approver
    return _decide(approver, revision, Action.WITHDRAWN, State.WITHDRAWN, "", reason)


@transaction.atomic
def waive(actor: User, revision: Revision, code: str, reason: str, review_of: Callable[[Revision], Review]) -> Revision:
    """Set aside every error of one kind that the result has now."""
    revision, reason = _waiting(actor, revision), audit.require_reason(reason)
    waived = [finding for finding in review_of(revision).errors if finding.code == code and finding.waivable]
    if not waived:
        raise Refusal(_("This result has no such problem that can be waived."))
    revision.waivers |= {waiver_key(revision, finding): reason for finding in waived}
    count_findings(revision, review_of(revision))
    audit.record(actor, f"Waived {code}", revision, reason)
    return _decide(actor, revision, Action.WAIVED, revision.state, revision.waiting_for, reason, tell=False)


@transaction.atomic
def approve(actor: User, revision: Revision, review: Review, *, tell: bool = True) -> Revision:
    """Approve a revision, storing the facts and readings that the review used. A repeat changes nothing."""
    revision = _locked(revision)
    access.require_secretariat(actor, _("Only the %(office)s approves results."))
    if revision.approved_by_id:
        return revision
    if not revision.direct and (revision.state, revision.waiting_for) != (State.WAITING, Role.SECRETARIAT):
        raise Refusal(_("This result is not waiting for approval."))
    if review.errors:
        raise Refusal(review.errors)
    own = not revision.direct and is_own(actor, revision, review)
    if own and not Register.current().self_approval:
        message = _("You sent this result or played in it, so a colleague must approve it.")
        raise Refusal(Finding("own-result", f"{message} {access.one_person_hint()}"))
    revision.approved_by, revision.counted_facts, revision.readings = actor, review.counted_facts, review.readings
    action = Action.SELF_APPROVED if own else Action.APPROVED
    return _decide(actor, revision, action, State.APPROVED, "", tell=tell and not revision.direct)


def is_own(actor: User, revision: Revision, review: Review) -> bool:
    """Whether they played in it, sent it, or entered it for a colleague to send."""
    entered = revision.number == 1 and revision.event.director_id == actor.pk
    played = any(access.is_self(actor, member.player) for member in review.members.values() if member.player)
    return revision.author_id == actor.pk or entered or played


def count_findings(revision: Revision, review: Review) -> None:
    """Set the counts of findings on the revision, for the queues. The caller saves it."""
    revision.finding_counts = {
        severity: dict(Counter(finding.code for finding in review.findings if finding.severity == severity))
        for severity in ("error", "warning")
    }
    revision.error_count = len(review.errors)
    revision.warning_count = len(review.findings) - revision.error_count


def _locked(revision: Revision) -> Revision:
    return Revision.objects.select_for_update().get(pk=revision.pk)


def _waiting(actor: User, revision: Revision) -> Revision:
    revision = _locked(revision)
    require(may_decide(actor, revision), _("This result is not with your office."))
    if revision.state != State.WAITING:
        raise Refusal(_("This result is not waiting for a decision."))
    return revision


def _decide(
    actor: User, revision: Revision, action: str, state: str, waiting_for: str, reason: str = "", *, tell: bool = True
) -> Revision:
    revision.state, revision.waiting_for = state, waiting_for
    revision.save()
    Decision.objects.create(revision=revision, action=action, actor=actor, reason=reason)
    if tell:
        announce(actor, [revision], reason)
    return revision
