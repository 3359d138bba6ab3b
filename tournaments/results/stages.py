"""Putting an event's stages into its draft: from the desk, from the API and from `masterpoints post`."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from registry.access import require
from registry.models.register import Register
from registry.models.users import User
from registry.wording import worded
from rulesets.book import Scale
from rulesets.facts import STANDARD_FACTS, Facts
from rulesets.refusal import Finding, Refusal
from rulesets.result import Result, Slot
from rulesets.shapes import SHAPES, Shape
from tournaments.editing import has_stages
from tournaments.matching.lineups import digest, fingerprint
from tournaments.matching.memory import with_remembered_ids
from tournaments.models.events import Event, Revision, StageFile
from tournaments.models.uploads import Upload
from tournaments.permissions import may_edit
from tournaments.results import drafts, uploads
from tournaments.results.drafts import Draft
from tournaments.results.uploads import ReceivedResult
from tournaments.stages import joining, plans, related

STANDARD = {fact.name: fact for fact in STANDARD_FACTS}
OVERALL = "overall"  # in place of a stage's name: the ranking of the whole event


def offered_shape(scale: Scale, result: Result, key: str) -> Shape:
    offered = {shape.key: shape for shape in scale.shapes_for(result.form)}
    if key not in offered:
        message = _("“%(scale)s” has no shape “%(shape)s” for %(form)s. Its shapes are: %(offered)s.")
        said = {"scale": scale.title, "shape": key, "form": result.form, "offered": ", ".join(offered)}
        raise Refusal(Finding("unknown-shape", message % said))
    return SHAPES[key]


@transaction.atomic
def change_shape(actor: User, revision: Revision, shape: Shape, seen: str) -> Revision:
    result = plans.with_shape(revision.result, shape, nights=revision.scale.in_instalments)
    revision = drafts.change_result(actor, revision, result, seen)
    facts = {name: value for name, value in revision.facts.items() if name != "format" or shape.fits_format(value)}
    facts = plans.facts_of_shape(revision.scale, shape, result, facts)
    return drafts.change_draft(actor, revision, replace(Draft.of(revision), facts=facts))


@transaction.atomic
def name_first_stage(actor: User, revision: Revision, slot: Slot, boards: int | None) -> Revision:
    """Say which stage the draft's one ranking is. Its file becomes that stage's."""
    revision = drafts.lock_for_editing(actor, revision)
    result = joining.as_first_stage(revision.result, _with_file_of(revision, slot), revision.date, boards)
    return _forget_file(drafts.change_result(actor, revision, result, digest(revision.result)))


@transaction.atomic
def keep_as_one_ranking(actor: User, revision: Revision, boards: int, entries: int | None) -> Revision:
    """Treat the draft's ranking as the whole event's or, with the original `entries`, as a final sent alone.

    The stages are still wanted where some entries went out early, since each is paid on what it played.
    """
    revision = drafts.lock_for_editing(actor, revision)
    result, facts, shape = revision.result, dict(revision.facts), plans.shape_of(revision.result)
    wanted = entries is None and shape and shape.eliminates
    result = plans.with_plan(result, slots=result.plan.slots if wanted else (), places="given")
    if boards != (int(revision.fact("boards") or 0) or joining.boards_in(result)):
        facts["boards"] = str(boards)
    facts |= {"entries": str(entries)} if entries else {}
    return drafts.change_draft(actor, revision, replace(Draft.of(revision), result=result, facts=facts))


def _with_file_of(revision: Revision, slot: Slot) -> Slot:
    """Attach the revision's file to a slot. An amendment's draft has no file, so it uses the posted one's."""
    source = revision if revision.file else revision.event.posted
    return _with_stored_file(slot, revision.event, source) if source else slot


def _with_stored_file(slot: Slot, event: Event, source: Revision | Upload) -> Slot:
    if not source.file:
        return msgspec.structs.replace(slot, file=None)
    fields = {"file": source.file.name, "file_name": source.file_name, "file_notes": source.file_notes}
    return msgspec.structs.replace(slot, file=StageFile.objects.create(event=event, **fields).pk)


def _forget_file(revision: Revision) -> Revision:
    uploads.attach_file(revision, ReceivedResult(revision.result))
    revision.file = ""
    revision.save(update_fields=["file"])
    return revision


@transaction.atomic
def put_stage(
    actor: User,
    revision: Revision,
    slot: Slot,
    sent: ReceivedResult | Upload,
    day: datetime.date,
    boards: int | None,
    seen: str,
) -> Revision:
    """Put a ranking in a slot, in place of any that is there."""
    revision = drafts.lock_for_editing(actor, revision)
    ranking = with_remembered_ids(sent.result, revision.event.club)
    result = joining.with_stage(plans.with_dates(revision.result, revision.date), ranking, slot, day, boards)
    revision = drafts.change_result(actor, revision, result, seen)
    if isinstance(sent, ReceivedResult):
        return keep_file(revision, slot.name, sent)
    require(sent.sender_id == actor.pk)
    revision = _with_slot_replaced(revision, _with_stored_file(slot, revision.event, sent))
    uploads.mark_used(sent, revision)
    return revision


def keep_file(revision: Revision, stage: str, received: ReceivedResult | None) -> Revision:
    """Store the original, as that stage's or else as the revision's. Call it last: a file is not rolled back."""
    if received is None:
        return revision
    is_stage = stage and stage.casefold() != OVERALL
    if not is_stage:
        uploads.attach_file(revision, received)
        return revision
    kept = StageFile(event=revision.event)
    if received.data:
        uploads.attach_file(kept, received)
    slot = _slot(revision.result, StageOptions(stage))
    return _with_slot_replaced(revision, msgspec.structs.replace(slot, file=kept.pk))


def _with_slot_replaced(revision: Revision, slot: Slot) -> Revision:
    slots = tuple(slot if other.name == slot.name else other for other in plans.slots_of(revision.result))
    revision.set_result(plans.with_plan(revision.result, slots=slots))
    revision.save(update_fields=["stored_result"])
    return revision


@transaction.atomic
def join_to_event(actor: User, revision: Revision, event: Event, *, as_stage: bool) -> Revision:
    """Move a draft into an earlier event, as that event's next revision.

    With `as_stage` it is added to the event's stages. Otherwise it is the whole event, and replaces its result.
    """
    revision = drafts.lock_for_editing(actor, revision)
    if revision.event.posted_id or revision.event_id == event.pk:
        raise Refusal(worded(_("Both events have been posted. Ask the %(office)s to void one of them.")))
    earlier, draft = uploads.open_draft(actor, event), Draft.of(revision)
    earlier.reason = earlier.reason or _("Further play.")
    earlier.save(update_fields=["reason"])
    if as_stage:
        result = related.as_one_event(revision, earlier)
        slots = [_file_for(slot, result, (revision, earlier), event) for slot in result.plan.slots]
        last = max((revision, earlier), key=lambda each: (each.date, -len(each.result.entries)))
        name = earlier.name if revision.scale.in_instalments else last.name
        result, facts = plans.with_plan(result, slots=tuple(slots)), earlier.facts | revision.facts
        draft = replace(draft, name=name, result=result, facts=facts)
    else:
        table, day = related.continue_league(earlier, revision.result, revision.date)
        draft = replace(draft, name=earlier.name if revision.scale.in_instalments else draft.name)
        draft = replace(draft, result=table, date=day)
    StageFile.objects.filter(event=revision.event_id).update(event=event)
    joined = uploads.make_revision_of(actor, drafts.change_draft(actor, revision, draft), event)
    joined = drafts.change_draft(actor, joined, replace(Draft.of(joined), name=draft.name))
    return _forget_file(joined) if as_stage else joined


def _file_for(slot: Slot, whole: Result, sources: Sequence[Revision], event: Event) -> Slot:
    """Attach to a slot the file of whichever source result has become that stage."""
    ranked = fingerprint(joining.ranking_of(whole, slot.name)) if plans.stage_records(whole, slot.name) else ""
    source = next((each for each in sources if not has_stages(each.result) and each.fingerprint == ranked), None)
    if source is None:
        return slot
    return _with_stored_file(slot, event, source if source.file else source.event.posted or source)


@transaction.atomic
def declare_separate(actor: User, revision: Revision) -> Revision:
    """Record the sender's statement that this is not part of the events that it resembles.

    The approver is still warned.
    """
    revision = drafts.lock_for_editing(actor, revision)
    others = {*revision.result.plan.apart_from, *(each.other.event_id for each in related.related_events(revision))}
    result = plans.with_plan(revision.result, apart_from=tuple(sorted(others)))
    return drafts.change_result(actor, revision, result, digest(revision.result))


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
        return replace(sent, facts=facts, result=joining.as_first_stage(result, _slot(result, part), sent.date, boards))
    result = _planned(plans.with_dates(current.result, current.date), listed)
    if is_overall:
        return replace(sent, facts=facts, date=current.date, result=joining.with_overall_ranking(result, sent.result))
    slot = _slot(result, part)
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
    return joining.as_first_stage(result, _with_file_of(current, first), current.date, int(current.fact("boards") or 0))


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


def _slot(result: Result, part: StageOptions) -> Slot:
    slots = plans.slots_of(result)
    if slot := plans.find_slot(slots, part.stage) or plans.find_slot(slots, plans.slot_named(part.stage).name):
        return slot
    message = _("“%(stage)s” is not one of this event's stages: %(stages)s. List them all again to add it.")
    names = ", ".join(slot.name for slot in slots)
    raise Refusal(Finding("unknown-stage", message % {"stage": part.stage, "stages": names}))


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
    return not plans.stage_records(posted.result, _slot(draft.result, part).name)


def save_part(actor: User, revision: Revision, part: StageOptions, reason: str) -> Revision:
    """Save a script's reason on the revision and, if the script says so, declare it separate from similar events."""
    revision.reason = reason.strip() or revision.reason
    revision.save(update_fields=["reason"])
    return declare_separate(actor, revision) if part.separate else revision
