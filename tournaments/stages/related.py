"""Finding other events that may be a part of the same one, and putting the two together."""

import datetime
from typing import Literal, NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from rulesets.days import days_played, is_dated_throughout
from rulesets.refusal import Refusal
from rulesets.result import Result, StageKind
from tournaments.editing import has_stages
from tournaments.matching.lineups import counterparts, seat_keys
from tournaments.models.events import Participant, Revision
from tournaments.stages import joining, matches, merging, places, plans

State = Revision.State
SAME_SHARE = 0.75  # two results are alike if this share of their players, places or scores agree
STAGES_APART, WEEKS_APART, SEASON = (datetime.timedelta(days) for days in (10, 120, 330))
KEYS_SEARCHED, MOST_COMPARED = 400, 12

Kind = Literal[
    "holds-it",  # a stage of this result is the other event
    "is-held",  # this result is a stage of the other event
    "stage-apart",  # one may be the qualifying stage of the other
    "continues",  # the other is a league or year-round event that this may carry on
]


class Related(NamedTuple):
    other: Revision
    kind: Kind
    sure: bool
    stage: str = ""  # the name of the stage that is in both


def related_events(revision: Revision) -> list[Related]:
    found = (_relation(revision, other) for other in _candidates(revision))
    return sorted(filter(None, found), key=lambda each: (not each.sure, abs(each.other.date - revision.date)))


def _candidates(revision: Revision) -> list[Revision]:
    """Return the events that share several of these players. Of two waiting results, only the later is checked."""
    scale, keys = revision.scale, sorted(seat_keys(revision.result))[:KEYS_SEARCHED]
    span = SEASON if scale.in_instalments else WEEKS_APART
    named = Participant.objects.filter(key__in=keys, date__range=(revision.date - span, revision.date + span))
    shared = named.values("revision").annotate(count=Count("pk")).filter(count__gte=min(4, len(keys)))
    ahead = Q(state=State.WAITING)
    if revision.state == State.WAITING:
        ahead &= Q(submitted_at__lt=revision.submitted_at)
    others = Revision.objects.filter(ahead | Q(state__in=[State.APPROVED, State.POSTED]), void=False)
    others = others.filter(pk__in=shared.values("revision")).exclude(event=revision.event_id)
    if not _is_in_parts(revision):  # a weekly game is not compared with every other week
        in_parts = Q(stored_result__entries__0__has_key="stages") | Q(facts__qualifying="yes")
        others = others.filter(in_parts if scale.host == "club" else in_parts | Q(scale_key=revision.scale_key))
    days = {revision.date, *(state.date for state in plans.slot_states(revision.result) if state.date)}
    nearest = sorted(others.values_list("pk", "date"), key=lambda row: min(abs(row[1] - day) for day in days))
    chosen = Revision.objects.filter(pk__in=[pk for pk, _day in nearest[: MOST_COMPARED + len(days)]])
    return [other for other in chosen.select_related("event") if other.result.form == revision.result.form]


def _is_in_parts(revision: Revision) -> bool:
    return has_stages(revision.result) or revision.fact("qualifying") == "yes"


def _relation(revision: Revision, other: Revision) -> Related | None:
    if found := _stage_that_is(revision, other):
        return Related(other, "holds-it", *found)
    if found := _stage_that_is(other, revision):
        return Related(other, "is-held", *found)
    clubs = {other.event.club_id, revision.event.club_id} - {None} if revision.scale.host == "club" else set()
    same_kind = other.scale_key == revision.scale_key and len(clubs) < 2
    if revision.event.posted_id or not same_kind or revision.fact("category") != other.fact("category"):
        return None
    ours, theirs = seat_keys(revision.result), seat_keys(other.result)
    if len(ours & theirs) < SAME_SHARE * min(len(ours), len(theirs)):
        return None
    if revision.scale.in_instalments:
        unfinished = other.result.interim
        over = not unfinished and (
            revision.result.interim or len(ours & theirs) < SAME_SHARE * max(len(ours), len(theirs))
        )
        return None if over else Related(other, "continues", unfinished)
    smaller, larger = sorted((revision, other), key=lambda each: len(each.result.entries))
    if len(smaller.result.entries) > SAME_SHARE * len(larger.result.entries) or not _lacks_a_stage(larger, smaller):
        return None
    if larger.fact("qualifying") == "yes" and larger.date <= smaller.date:
        return Related(other, "stage-apart", True)
    soon_after = datetime.timedelta() <= smaller.date - larger.date <= STAGES_APART
    return Related(other, "stage-apart", False) if soon_after and revision.scale.host != "club" else None


def _lacks_a_stage(larger: Revision, smaller: Revision) -> bool:
    """Whether the larger has no final of its own, and the smaller no qualifying stage."""
    later = any(slot.kind != "qualifying" for slot in plans.slots_of(larger.result))
    earlier = any(slot.kind in ("qualifying", "night") for slot in plans.slots_of(smaller.result))
    return not later and not earlier and smaller.fact("qualifying") != "yes" and smaller.fact("stratum") != "silver"


def _stage_that_is(staged: Revision, single: Revision) -> tuple[bool, str] | None:
    """Find the stage of `staged` that `single` repeats, and return whether that is certain, and its name."""
    if has_stages(single.result) and len(plans.slots_of(single.result)) > 1:
        return None
    keys, size, found = seat_keys(single.result), len(single.result.entries), []
    for state in plans.slot_states(staged.result):
        if not state.entries or min(state.entries, size) < SAME_SHARE * max(state.entries, size):
            continue
        ranking = joining.ranking_of(staged.result, state.slot.name)
        if len(keys & (own := seat_keys(ranking))) < SAME_SHARE * max(len(keys), len(own)):
            continue
        apart, same_scale = abs((state.date or staged.date) - single.date), staged.scale_key == single.scale_key
        agree = _share_in_same_places(ranking, single.result) >= SAME_SHARE
        same_scores = _share_with_same_scores(ranking, single.result) if agree and size >= 3 else 0
        if (agree and (size >= 8 or not apart or (same_scores or 0) >= SAME_SHARE)) or (
            state.slot.kind == "qualifying" and single.fact("qualifying") == "yes" and same_scale and not apart
        ):
            found.append((True, state.slot.name))
        elif same_scores is None and apart <= STAGES_APART:  # so few may repeat their order by chance
            found.append((False, state.slot.name))
        elif same_scale and (not apart or (apart <= STAGES_APART and staged.scale.host != "club")):
            unranked = not any(entry.place for entry in ranking.entries)
            found += [(False, state.slot.name)] * (agree or unranked or not apart)
    return max(found, default=None)


def _share_in_same_places(one: Result, other: Result) -> float:
    pairs = counterparts(one, other).items()
    return sum(other.entries[index].place == one.entries[home].place for index, home in pairs) / len(other.entries)


def _share_with_same_scores(one: Result, other: Result) -> float | None:
    """None where either gives no scores."""
    if any(entry.score is None for entry in (*one.entries, *other.entries)):
        return None
    pairs = counterparts(one, other).items()
    return sum(other.entries[index].score == one.entries[home].score for index, home in pairs) / len(other.entries)


def as_one_event(revision: Revision, other: Revision) -> Result:
    """Join two results as the stages of one event: as nights by date, or else with the larger as qualifying."""
    if revision.scale.in_instalments:
        first, second = sorted((other, revision), key=lambda each: each.date)
        earlier = _staged(first, "night", Result(revision.result.form, ()))
        later = _staged(second, "night", earlier)
    else:
        second, first = sorted((revision, other), key=lambda each: len(each.result.entries))
        earlier = _staged(first, "qualifying", Result(revision.result.form, ()))
        later = _staged(second, "final", earlier)
    filled = [state.slot for state in plans.slot_states(later) if state.entries]
    if clash := next((slot for slot in filled if plans.stage_records(earlier, slot.name)), None):
        raise Refusal(_("Both results have a stage called “%s”, so they cannot be put together.") % clash.name)
    whole = merging.joined(earlier, later)
    slots = plans.in_playing_order({slot.name: slot for slot in (*plans.slots_of(earlier), *filled)}.values())
    whole = plans.with_plan(replace(whole, interim=revision.result.interim), shape="", slots=slots)
    shape = plans.shape_of(whole)
    return places.with_places_worked_out(plans.with_plan(whole, shape=shape.key if shape else ""))


def _staged(revision: Revision, kind: StageKind, before: Result) -> Result:
    if has_stages(result := revision.result):
        return plans.with_dates(places.with_last_stage_ranked(result), revision.date)
    taken = [state.slot for state in plans.slot_states(before) if state.entries]
    slot = plans.new_slot(taken, kind, nights=True)
    staged = joining.as_one_stage(result, slot, revision.date, int(revision.fact("boards") or 0))
    return plans.with_plan(staged, slots=(slot,))


def continue_league(earlier: Revision, table: Result, day: datetime.date) -> tuple[Result, datetime.date]:
    """A league's longer, final or corrected table of `day`, and the event's date. Earlier play keeps its dates."""
    before = earlier.result
    if not earlier.scale.in_instalments or has_stages(before) or earlier.void or day < earlier.date:
        return table, day
    goes_on = matches.has_more_play(table, before) or (before.interim and not table.interim)
    if not goes_on and len(days_played(before, earlier.date)) == 1:
        return table, day
    table = matches.with_match_dates_from(table, plans.with_dates(before, earlier.date), earlier.date, day)
    table = plans.with_dates(table, day)
    return table, earlier.date if is_dated_throughout(table) else day
