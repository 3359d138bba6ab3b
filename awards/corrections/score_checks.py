"""The list of events that an earlier release paid otherwise than today's would. An officer corrects or leaves each."""

from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from awards.corrections.base import start_correction
from awards.corrections.events import posted_revision, reissue
from awards.corrections.old_scoring import Comparison, compare, revision_with_file
from awards.models.upgrades import ScoreCheck
from registry import audit
from registry.access import require_secretariat
from registry.jobs import enqueue
from registry.models.jobs import Job
from registry.models.users import User
from rulesets.refusal import Refusal
from tournaments.models.events import Event, Revision

JOB = "check-old-scoring"
Verdict, Outcome = ScoreCheck.Verdict, ScoreCheck.Outcome
DIFFERING = (Verdict.SCORING, Verdict.READING, Verdict.DOUBT)


def unchecked() -> QuerySet[ScoreCheck]:
    """The unsettled checks whose event has a posted revision that they have not seen."""
    unsettled = ScoreCheck.objects.exclude(verdict=Verdict.AGREES, revision=None)
    return unsettled.filter(event__posted__isnull=False).exclude(revision=F("event__posted")).order_by("pk")


def undecided() -> QuerySet[ScoreCheck]:
    return ScoreCheck.objects.filter(verdict__in=DIFFERING, outcome="", event__posted__void=False)


def decided() -> QuerySet[ScoreCheck]:
    return ScoreCheck.objects.exclude(outcome="")


def start_checking(actor: User) -> Job:
    """Check the undecided events again too, since correcting one event can clear another."""
    require_secretariat(actor)
    with transaction.atomic():
        undecided().filter(revision=F("event__posted")).update(revision=None)
        waiting = Job.objects.filter(name=JOB, state=Job.State.QUEUED, arguments={})
        return waiting.first() or enqueue(JOB, actor=actor)


def comparison_for(check: ScoreCheck, posted: Revision) -> Comparison:
    """Compare the event with today's code, unless its check is settled."""
    if check.verdict == Verdict.AGREES and check.revision_id is None:
        return Comparison(None, None, [])
    found = compare(posted)
    if _differing_file_was_erased(check, posted):
        doubt = _("Its file gave other points, but has since been deleted with a member's personal details.")
        return replace(found, doubts=[*found.doubts, doubt])
    return found


def _differing_file_was_erased(check: ScoreCheck, posted: Revision) -> bool:
    return check.verdict == Verdict.READING and not (posted.void or revision_with_file(posted))


def run_check(check: ScoreCheck) -> Comparison:
    posted = Event.objects.get(pk=check.event_id).posted
    assert posted
    found = comparison_for(check, posted)
    proposal = found.reread or found.rescored
    rows = ScoreCheck.objects.filter(pk=check.pk)
    if found.agrees:
        if check.verdict in DIFFERING and check.revision_id not in (None, posted.pk):
            rows.update(outcome=Outcome.CORRECTED)
        verdict = Verdict.AGREES
    else:
        rows.filter(outcome=Outcome.CORRECTED).update(outcome="")  # a question is open, or a void event is back
        misread = found.reread or _differing_file_was_erased(check, posted)
        verdict = Verdict.READING if misread else Verdict.SCORING if found.rescored else Verdict.DOUBT
    settled = found.agrees and not _old_result_may_follow(posted)
    rows.update(revision=None if settled else posted, verdict=verdict, players=proposal.players if proposal else 0)
    return found


def _old_result_may_follow(posted: Revision) -> bool:
    """Whether the earlier release's work may yet be posted, by restoring the event or approving a later revision."""
    return posted.void or posted.event.revisions.filter(number__gt=posted.number).exists()


def correct_event(actor: User, event: Event, reason: str, *, from_file: bool) -> Comparison:
    """Post the event as today's code scores it, and return what is still to be settled."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        posted, check = posted_revision(event), ScoreCheck.objects.get(event=event)
        found = comparison_for(check, posted)
        if not (proposal := found.reread if from_file else found.rescored):
            raise Refusal(_("That would no longer change this event's points."))
        reissue(correction, posted, counted_facts=proposal.revision.counted_facts, result=proposal.revision.result)
        correction.record(
            "Read the file again after an upgrade" if from_file else "Scored again after an upgrade", check
        )
        correction.tell(_("%s has been scored again") % posted.name)
        ScoreCheck.objects.filter(pk=check.pk).update(outcome=Outcome.CORRECTED)  # even if it had been left
        return run_check(check)


@transaction.atomic
def leave_event(actor: User, event: Event, reason: str) -> None:
    """Take the event off the list, with its points as they are. It can still be corrected later."""
    require_secretariat(actor)
    reason, check = audit.require_reason(reason), ScoreCheck.objects.get(event=event)
    if not undecided().filter(pk=check.pk).update(outcome=Outcome.LEFT):
        raise Refusal(_("This has been decided already."))
    audit.record(actor, "Left the points as they were after an upgrade", check, reason)
