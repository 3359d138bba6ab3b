"""Works out an event's overall places from its stages or matches, and says why if they are not certain."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from rulesets.result import AT_TABLE, Entry, Result, Slot, Stage
from rulesets.shapes import ROUNDS
from tournaments.editing import has_stages
from tournaments.stages import plans

Records = Mapping[int, Stage]  # one stage, by the index of each entry that played it
TOTALS_DIFFER = Fraction(7, 4)  # a session this much longer than another may be a running total


class OverallRanking(NamedTuple):
    entries: tuple[Entry, ...]  # in their places; only a suggestion where there is a doubt
    doubt: str = ""


def overall_standing(result: Result) -> OverallRanking:
    if not has_stages(result):
        return _cup_standing(result) if result.plan.shape == "cup" else _league_standing(result)
    stages = {slot: records for slot in plans.slots_of(result) if (records := plans.stage_records(result, slot.name))}
    if all(slot.kind == "night" for slot in stages):
        return _added_together(result, stages)
    return _by_stage_reached(result, stages)


def with_places_worked_out(result: Result) -> Result:
    standing = overall_standing(result)
    return plans.with_plan(replace(result, entries=standing.entries), places="open" if standing.doubt else "worked-out")


def with_last_stage_ranked(result: Result) -> Result:
    """Copy the overall places into the last stage before they change. A sheet gives its order nowhere else."""
    last = plans.slots_of(result)[-1]
    if result.plan.places != "given" or last.kind not in ("final", "super-league"):
        return result

    def ranked(entry: Entry, stage: Stage) -> Stage:
        unranked = stage.name == last.name and stage.place is None
        return replace(stage, place=entry.place, field=entry.field) if unranked else stage

    entries = (replace(entry, stages=tuple(ranked(entry, stage) for stage in entry.stages)) for entry in result.entries)
    return replace(result, entries=tuple(entries))


def _places(keys: Sequence[Any], fields: Sequence[str]) -> list[int]:
    """Return places by key within each field: the lowest key is first, and equal keys tie."""
    starts: dict[str, int] = {}
    found: dict[tuple[str, Any], int] = {}
    for position, (field, key) in enumerate(sorted(zip(fields, keys, strict=True))):
        found.setdefault((field, key), position - starts.setdefault(field, position) + 1)
    return [found[mark] for mark in zip(fields, keys, strict=True)]


def _placed(
    result: Result, keys: Sequence[Any], fields: Sequence[Any], scores: Sequence[Decimal | None]
) -> tuple[Entry, ...]:
    rows = zip(result.entries, _places(keys, fields), fields, scores, strict=True)
    return tuple(replace(entry, place=place, field=field, score=score) for entry, place, field, score in rows)


def _by_stage_reached(result: Result, stages: Mapping[Slot, Records]) -> OverallRanking:
    """Rank the entries by the last stage that they reached. The losers of one knock-out round tie."""
    order = {slot.name: number for number, slot in enumerate(stages)}
    lasts = [entry.stages[-1] if entry.stages else None for entry in result.entries]
    keys = [(-order[last.name], 0 if last.kind in ROUNDS else last.place or 0) if last else (1, 0) for last in lasts]
    fields = _fields_of_final(lasts, list(stages.values())[-1])
    entries = _placed(result, keys, fields, [last.score if last else None for last in lasts])
    return OverallRanking(entries, _doubt_about_stages(lasts, stages))


def _fields_of_final(lasts: Sequence[Stage | None], final: Records) -> list[str]:
    """Give each entry a field.

    A two-winner final pays on half the entry each way, so non-finalists are split evenly.
    """
    fields = {index: stage.field for index, stage in final.items()}
    if not any(fields.values()):
        return [""] * len(lasts)
    sizes = Counter(fields.values())
    for index, last in enumerate(lasts):
        if index not in fields:
            own = last.field if last and sizes[last.field] < len(lasts) / 2 else ""
            fields[index] = own or min(("NS", "EW"), key=sizes.__getitem__)
            sizes[fields[index]] += 1
    return [fields[index] for index in range(len(lasts))]


def _doubt_about_stages(lasts: Sequence[Stage | None], stages: Mapping[Slot, Records]) -> str:
    slots = list(stages)
    if slots[-1].kind in ROUNDS:
        return _("No final follows “%s”.") % slots[-1].name
    if doubt := _doubt_about_sections(slots[-1], stages[slots[-1]]):
        return doubt
    if unranked := next((last for last in lasts if last and last.kind not in ROUNDS and not last.place), None):
        return _("“%s” gives no places.") % unranked.name
    if slots[-1].kind == "final" and len(final := stages[slots[-1]]) == 2 and len({*map(_mark, final.values())}) == 1:
        return _("“%s” has no winner.") % slots[-1].name
    for earlier, later in pairwise(slots):
        side_by_side = later.kind not in ROUNDS and not stages[later].keys() <= stages[earlier].keys()
        repeated = earlier.kind == later.kind != "knock-out" and (side_by_side or later.kind != "qualifying")
        if repeated or later.kind == "night":
            said = {"one": earlier.name, "other": later.name}
            return _("The rankings do not say how “%(one)s” and “%(other)s” count against each other.") % said
    return ""


def _doubt_about_sections(slot: Slot, records: Records) -> str:
    with_winners = {stage.section for stage in records.values() if stage.place == 1}
    return _("“%s” was ranked in separate sections.") % slot.name if len(with_winners) > 1 else ""


def _mark(stage: Stage) -> tuple[str, int | None]:
    return stage.field, stage.place


def _added_together(result: Result, stages: Mapping[Slot, Records]) -> OverallRanking:
    last_slot, last = list(stages.items())[-1]
    indexes = range(len(result.entries))
    if len(stages) == 1 or last_slot.running_total:
        lasts = [last.get(index) for index in indexes]
        order = [(0, stage.place or 0) if stage else (1, 0) for stage in lasts]
        entries = _placed(
            result, order, _fields_of_final(lasts, last), [each.score if each else None for each in lasts]
        )
        left_out = "" if all(lasts) else _("“%s” does not list everybody.") % last_slot.name
        return OverallRanking(entries, left_out or _doubt_about_sections(last_slot, last))
    directions = [{stage.field for stage in entry.stages} for entry in result.entries]
    kept = all(len(own) == 1 and "" not in own for own in directions)
    fields = [own.pop() if kept else "" for own in directions]
    lengths = {slot.name: max(stage.boards for stage in records.values()) for slot, records in stages.items()}
    sums = [sum((stage.score or Decimal() for stage in entry.stages), Decimal()) for entry in result.entries]
    weighted = [sum((s.score or 0) * lengths[s.name] for s in entry.stages) for entry in result.entries]
    keys = [(-len(entry.stages), -total) for entry, total in zip(result.entries, sums, strict=True)]
    shown: list[Decimal | None] = list(sums)
    if all(map(_is_percentages, stages.values())):
        shown = [round(total / max(len(e.stages), 1), 2) for e, total in zip(result.entries, sums, strict=True)]
    doubt = _doubt_about_sessions(result, stages, lengths)
    if not doubt and _places(keys, fields) != _places([-total for total in weighted], fields):
        doubt = _("The sessions differ in length, and the order depends on whether the longer counts for more.")
    if not (has_scores := any(stage.score is not None for stage in last.values())):
        keys = [(-len(e.stages), Decimal(sum(stage.place or 0 for stage in e.stages))) for e in result.entries]
    return OverallRanking(_placed(result, keys, fields, shown if has_scores else [None] * len(shown)), doubt)


def _doubt_about_sessions(result: Result, stages: Mapping[Slot, Records], lengths: Mapping[str, int]) -> str:
    for slot, records in stages.items():
        if slot.running_total:
            return _("“%s” is a running total, and the last session is not.") % slot.name
        if len(records) < len(result.entries):
            return _("Some did not play in “%s”, and only the conditions of contest say how they rank.") % slot.name
        if any(stage.score is None for stage in records.values()):
            return _("“%s” gives no scores to add.") % slot.name
        if not is_ranked_by_score(records):
            return _("The places in “%s” do not follow its scores.") % slot.name
    if result.form != "teams" and any(len(entry.seats) > AT_TABLE[result.form] for entry in result.entries):
        return _("Some players changed partners, and only the conditions of contest say how they rank.")
    if len({_is_percentages(records) for records in stages.values()}) > 1:
        return _("Some sessions are scored in percentages, and others are not.")
    if max(lengths.values()) >= TOTALS_DIFFER * min(lengths.values()):
        return _("One session is much longer than another, so its scores may be a running total.")
    return ""


def is_ranked_by_score(records: Records) -> bool:
    ranked = sorted(records.values(), key=lambda s: (s.field, s.section, s.place or 0, -(s.score or 0)))
    return all(
        (above.field, above.section) != (below.field, below.section) or (above.score or 0) >= (below.score or 0)
        for above, below in pairwise(ranked)
    )


def _is_percentages(records: Records) -> bool:
    """Whether a stage's scores look like percentages: all from 0 to 100, and averaging about 50."""
    scores = [stage.score or Decimal() for stage in records.values()]
    return all(0 <= score <= 100 for score in scores) and 45 <= sum(scores) / len(scores) <= 55


def _cup_standing(result: Result) -> OverallRanking:
    """Rank a cup's teams by how many rounds before the final they lost, counting back from the unbeaten team."""
    entries = result.entries
    by_label = {entry.label or entry.team_name: index for index, entry in enumerate(entries)}
    unbeaten = [index for index, e in enumerate(entries) if not any(match.outcome == "loss" for match in e.matches)]
    winners = [
        index for index in unbeaten if entries[index].matches[-1:] and entries[index].matches[-1].outcome != "bye"
    ]
    rounds_before = dict.fromkeys(winners, 0)
    for winner in (reached := list(winners)):
        won = [match for match in reversed(entries[winner].matches) if match.outcome != "loss"]
        for back, match in enumerate(won, rounds_before[winner] + 1):
            if (loser := by_label.get(match.opponent or "?")) is not None and loser not in rounds_before:
                rounds_before[loser] = back
                reached.append(loser)
    keys = [rounds_before.get(index, len(entries)) for index in range(len(entries))]
    decided = len(winners) == 1 and len(rounds_before) == len(entries)
    doubt = "" if decided else _("The matches do not lead to one winner, with every other team put out.")
    return OverallRanking(_placed(result, keys, [""] * len(keys), [entry.score for entry in entries]), doubt)


def _league_standing(result: Result) -> OverallRanking:
    """Suggest a league's order by victory points, and then by wins."""
    keys = [
        (
            -sum(match.victory_points[0] for match in entry.matches if match.victory_points),
            -2 * (entry.wins or 0) - (entry.draws or 0),
        )
        for entry in result.entries
    ]
    entries = _placed(result, keys, [entry.field for entry in result.entries], [None] * len(keys))
    return OverallRanking(entries, _("The league's own rules decide its table, with any penalties and tie-breaks."))
