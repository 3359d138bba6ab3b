"""Submitting and approving a result. These steps of the route need ranks and grades from the ledger."""

import hashlib

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from awards.ledger.grades import worked_out_grades
from awards.ledger.holdings import ranks_on
from awards.ledger.locking import locked_register
from awards.posting.game_mails import mail_places
from awards.posting.placings import store_placings
from awards.posting.revisions import post_revision
from awards.standings.event_results import provisional_revisions
from registry import access, jobs
from registry.locking import locked_row
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Finding, Refusal
from tournaments.checks.stages import is_incomplete
from tournaments.models.events import Event, Revision
from tournaments.models.uploads import Submission
from tournaments.results import drafts, route, scripted, stages, standing_decisions, uploads
from tournaments.results.drafts import Draft
from tournaments.results.review import Review, review, score
from tournaments.results.route_notices import announce
from tournaments.results.scripted import WHOLE_EVENT, StageOptions
from tournaments.results.uploads import ReceivedResult


def review_of(revision: Revision) -> Review:
    return review(revision, ranks_on, worked_out_grades)


@transaction.atomic
def submit(
    actor: User, revision: Revision, note: str = "", *, tell: bool = True, reviewed: Review | None = None
) -> Revision:
    """Submit a draft. A caller that has locked and reviewed it passes `reviewed`, to save a second review."""
    revision = Revision.objects.select_for_update().get(pk=revision.pk)
    is_new = revision.state in drafts.WITH_AUTHOR
    revision = route.submit(actor, revision, reviewed or review_of(revision), note, tell=False)
    if not is_new:
        return revision
    store_placings(revision)
    if provisional_revisions(Register.current()).contains(revision):
        mail_places(revision)
    return _arrive(actor, revision, note, tell=tell)


@transaction.atomic
def forward(actor: User, revision: Revision, note: str = "", *, tell: bool = True) -> Revision:
    return _arrive(actor, route.forward(actor, revision, note, tell=False), note, tell=tell)


def _arrive(actor: User, revision: Revision, note: str, *, tell: bool) -> Revision:
    """Pass the result through each office that has a standing decision to accept it, then notify the next office."""
    while decision := standing_decisions.decision_for(revision):
        if not standing_decisions.lets_pass(decision, revision, review_of(revision)):
            break
        standing_decisions.record_passing(decision, revision)
        step = approve if revision.waiting_for == access.Role.SECRETARIAT else route.forward
        revision = step(decision.made_by, revision, tell=False)
    if tell:
        announce(actor, [revision], note)
    return revision


def waive(actor: User, revision: Revision, code: str, reason: str) -> Revision:
    return route.waive(actor, revision, code, reason, review_of)


@transaction.atomic
def approve(actor: User, revision: Revision, *, tell: bool = True, reviewed: Review | None = None) -> Revision:
    """Approve a revision, and queue the job that posts it."""
    revision = Revision.objects.select_for_update().get(pk=revision.pk)
    revision = route.approve(actor, revision, reviewed or review_of(revision), tell=tell)
    jobs.enqueue("post-result", key=str(revision.pk), actor=actor, revision=revision.pk)
    return revision


@transaction.atomic
def withdraw_if_unscorable(revision_id: int) -> None:
    """Free an event whose approved result the rulebook now refuses, as it may after an upgrade or an amendment."""
    for revision in Revision.objects.select_for_update().filter(pk=revision_id, state=Revision.State.APPROVED):
        try:
            score(revision, revision.counted_facts, revision.readings)
        except Refusal as refusal:
            route.withdraw_approved(revision, _("It could not be posted, so it must be amended. %s") % refusal)


def post_directly(
    actor: User,
    code: str,
    draft: Draft,
    reason: str = "",
    original: ReceivedResult | None = None,
    part: StageOptions = WHOLE_EVENT,
) -> Review | None:
    """Enter, approve and post in one transaction, skipping the route. Return None if the event already has this result.

    A stage is kept in a draft until the event's other stages are in. Its review then says what is still wanted.
    """
    access.require_secretariat(actor, _("Only the %(office)s posts results directly."))
    with locked_register():
        event = Event.objects.filter(code=code).select_related("posted").first()
        kept = event.revisions.filter(state=Revision.State.DRAFT, author=actor).first() if event else None
        draft = scripted.draft_with_part(actor, kept or (event.posted if event else None), draft, part)
        if event is None:
            revision = drafts.start_event(actor, draft, code=code)
        elif event.posted and not kept and drafts.gives_same_awards(event.posted, draft):
            return None
        else:
            reason = scripted.reason_for(event, draft, part, reason)
            revision = drafts.change_draft(actor, kept, draft) if kept else drafts.start_revision(actor, event, draft)
        revision = scripted.save_part(actor, revision, part, reason if event else "")
        if part.stage and is_incomplete((reviewed := review_of(revision)).findings):
            stages.keep_file(revision, part.stage, original)
            return reviewed
        revision.direct = True
        revision.save(update_fields=["direct"])
        reviewed = review_of(revision)
        post_revision(route.approve(actor, revision, reviewed).pk)
        stages.keep_file(revision, part.stage, original)
        return reviewed


def submit_once(
    actor: User,
    key: str,
    draft: Draft,
    original: ReceivedResult,
    region: Region | None,
    club: Club | None,
    part: StageOptions = WHOLE_EVENT,
    event: Event | None = None,
    reason: str = "",
) -> tuple[Revision, bool]:
    """Submit a result under an idempotency key, and return the revision and whether this call created it.

    A refused result stores nothing, and does not use up its key. With `event`, the result is that event's next
    revision. A stage stays in a draft until the others are in.
    """
    request: tuple[object, ...] = (draft, region and region.pk, club and club.pk)
    if event or part != WHOLE_EVENT:  # otherwise the digest is that of release 1, whose keys are still stored
        request += (part, event and event.pk)
    digest = hashlib.sha256(msgspec.json.encode(request, order="deterministic")).hexdigest()
    with locked_row(actor):
        if earlier := Submission.objects.filter(sender=actor, key=key).first():
            if earlier.digest != digest:
                raise Refusal(Finding("key-reused", _("That idempotency key was used for a different result.")))
            return earlier.revision, False
        if event is None:
            draft = scripted.draft_with_part(actor, None, draft, part)
            revision = drafts.start_event(actor, draft, region=region, club=club)
        else:
            revision = uploads.open_draft(actor, event)
            draft = scripted.draft_with_part(actor, revision, draft, part)
            is_longer = not part.stage and event.posted and event.posted.result.interim
            reason = scripted.reason_for(event, draft, part, reason or (revision.reason if is_longer else ""))
            revision = drafts.change_draft(actor, revision, draft)
        revision = scripted.save_part(actor, revision, part, reason if event else "")
        if not (part.stage and is_incomplete(review_of(revision).findings)):
            revision = submit(actor, revision)
        Submission.objects.create(sender=actor, key=key, digest=digest, revision=revision)
        return stages.keep_file(revision, part.stage, original), True
