"""Joining the rankings of an event's stages into its one result, and taking a stage out again.

Each entry's `Stage` keeps its place and score in that stage, so the order of sending does not matter.
"""

import datetime
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rulesets.refusal import Finding, Refusal
from rulesets.result import Entry, Match, Plan, Result, Slot, Stage
from tournaments.editing import has_stages
from tournaments.matching.lineups import boards_by_match, counterparts, entry_name, seat_key
from tournaments.stages import places, plans
from tournaments.stages.matches import with_matches
from tournaments.stages.merging import FACTS_OF_ONE_STAGE, joined, own_labels, relabelled, reseated, with_ids_from


def boards_in(ranking: Result) -> int | None:
    """The length of a stage, as far as its own file says."""
    return ranking.boards or max(_boards_of(entry, ranking) for entry in ranking.entries) or None


def _boards_of(entry: Entry, ranking: Result) -> int:
    return entry.boards_played(ranking.form) or _boards_in_matches(entry.matches, None)


def _boards_in_matches(matches: Sequence[Match], seat: int | None) -> int:
    played = (match for match in matches if match.outcome not in ("bye", "walk-over"))
    return sum(m.seat_boards[seat] if m.seat_boards and seat is not None else m.boards or 0 for m in played)


def as_one_stage(ranking: Result, slot: Slot, day: datetime.date, boards: int | None = None) -> Result:
    """Convert a plain ranking into a result with one stage. `boards` replaces the file's own count."""
    _check_fits(ranking, slot)
    longest = boards_in(ranking)
    if not (length := boards or longest):
        message = _("Say how many boards were played in “%(stage)s”.") % {"stage": slot.name}
        raise Refusal(Finding("missing-fact", message, fact="boards"))

    def staged(entry: Entry) -> Entry:
        own = _boards_of(entry, ranking)
        played = length if own in (0, longest) else min(own, length)
        stage = Stage(slot.name, slot.kind, played, place=entry.place, date=day, score=entry.score)
        stage = replace(stage, field=entry.field if ranking.two_winners else "", section=entry.section)
        seats = []
        for index, seat in enumerate(entry.seats):
            counted = seat.boards
            if counted is None and any(match.seat_boards for match in entry.matches):
                counted = _boards_in_matches(entry.matches, index)
            fewer = {} if counted is None or counted >= min(own or played, played) else {slot.name: counted}
            seats.append(replace(seat, boards=None, stage_boards=fewer, row=None))
        matches = tuple(replace(match, stage=slot.name, date=match.date or day) for match in entry.matches)
        return replace(entry, seats=tuple(seats), boards=None, section="", stages=(stage,), matches=matches)

    facts = {name: value for name, value in ranking.facts.items() if name not in FACTS_OF_ONE_STAGE}
    return replace(ranking, entries=tuple(map(staged, ranking.entries)), boards=None, facts=facts, date=None)


def from_sections(sections: Mapping[str, Result]) -> Result:
    """One ranking in which each section, by its name, keeps its own places."""
    entries = [
        replace(entry, section=name)
        for name, section in sections.items()
        for entry in relabelled(section, [f"{name} {label}" for label in own_labels(section)]).entries
    ]
    boards = max(section.boards or 0 for section in sections.values())
    return replace(next(iter(sections.values())), entries=tuple(entries), boards=boards or None)


def _check_fits(ranking: Result, slot: Slot) -> None:
    if has_stages(ranking):
        raise Refusal(_("That sheet has stages of its own. Send it as the whole result, and not as one stage."))
    if ranking.facts.get("handicap") == "yes":
        raise Refusal(_("That ranking has handicaps. Send each stage without them, or one ranking for the event."))


def with_stage(result: Result, ranking: Result, slot: Slot, day: datetime.date, boards: int | None = None) -> Result:
    """The event with this ranking in the slot, in place of any that was there."""
    if ranking.form != result.form:
        said = {"part": ranking.form, "form": result.form}
        raise Refusal(_("That ranking is of %(part)s, and this event is of %(form)s.") % said)
    if ranking.interim and slot.kind != "night":
        raise Refusal(_("That is an interim standing. Send the ranking at the end of “%s”.") % slot.name)
    part = as_one_stage(with_ids_from(ranking, result), slot, day, boards)
    if not plans.find_slot(plans.slots_of(result), slot.name):
        result = plans.with_slot(result, slot)
    slots = plans.slots_replacing(result, slot)
    was_in = bool(plans.stage_records(result, slot.name))
    part = _with_boards_known(result, part, slot.name) if was_in else part
    if any(not match.stage for entry in result.entries for match in entry.matches):
        part = _without_matches_known(result, part, was_in=was_in)
    rest = _without_play(places.with_last_stage_ranked(result), slot.name) if was_in else result
    whole = joined(plans.with_plan(rest, slots=slots), part)
    if was_in and _substance(whole, slot) == _substance(result, slot):
        return plans.with_plan(result, slots=slots)
    still_given = result.plan.places == "given" and not was_in and len(whole.entries) == len(result.entries)
    return whole if still_given else places.with_places_worked_out(whole)


def _with_boards_known(result: Result, part: Result, name: str) -> Result:
    """Keep who played which boards of a stage, where its new file has the same players and length but no counts."""
    entries, records = list(part.entries), plans.stage_records(result, name)
    for index, home in counterparts(result, part).items():
        entry = entries[index]
        counts = {seat_key(seat): seat.stage_boards.get(name) for seat in result.entries[home].seats}
        counts = {key: count for key, count in counts.items() if count != 0}
        if home not in records or records[home].boards != entry.stages[0].boards:
            continue
        if sorted(counts) == sorted(map(seat_key, entry.seats)) and not any(seat.stage_boards for seat in entry.seats):
            seats = (replace(s, stage_boards={name: n} if (n := counts[seat_key(s)]) else {}) for s in entry.seats)
            entries[index] = replace(entry, seats=tuple(seats))
    return replace(part, entries=tuple(entries))


def _without_matches_known(result: Result, part: Result, *, was_in: bool) -> Result:
    """Drop a stage's matches if the event already has them from one sheet, so that they are not counted twice."""
    if was_in and any(entry.matches for entry in part.entries):
        raise Refusal(_("This event's matches came in one sheet. Send that whole sheet again, corrected."))
    if was_in or result.plan.places == "given":
        return replace(part, entries=tuple(replace(entry, matches=()) for entry in part.entries))
    return part


def _substance(result: Result, slot: Slot) -> tuple[object, ...]:
    """Return a stage's content for comparing, ignoring the order of its rows and the numbers of its entries."""
    rows = []
    for entry in ranking_of(result, slot.name).entries:
        seats = sorted(repr((seat_key(s), s.boards, boards_by_match(entry, n))) for n, s in enumerate(entry.seats))
        matches = [replace(match, round=None, opponent="", seat_boards=None) for match in entry.matches]
        rows.append(repr((entry.place, entry.field, entry.section, entry.score, entry.boards, seats, matches)))
    return sorted(rows), [(state.date, state.slot.running_total) for state in plans.slot_states(result)]


def as_first_stage(result: Result, slot: Slot, day: datetime.date, boards: int | None = None) -> Result:
    """Convert a result that has one ranking into this stage of its event."""
    staged = as_one_stage(result, slot, day, boards)
    slots = [slot, *(other for other in result.plan.slots if other.name != slot.name)]
    return places.with_places_worked_out(plans.with_plan(staged, slots=plans.in_playing_order(slots)))


def without_stage(result: Result, slot: Slot) -> Result:
    """Remove a stage's ranking and leave its slot empty. If it was the only stage, the ranking is kept with no slot."""
    slots = tuple(replace(other, file=None) if other == slot else other for other in plans.slots_of(result))
    if [state.slot for state in plans.slot_states(result) if state.entries] == [slot]:
        return replace(ranking_of(result, slot.name), plan=replace(result.plan, slots=slots, places="open"))
    rest = _without_play(places.with_last_stage_ranked(result), slot.name)
    return places.with_places_worked_out(plans.with_plan(rest, slots=slots))


def _without_play(result: Result, name: str) -> Result:
    """Remove a stage from every entry, along with the entries and players who were only in that stage."""
    entries = []
    for entry in result.entries:
        stages = tuple(stage for stage in entry.stages if stage.name != name)
        if entry.stages and not stages:
            continue
        kept = [
            index
            for index, seat in enumerate(entry.seats)
            if stages == entry.stages
            or seat.stage_boards.get(name) == 0
            or any(seat.stage_boards.get(stage.name) != 0 for stage in stages)
        ]
        seats = tuple(
            replace(
                seat,
                stage_boards={stage: boards for stage, boards in seat.stage_boards.items() if stage != name},
                absent_for_walk_over=tuple(stage for stage in seat.absent_for_walk_over if stage != name),
            )
            for seat in map(entry.seats.__getitem__, kept)
        )
        matches = [reseated(match, entry, kept) for match in entry.matches if match.stage != name]
        entry = replace(entry, seats=seats, stages=stages)
        entries.append(with_matches(entry, matches) if entry.matches else entry)
    return replace(result, entries=tuple(entries))


def ranking_of(result: Result, name: str) -> Result:
    """One stage as a result of its own. An entry with no place in it has place 0."""
    entries = []
    for index, stage in plans.stage_records(result, name).items():
        entry = result.entries[index]
        kept = [number for number, seat in enumerate(entry.seats) if seat.stage_boards.get(name) != 0]
        seats = tuple(
            replace(seat, boards=seat.stage_boards.get(name), stage_boards={})
            for seat in map(entry.seats.__getitem__, kept)
        )
        matches = tuple(replace(reseated(m, entry, kept), stage="") for m in entry.matches if m.stage == name)
        standing = {"place": stage.place or 0, "field": stage.field, "section": stage.section, "score": stage.score}
        entries.append(replace(entry, seats=seats, boards=stage.boards, stages=(), matches=matches, **standing))
    return replace(result, entries=tuple(entries), boards=max(entry.boards or 0 for entry in entries), plan=Plan())


def with_overall_ranking(result: Result, ranking: Result) -> Result:
    """Set the overall places from the scoring program's own ranking. Entries that it leaves out share last place."""
    ranking, result = with_ids_from(ranking, result), with_ids_from(result, ranking)
    homes = counterparts(result, ranking)
    if strangers := [entry for index, entry in enumerate(ranking.entries) if index not in homes]:
        raise Refusal(_("%s is in that ranking, but in none of the stages that are in.") % entry_name(strangers[0]))
    if ranking.two_winners and len(homes) < len(result.entries):
        raise Refusal(_("A ranking with two winners must list every pair that played."))
    entries = [replace(entry, place=len(homes) + 1, field="", score=None) for entry in result.entries]
    for index, home in homes.items():
        ranked = ranking.entries[index]
        entries[home] = replace(entries[home], place=ranked.place, field=ranked.field, score=ranked.score)
    return plans.with_plan(replace(result, entries=tuple(entries)), places="given")


def with_stage_details(result: Result, slot: Slot, day: datetime.date, boards: int) -> Result:
    """Change the date or length of a stage. An entry that played fewer boards keeps its own count."""
    longest = max(stage.boards for stage in plans.stage_records(result, slot.name).values())

    def changed(stage: Stage) -> Stage:
        return replace(stage, date=day, boards=boards if stage.boards == longest else min(stage.boards, boards))

    entries = []
    for entry in result.entries:
        if any(seat.stage_boards.get(slot.name, 0) > boards for seat in entry.seats):
            raise Refusal(_("A player of %s is said to have played more boards than that.") % entry_name(entry))
        stages = tuple(changed(stage) if stage.name == slot.name else stage for stage in entry.stages)
        matches = tuple(replace(match, date=day) if match.stage == slot.name else match for match in entry.matches)
        entries.append(replace(entry, stages=stages, matches=matches))
    slots = plans.slots_replacing(result, slot)
    result = plans.with_plan(replace(result, entries=tuple(entries)), slots=slots)
    return result if result.plan.places == "given" else places.with_places_worked_out(result)
