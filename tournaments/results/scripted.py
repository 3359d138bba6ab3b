"""A stage that comes from a command or the API, whose options say what a director would answer on the pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.utils.translation import gettext as _

from registry.access import require
from registry.models.register import Register
from registry.models.users import User
from rulesets.facts import STANDARD_FACTS, Facts
from rulesets.refusal import Finding, Refusal
from rulesets.result import Result, Slot
from tournaments.editing import has_stages
from tournaments.matching.lineups import fingerprint
from tournaments.matching.memory import with_remembered_ids
from tournaments.models.events import Event, Revision
from tournaments.permissions import may_edit
from tournaments.results.drafts import Draft
from tournaments.results.stages import OVERALL, declare_separate, offered_shape, slot_called, with_file_of
from tournaments.stages import joining, plans, related

STANDARD = {fact.name: fact for fact in STANDARD_FACTS}


@dataclass(frozen=True)
class StageOptions:
    """What a script says about the ranking that it sends. With none of these it is a whole event."""

    stage: str = ""
    stages: tuple[str, ...] = ()
    shape: str = ""
    more_to_come: bool = False
    separate: bool = False

    @classmethod
    def typed(cls, stage: str, stages: str, shape: str, *, more_to_come: bool, separate: bool) -> "StageOptions":
        listed = tuple(name.strip() for name in stages.split(",") if name.strip())
        return cls(stage.strip(), listed, shape.strip().lower(), more_to_come, separate)


WHOLE_EVENT = StageOptions()


def draft_with_part(actor: User, current: Revision | None, sent: Draft, part: StageOptions) -> Draft:
    """Return a draft of the whole event, combining the ranking in `sent` with what `current` already has."""
    if current is None and part == WHOLE_EVENT:
        return sent
    if current:
        require(may_edit(actor, current), _("You may not amend this event."))
        sent = replace(sent, result=with_remembered_ids(sent.result, current.event.club))
    day = min(sent.date, current.date) if current and part.stage else sent.date  # the first day picks the rulebook
    result, scale = sent.result, Register.current().edition_on(day).scale(sent.scale)
    if part.stage:
        sent = _with_stage_sent(current, sent, part)
        unfinished = scale.in_instalments and bool(plans.missing_slots(sent.result))
        result = msgspec.structs.replace(sent.result, interim=unfinished)
    elif part.stages:
        raise Refusal(Finding("no-stage", _("Say which of the stages this ranking is.")))
    elif current:
        table = msgspec.structs.replace(result, interim=result.interim or part.more_to_come)
        result, day = related.continue_league(current, table, sent.date)
        sent = replace(sent, date=day)
    if part.shape or (part.stage and plans.shape_of(result)):
        shape = offered_shape(scale, result, part.shape or _shape_key(result))
        result = plans.with_plan(result, shape=shape.key)
        sent = replace(sent, facts=plans.facts_of_shape(scale, shape, result, sent.facts))
    return replace(sent, result=msgspec.structs.replace(result, interim=result.interim or part.more_to_come))


def _shape_key(result: Result) -> str:
    shape = plans.shape_of(plans.with_plan(result, shape=""))
    return shape.key if shape else ""


def _with_stage_sent(current: Revision | None, sent: Draft, part: StageOptions) -> Draft:
    listed = [plans.slot_named(title) for title in part.stages]
    boards = Facts(STANDARD, {"boards": sent.facts.get("boards", "")}).number("boards")
    facts = {**(current.facts if current else {}), **{n: v for n, v in sent.facts.items() if n != "boards"}}
    is_overall = part.stage.casefold() == OVERALL
    if current is None or current.void:
        result = _planned(sent.result, listed)
        if is_overall:
            return replace(sent, result=plans.with_plan(result, places="given"))
        return replace(
            sent, facts=facts, result=joining.as_first_stage(result, slot_called(result, part.stage), sent.date, boards)
        )
    result = _planned(plans.with_dates(current.result, current.date), listed)
    if is_overall:
        return replace(sent, facts=facts, date=current.date, result=joining.with_overall_ranking(result, sent.result))
    slot = slot_called(result, part.stage)
    if not has_stages(result) and not current.result.plan.slots:
        result = _with_single_ranking_staged(current, result, slot, sent)
    if not has_stages(result) and not current.result.plan.slots:
        return replace(sent, facts=facts, result=joining.as_first_stage(result, slot, sent.date, boards))
    return replace(sent, facts=facts, result=joining.with_stage(result, sent.result, slot, sent.date, boards))


def _with_single_ranking_staged(current: Revision, result: Result, slot: Slot, sent: Draft) -> Result:
    """Make an event's single ranking its first stage, unless it is the same ranking as the one now sent."""
    if fingerprint(sent.result) == current.fingerprint:
        return result
    first = plans.slots_of(result)[0]
    if first == slot or not (current.result.interim or current.fact("qualifying") == "yes"):
        message = _("This event was sent as one ranking. Send that file again first, and say which stage it is.")
        raise Refusal(Finding("stage-not-named", message))
    return joining.as_first_stage(result, with_file_of(current, first), current.date, int(current.fact("boards") or 0))


def _planned(result: Result, listed: Sequence[Slot]) -> Result:
    """Set the result's slots to the stages that the script lists.

    A stage already sent stays, even if it is not listed.
    """
    for slot in listed:
        if not plans.find_slot(plans.slots_of(result), slot.name):
            result = plans.with_slot(result, slot)
    if not plans.slots_of(result):
        raise Refusal(Finding("no-stages", _("List all the stages of the event with the first one that you send.")))
    dropped = [slot for slot in plans.missing_slots(result) if listed and not plans.find_slot(listed, slot.name)]
    return plans.with_plan(result, slots=tuple(slot for slot in plans.slots_of(result) if slot not in dropped))


def reason_for(event: Event, draft: Draft, part: StageOptions, reason: str) -> str:
    """Return the reason for changing a posted event, or refuse if there is none. Adding a stage needs no reason."""
    if reason.strip() or event.posted is None:
        return reason
    if not _only_adds_play(event.posted, draft, part):
        message = _("%s already has a different result, so this is a correction, and needs a reason.")
        raise Refusal(Finding("no-reason", message % event.code))
    return _("Further play.")


def _only_adds_play(posted: Revision, draft: Draft, part: StageOptions) -> bool:
    if not part.stage or (posted.scale_key != draft.scale):
        return False
    if part.stage.casefold() == OVERALL:
        return posted.result.interim or len(plans.slots_of(draft.result)) > len(plans.slots_of(posted.result))
    return not plans.stage_records(posted.result, slot_called(draft.result, part.stage).name)


def save_part(actor: User, revision: Revision, part: StageOptions, reason: str) -> Revision:
    """Save a script's reason on the revision and, if the script says so, declare it separate from similar events."""
    revision.reason = reason.strip() or revision.reason
    revision.save(update_fields=["reason"])
    return declare_separate(actor, revision) if part.separate else revision
