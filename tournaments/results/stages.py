"""Putting an event's stages into its draft, with their files."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from registry.access import require
from registry.models.users import User
from registry.wording import worded
from rulesets.book import Scale
from rulesets.refusal import Finding, Refusal
from rulesets.result import Result, Slot
from rulesets.shapes import SHAPES, Shape
from tournaments.editing import has_stages
from tournaments.matching.lineups import digest, fingerprint
from tournaments.matching.memory import with_remembered_ids
from tournaments.models.events import Event, Revision, StageFile
from tournaments.models.uploads import Upload
from tournaments.results import drafts, uploads
from tournaments.results.drafts import Draft
from tournaments.results.uploads import ReceivedResult
from tournaments.stages import joining, plans, related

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
    result = joining.as_first_stage(revision.result, with_file_of(revision, slot), revision.date, boards)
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


def with_file_of(revision: Revision, slot: Slot) -> Slot:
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
    slot = slot_called(revision.result, stage)
    return _with_slot_replaced(revision, msgspec.structs.replace(slot, file=kept.pk))


def _with_slot_replaced(revision: Revision, slot: Slot) -> Revision:
    slots = plans.slots_replacing(revision.result, slot)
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


def slot_called(result: Result, stage: str) -> Slot:
    slots = plans.slots_of(result)
    if slot := plans.find_slot(slots, stage) or plans.find_slot(slots, plans.slot_named(stage).name):
        return slot
    message = _("“%(stage)s” is not one of this event's stages: %(stages)s. List them all again to add it.")
    names = ", ".join(slot.name for slot in slots)
    raise Refusal(Finding("unknown-stage", message % {"stage": stage, "stages": names}))
