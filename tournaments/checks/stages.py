"""Checks on an event in parts: that every stage is in, and that the stages fit together."""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec.structs import replace

from rulesets.contest import Scoring
from rulesets.refusal import Finding
from rulesets.result import AT_TABLE, Result, Slot
from rulesets.shapes import ROUNDS, SHAPES
from tournaments.checks.context import CheckContext
from tournaments.editing import has_stages
from tournaments.matching.lineups import entry_name
from tournaments.models.events import Revision, StageFile
from tournaments.stages import boards, places, plans
from tournaments.stages.matches import has_undated_tally

# The codes by which pages and the API know what to ask for next.
STAGE_MISSING, PLACES_OPEN, PART_OF_ANOTHER = "stage-missing", "places-open", "part-of-another"
BOARDS_NOT_GIVEN, LAST_STAGE_ALONE = "boards-not-given", "last-stage-alone"
ABOUT_BOARDS = (BOARDS_NOT_GIVEN, "boards-left-out", "boards-overcounted")  # codes that the rulebooks raise
# A rulebook only warns of these, so that a file can be scored by itself. Each leaves an award unpaid or in doubt.
STAGES_INCOMPLETE = ("no-qualifying-places", "qualifying-in-part", "no-swiss-places", LAST_STAGE_ALONE)
MUST_BE_ANSWERED = (BOARDS_NOT_GIVEN, "boards-overcounted", *STAGES_INCOMPLETE)
ABOUT_STAGES = (
    *STAGES_INCOMPLETE,
    "stages-swapped",
    "placed-twice",
    "no-qualifying-stage",
    "stage-places",
    "stage-dates",
    "stage-size",
    "same-stage-twice",
    "round-missing",
    "not-in-qualifying",
    "in-no-stage",
)
MOST_IN_ROUND = {"quarter-final": 8, "semi-final": 4}


def stages_missing(revision: Revision) -> list[Finding]:
    """Return an error for each stage that has not been sent. The event cannot be scored until there are none."""
    result = revision.result
    if plans.awaits_its_slot(result):
        return [Finding(STAGE_MISSING, _("Say which stage of the event this ranking is."))]
    if result.interim and revision.scale.in_instalments:
        return []
    message = _("“%s” is not in yet. Send it, or take it off the list of stages.")
    return [Finding(STAGE_MISSING, message % slot.name) for slot in plans.missing_slots(result)]


def check_shape(subject: CheckContext) -> Iterator[Finding]:
    """Warn that a lone ranking on a higher scale may be only a final, and report a revision that lost its stages."""
    revision, result = subject.revision, subject.revision.result
    posted = revision.event.posted if revision.event_id else None
    if has_stages(result):
        return
    if posted and not posted.void and len(plans.slots_of(posted.result)) > 1:
        message = _("The posted result has stages, and this has none. To correct one stage, replace only its file.")
        yield Finding("stages-lost", message, waivable=True)
    said = result.plan.shape or revision.fact("entries") or revision.fact("qualifying") == "yes"
    if said or posted or result.interim or revision.scale.host == "club" or revision.fact("format"):
        return
    if any(shape.eliminates for shape in revision.scale.shapes_for(result.form)):
        message = _("This is paid as a whole event with %(count)s entries. If it had an earlier stage, add that too.")
        yield Finding("shape-not-given", message % {"count": len(result.entries)}, severity="warning")


def check_qualifying_is_in(subject: CheckContext) -> Iterator[Finding]:
    """Report an event that had a qualifying stage, but has neither that stage nor its number of entries."""
    revision, result = subject.revision, subject.revision.result
    if not result.plan.shape or "qualifying" not in SHAPES[result.plan.shape].kinds or stages_missing(revision):
        return
    if not revision.fact("entries") and all(slot.kind != "qualifying" for slot in plans.slots_of(result)):
        message = _("This event had a qualifying stage, and its awards depend on it. Add it, or change the shape.")
        yield Finding("no-qualifying-stage", message)


def check_stage_places(subject: CheckContext) -> Iterator[Finding]:
    """Report a stage whose places skip a number, or disagree with its scores."""
    result = subject.revision.result
    for slot in (slot for slot in result.plan.slots if slot.kind not in ROUNDS):
        records = plans.stage_records(result, slot.name)
        lists: dict[tuple[str, str], list[int]] = {}
        for stage in records.values():
            lists.setdefault((stage.field, stage.section), []).append(stage.place or 0)
        # Sections may share one ranking, and then only the whole has no gaps.
        whole = {field: [p for (f, _s), own in lists.items() if f == field for p in own] for field, _s in lists}
        if (due := _first_gap(lists.values())) and (_first_gap(whole.values()) or all(1 in p for p in lists.values())):
            message = _("In “%(stage)s”, nobody is in place %(due)s. Is a row missing?")
            yield Finding("stage-places", message % {"stage": slot.name, "due": due}, waivable=True)
        elif all(stage.score is not None for stage in records.values()) and not places.is_ranked_by_score(records):
            message = _("The places in “%s” do not follow its scores.") % slot.name
            yield Finding("stage-places", message, waivable=True)


def _first_gap(rankings: Iterable[list[int]]) -> int | None:
    return next((due for each in rankings for due, place in enumerate(sorted(each), 1) if place > due), None)


def check_stage_files(subject: CheckContext) -> Iterator[Finding]:
    """Pass on the reader's notes about each stage's file."""
    names = {slot.file: slot.name for slot in subject.revision.result.plan.slots if slot.file}
    for pk, notes in StageFile.objects.filter(pk__in=names).values_list("pk", "file_notes"):
        yield from (Finding("file-note", f"{names[pk]}: {note}", severity="warning") for note in notes)


def check_overall_places(subject: CheckContext) -> Iterator[Finding]:
    """Ask for overall places that the stages do not decide, and report any that differ from what they do decide."""
    revision, result = subject.revision, subject.revision.result
    plan = result.plan
    if result.interim or stages_missing(revision) or (plan.places == "given" and not has_stages(result)):
        return
    standing = places.overall_standing(result)
    if plan.places != "given" and standing.doubt:
        yield Finding(PLACES_OPEN, _("%s Give the overall places.") % standing.doubt)
    elif plan.slots and not standing.doubt and (index := _first_out_of_order(result, standing)) is not None:
        message = _("By the stages, %(entry)s is in place %(due)s overall, but is given place %(place)s.")
        entry = result.entries[index]
        message %= {"entry": entry_name(entry), "due": standing.entries[index].place, "place": entry.place}
        if plan.places == "given":
            yield Finding("places-against-stages", message, severity="warning")
        else:  # a row was mended after they were worked out
            yield Finding(PLACES_OPEN, _("%s Give the overall places.") % message)


def _first_out_of_order(result: Result, standing: places.OverallRanking) -> int | None:
    ranked = sorted(range(len(result.entries)), key=lambda index: standing.entries[index].place)
    return next((index for index in ranked if result.entries[index].place != standing.entries[index].place), None)


def check_stage_dates(subject: CheckContext) -> Iterator[Finding]:
    """Report stages whose dates are out of order, and a long event whose parts have no dates."""
    revision, result = subject.revision, subject.revision.result
    states = [state for state in plans.slot_states(result) if state.entries]
    played = [match for entry in result.entries for match in entry.matches]
    for earlier, later in pairwise(states):
        if earlier.date and later.date and later.date < earlier.date and earlier.slot.kind != later.slot.kind:
            message = _("“%(later)s” is dated before “%(earlier)s”. Correct one of the dates.")
            yield Finding("stage-dates", message % {"later": later.slot.name, "earlier": earlier.slot.name})
    if has_undated_tally(result):
        yield Finding("stage-dates", _("This table has further wins or draws. Say when the last of them was played."))
    undated = len(states) > 1 and any(state.date is None for state in states)
    if not states and revision.scale.in_instalments:
        undated = any(len(entry.matches) > 1 for entry in result.entries) and any(not match.date for match in played)
    if undated and result.plan.shape:
        message = _("Some stages or matches have no date of their own, so their points bear %(date)s.")
        yield Finding("stages-undated", message % {"date": date_format(revision.date)}, severity="warning")


def check_stages_fit(subject: CheckContext) -> Iterator[Finding]:
    """Report separately sent stages that contradict each other, in any way that would change somebody's points."""
    result = subject.revision.result
    if not result.plan.slots or not has_stages(result):
        return
    records = {slot: plans.stage_records(result, slot.name) for slot in plans.slots_of(result)}
    for slot, played in records.items():
        if len(played) > MOST_IN_ROUND.get(slot.kind, len(played)):
            message = _("“%(stage)s” lists %(count)s entries, which is too many for that round.")
            yield Finding("stage-size", message % {"stage": slot.name, "count": len(played)}, waivable=True)
    for (one, first), (other, second) in combinations(records.items(), 2):
        said = {"one": one.name, "other": other.name}
        if len(first) < 3 or first.keys() != second.keys():
            continue
        if all(s.place and (s.place, s.score) == (second[i].place, second[i].score) for i, s in first.items()) and (
            len(first) >= 8 or all(stage.score is not None for stage in first.values())
        ):
            message = _("“%(one)s” and “%(other)s” hold the same ranking. Was one file sent for both?")
            yield Finding("same-stage-twice", message % said, waivable=True)
        elif one.kind == other.kind == "qualifying" and result.form != "teams":
            message = _(
                "“%(one)s” and “%(other)s” have the same entries, and each is paid as a qualifying stage. "
                "If they are two sessions of one stage, send its overall ranking as one."
            )
            yield Finding("sessions-as-stages", message % said, waivable=True)
    if stages_missing(subject.revision):
        return
    for (slot, played), (following, went_on) in pairwise(records.items()):
        said = {"stage": slot.name, "next": following.name, "count": str(len(played))}
        said["through"] = str(through := len(played.keys() & went_on.keys()))
        if slot.kind in ROUNDS and not len(played) // 2 <= through < len(played):
            message = _("Of the %(count)s in “%(stage)s”, %(through)s are in “%(next)s”. Is a round missing or wrong?")
            yield Finding("round-missing", message % said, waivable=True)
    if swapped := swapped_stages(result):
        message = _("“%(later)s” has more entries than “%(earlier)s”, which comes before it. Are their files swapped?")
        said = {"earlier": swapped[0].name, "later": swapped[1].name}
        yield Finding("stages-swapped", message % said, waivable=True)
    for index in newcomers(result):
        message = _("This entry is in no qualifying stage. If it is there under another name or ID, say so.")
        yield subject.objection((index, 0), "not-in-qualifying", message)
    for index, entry in enumerate(result.entries):
        if not entry.stages:
            yield subject.objection((index, 0), "in-no-stage", _("This entry is in none of the stages."))
        elif result.form == "pairs" and len(entry.seats) > AT_TABLE["pairs"] and entry.stages[-1].kind != "night":
            message = _("This pair's players differ between the stages. Check that one is a substitute.")
            yield subject.remark((index, 0), "line-up-changed", message)


def swapped_stages(result: Result) -> tuple[Slot, Slot] | None:
    """Find an event's only qualifying stage and a later one that has all its entries, and half as many again."""
    qualifying = [slot for slot in plans.slots_of(result) if slot.kind == "qualifying"]
    if len(qualifying) != 1 or not (first := plans.stage_records(result, qualifying[0].name).keys()):
        return None
    for slot in plans.slots_of(result):
        later = plans.stage_records(result, slot.name).keys()
        if slot.kind != "night" and first < later and 2 * len(later) >= 3 * len(first):
            return qualifying[0], slot
    return None


def newcomers(result: Result) -> list[int]:
    """The entries that played a later stage without having qualified for it. Swapped files are reported instead."""
    if swapped_stages(result):
        return []
    qualified = [any(stage.kind == "qualifying" for stage in entry.stages) for entry in result.entries]
    late = [index for index, entry in enumerate(result.entries) if entry.stages and not qualified[index]]
    return late if any(qualified) else []


def check_line_ups(subject: CheckContext, scoring: Scoring) -> Iterator[Finding]:
    """Warn of a large team paid without its players' boards: on the sender's word, or in a stage set by hand."""
    revision, plan = subject.revision, subject.revision.result.plan
    by_hand = {slot.name for slot in plan.slots if slot.by_hand}
    if not (by_hand or plan.boards_vouched):
        return
    grid = boards.grid_of(revision)
    paid = {award.entry for award in scoring.awards if award.hundredths}
    columns = (column for index in paid for column in grid.columns.get(index, ()))
    unknown = {column.title for column in columns if column.is_overbooked(grid.at_table)}
    if plan.boards_vouched and unknown:
        message = _("Some players' boards are not given. The sender says that each played enough for an award.")
        yield Finding("boards-vouched", message, severity="warning")
    elif unknown & by_hand:
        message = _("Who played which boards? Every player of a large team is counted in each of its stages.")
        yield Finding(BOARDS_NOT_GIVEN, message, severity="warning")


def require_answers(revision: Revision, findings: list[Finding]) -> list[Finding]:
    """Turn the rulebook's warnings that boards or stages are not given into errors, to be answered or waived."""
    if revision.state == Revision.State.WAITING and revision.finding_counts is None:  # submitted under release 1
        return findings
    asked = [each for each in findings if each.code in MUST_BE_ANSWERED and each.clause]
    rest = [each for each in findings if each.code not in {question.code for question in asked}]
    return [*rest, *(replace(each, severity="error", waivable=True) for each in asked)]


def is_incomplete(findings: list[Finding]) -> bool:
    """Whether the result still waits for a stage, or for its overall places."""
    return any(finding.code in (STAGE_MISSING, PLACES_OPEN) for finding in findings)
