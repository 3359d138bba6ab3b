"""Voiding an event, restoring it, and giving it a new revision with the same result."""

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from awards.corrections.base import Correction, start_correction
from awards.posting.revisions import score_and_post
from registry.access import require_secretariat
from registry.models.users import User
from registry.rule_choices import readings_on
from rulesets.refusal import Refusal
from rulesets.result import Result
from tournaments.matching.lineups import fingerprint, seat_keys
from tournaments.matching.repeats import SENT_BEFORE, Likeness, lineups_of, repeats_of
from tournaments.models.events import Decision, Event, Participant, Revision
from tournaments.results.drafts import OPEN


def void_event(actor: User, event: Event, reason: str) -> None:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        posted = posted_revision(event)
        if posted.void:
            raise Refusal(_("This event is void already."))
        reissue(correction, posted, void=True)
        correction.record("Voided the event", event)
        correction.tell(_("%s has been made void") % posted.name)


def restore_event(actor: User, event: Event, reason: str) -> None:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        posted = posted_revision(event)
        if not posted.void:
            raise Refusal(_("This event is not void."))
        _require_not_replaced(posted)
        reissue(correction, posted)
        correction.record("Restored the event", event)
        correction.tell(_("%s has been restored") % posted.name)


def _require_not_replaced(void: Revision) -> None:
    """Refuse to restore a void event if a copy of it has been approved since, which would pay its players twice."""
    [lineup] = lineups_of([void])
    approvals = Decision.objects.filter(
        action__in=[Decision.Action.APPROVED, Decision.Action.SELF_APPROVED],
        at__gt=void.created_at,
        revision__direct=False,
    )
    for repeat in repeats_of(void, lineup.members):
        is_copy = repeat.likeness == Likeness.COPY and f"{SENT_BEFORE}:{repeat.subject}" not in void.waivers
        if is_copy and approvals.filter(revision__event=repeat.earlier.event_id).exists():
            message = _("It has been sent again as “%s”, so its players would be paid twice. Void that one first.")
            raise Refusal(message % repeat.earlier.name)


def reissue(
    correction: Correction,
    posted: Revision,
    *,
    void: bool = False,
    counted_facts: dict[str, str] | None = None,
    result: Result | None = None,
) -> None:
    """Post a copy of the revision under the rules now on record for its date, keeping its waivers and counted facts."""
    copy = Revision.objects.get(pk=posted.pk)
    copy.pk, copy._state.adding = None, True
    copy.number = posted.event.revisions.aggregate(last=Max("number"))["last"] + 1
    copy.state, copy.direct, copy.void, copy.reason = Revision.State.APPROVED, True, void, correction.reason
    copy.author = copy.approved_by = correction.actor
    copy.created_at = copy.submitted_at = timezone.now()
    copy.counted_facts = counted_facts or copy.counted_facts
    if not void:
        copy.edition = correction.register.edition_on(copy.date)
        copy.readings = readings_on(copy.edition, copy.date)
        copy.paid_as_listed = False
    if result:
        copy.set_result(result)
        copy.fingerprint = fingerprint(result)
    copy.save()
    Participant.objects.bulk_create(
        Participant(revision=copy, key=key, date=copy.date) for key in seat_keys(copy.result)
    )
    Decision.objects.create(
        revision=copy, action=Decision.Action.APPROVED, actor=correction.actor, reason=correction.reason
    )
    correction.touch(score_and_post(correction.register, copy, correction.actor))


def posted_revision(event: Event) -> Revision:
    """Return the posted revision, refusing while a later one is on its way."""
    posted = event.revisions.filter(state=Revision.State.POSTED).first()
    if posted is None:
        raise Refusal(_("This event has no posted result."))
    if pending := event.revisions.filter(state__in=OPEN).first():
        raise Refusal(_("Revision %s of this event is still on its way. Finish or withdraw it first.") % pending.number)
    return posted
