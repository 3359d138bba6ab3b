"""An event's plan: its shape, and a slot for each stage."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rulesets.book import Scale
from rulesets.refusal import Finding, Refusal
from rulesets.result import Result, Slot, Stage, StageKind
from rulesets.shapes import ROUNDS, SHAPES, Shape
from tournaments.editing import has_stages
from tournaments.readers.stage_columns import named_kind

MOST_SLOTS, LONGEST_NAME = 60, 60
KIND_LABELS = {
    "qualifying": gettext_lazy("Qualifying"),
    "knock-out": gettext_lazy("Early knock-out round"),
    "quarter-final": gettext_lazy("Quarter-final"),
    "semi-final": gettext_lazy("Semi-final"),
    "super-league": gettext_lazy("Super-league"),
    "final": gettext_lazy("Final"),
    "night": gettext_lazy("Session or night"),
}


class SlotState(NamedTuple):
    slot: Slot
    entries: int  # 0 until the stage is in
    boards: int
    date: datetime.date | None


def with_plan(result: Result, **changes: Any) -> Result:
    return replace(result, plan=replace(result.plan, **changes))


def slots_of(result: Result) -> tuple[Slot, ...]:
    """Return the event's slots in the order played. Those of a sheet with no plan are read from its entries."""
    slots = {slot.name: slot for slot in result.plan.slots}
    for entry in sorted(result.entries, key=lambda entry: -len(entry.stages)):
        for stage in entry.stages:
            slots.setdefault(stage.name, Slot(stage.name, stage.kind))
    return in_playing_order(slots.values())


def slots_replacing(result: Result, slot: Slot) -> tuple[Slot, ...]:
    """Return the event's slots, with this one in place of the one that has its name."""
    return tuple(slot if other.name == slot.name else other for other in slots_of(result))


def in_playing_order(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    """Sort slots by kind, then by number: nights ascending, and the Round of 32 before the Round of 16."""

    def position(slot: Slot) -> tuple[int, int]:
        found = re.search(r"(of |last )?(\d{1,4})$", slot.name, re.IGNORECASE)
        number = int(found[2]) * (-1 if found[1] else 1) if found else 0
        return get_args(StageKind).index(slot.kind), number

    return tuple(sorted(slots, key=position))


def stage_records(result: Result, name: str) -> dict[int, Stage]:
    """Each entry's part in one stage, by the entry's index."""
    return {index: stage for index, entry in enumerate(result.entries) for stage in entry.stages if stage.name == name}


def slot_states(result: Result) -> list[SlotState]:
    states = []
    for slot in slots_of(result):
        records = stage_records(result, slot.name).values()
        boards = max((stage.boards for stage in records), default=0)
        day = max((stage.date for stage in records if stage.date), default=None)
        states.append(SlotState(slot, len(records), boards, day))
    return states


def missing_slots(result: Result) -> list[Slot]:
    return [state.slot for state in slot_states(result) if not state.entries]


def awaits_its_slot(result: Result) -> bool:
    """Whether the event has stages, and nobody has said yet which of them the first file is."""
    return bool(result.plan.slots) and result.plan.places == "open" and not has_stages(result)


def shape_of(result: Result) -> Shape | None:
    """Return the event's shape as the director stated it, or else as its stages show."""
    if result.plan.shape:
        return SHAPES[result.plan.shape]
    kinds = {slot.kind for slot in slots_of(result)}
    if not kinds:
        return None
    if kinds == {"night"}:
        return SHAPES["sessions"]
    if "qualifying" not in kinds and kinds != {"final"}:
        return SHAPES["knock-out"]
    return SHAPES["groups-knock-out" if kinds & {*ROUNDS, "super-league"} else "qualifying-final"]


def with_shape(result: Result, shape: Shape, *, nights: bool = False) -> Result:
    """Set the shape, and give a result with no stages its usual empty slots.

    `nights` names them nights, not sessions.
    """
    if has_stages(result) or shape.key == result.plan.shape:
        return with_plan(result, shape=shape.key)
    kinds = list(shape.usual)
    if shape.key == "knock-out" and len(result.entries) > 8:
        kinds += ["knock-out"] * ((len(result.entries) - 1).bit_length() - 3)
    slots: list[Slot] = []
    for kind in kinds:
        slots.append(new_slot(slots, kind, nights=nights))
    return with_plan(result, shape=shape.key, slots=in_playing_order(slots), places="open" if slots else "given")


def new_slot(slots: Sequence[Slot], kind: StageKind, *, nights: bool = False) -> Slot:
    """Make a slot of this kind, with the first usual name that is free."""
    taken = {slot.name.casefold() for slot in slots}
    numbers = range(1, MOST_SLOTS + 2)
    if kind == "night":
        nights = nights or any(name.startswith(_("Night").casefold()) for name in taken)
        names = [f"{_('Night') if nights else _('Session')} {number}" for number in numbers]
    elif kind == "knock-out":
        names = [_("Round of %(teams)s") % {"teams": 8 << number} for number in numbers]
    else:
        names = [str(KIND_LABELS[kind]), *(f"{KIND_LABELS[kind]} {number + 1}" for number in numbers)]
    return Slot(next(name for name in names if name.casefold() not in taken), kind)


def slot_named(title: str) -> Slot:
    """Make a slot from a stage's name as a sheet gives it: `Swiss`, `Night 2`, `Day one (qualifying)`."""
    name, kind = named_kind(" ".join(title.split()))
    kind = kind or ("night" if name.casefold().startswith("session") else None)
    if kind is None or len(name) > LONGEST_NAME or not name.isprintable():
        message = _(
            "“%(name)s” is not the name of a stage. Use names such as Qualifying, Swiss, Round of 16, Quarter-final, "
            "Semi-final, Final, Session 1 or Night 2, or give the kind in brackets: Day one (qualifying)."
        )
        raise Refusal(Finding("unknown-stage", message % {"name": title[:LONGEST_NAME]}))
    return Slot(name, kind)


def find_slot(slots: Iterable[Slot], name: str) -> Slot | None:
    return next((slot for slot in slots if slot.name.casefold() == name.casefold()), None)


def with_slot(result: Result, slot: Slot) -> Result:
    """Add an empty slot. If every other stage was in, the overall places become open again."""
    slots = slots_of(result)
    if find_slot(slots, slot.name):
        raise Refusal(_("This event already has a stage called “%(name)s”.") % {"name": slot.name})
    if len(slots) >= MOST_SLOTS:
        raise Refusal(_("An event can have at most %(most)s stages.") % {"most": MOST_SLOTS})
    was_complete = has_stages(result) and not missing_slots(result)
    return with_plan(
        result, slots=in_playing_order([*slots, slot]), places="open" if was_complete else result.plan.places
    )


def with_dates(result: Result, day: datetime.date) -> Result:
    """Stages and matches with no date of their own get this one, so that they keep it when others are added."""
    entries = []
    for entry in result.entries:
        stages = tuple(replace(stage, date=stage.date or day) for stage in entry.stages)
        matches = tuple(replace(match, date=match.date or day) for match in entry.matches)
        entries.append(replace(entry, stages=stages, matches=matches))
    return replace(result, entries=tuple(entries))


def facts_of_whole(result: Result, facts: Mapping[str, str]) -> dict[str, str]:
    """Drop the facts that described a single stage, and that the stages now give for the whole event."""
    if not (result.plan.slots and has_stages(result)):
        return dict(facts)
    shape, given = shape_of(result), {"boards", "qualifying"}
    if any(stage.kind == "qualifying" for entry in result.entries for stage in entry.stages):
        given |= {"entries"} if int(facts.get("entries") or 0) <= len(result.entries) else set()
    if shape and shape.formats and facts.get("format") not in shape.formats:
        given.add("format")
    return {name: value for name, value in facts.items() if name not in given}


def facts_of_shape(scale: Scale, shape: Shape, result: Result, facts: Mapping[str, str]) -> dict[str, str]:
    """Add the format that the shape implies, if the scale uses one and none is stated."""
    asked = result.form == "teams" and "format" in (*scale.uses, *scale.needs.get("teams", ()))
    implied = asked and len(shape.formats) == 1 and not (facts.get("format") or result.facts.get("format"))
    return {**facts, "format": shape.formats[0]} if implied else dict(facts)
