"""Scores an event on a YAML scale: checks its minimums, picks the awards that apply, and pays each seat."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from rulesets.datafiles import Cited
from rulesets.line_ups import ask_for_boards
from rulesets.refusal import Finding, Refusal
from rulesets.result import CONTESTANTS
from rulesets.stages import is_only_qualifying
from rulesets.working import Figure
from rulesets.yaml_rulebook.arithmetic import added, rounded
from rulesets.yaml_rulebook.boards import board_awards
from rulesets.yaml_rulebook.event import MEASURES, MeasuredEvent
from rulesets.yaml_rulebook.matches import match_awards
from rulesets.yaml_rulebook.methods import AnyAward, MatchAward, PlaceAward, Rounding, When
from rulesets.yaml_rulebook.places import place_awards
from rulesets.yaml_rulebook.players import Earned, adjusted, least_share_of

LARGEST_AWARD = 1_000_000
# Awards that are added up before rounding. The key's name is empty if the rounding has `together`.
Lots = dict[tuple[Rounding, str], list[Earned]]


def pay_event(event: MeasuredEvent) -> None:
    contest = event.contest
    _check_minimums(event)
    contest.stop_if_refused()
    awards = {name: award for name, award in event.scale.awards.items() if event.fits(award.when)}
    if not (awards and event.fits(event.scale.only or When())):
        contest.refuse(
            "no-award", f"“{event.scale.title}” has no award for {_describe_event(event)}.", event.scale.clause
        )
    unplaced = _why_places_wait(event, list(awards.values()))
    contest.stop_if_refused()
    lots: defaultdict[tuple[int, int, str], Lots] = defaultdict(dict)
    for name, award in awards.items():
        rounding = event.rounding(award)
        lot = (award.rounding or event.scale.rounding or rounding, "") if rounding.together else (rounding, name)
        for index, seats in _earnings(event, name, award, unplaced):
            for seat, earned in enumerate(seats):
                lots[index, seat, award.type].setdefault(lot, []).append(earned)
    for point_type in contest.scale.pays:
        for index, entry in enumerate(contest.result.entries):
            for seat in range(len(entry.seats)):
                total, parts = _rounded_sum(event, lots[index, seat, point_type])
                if total.value > LARGEST_AWARD:
                    message = f"An award would be more than {LARGEST_AWARD} points. Check the scale's figures."
                    raise Refusal(Finding("award-too-large", message, event.scale.clause))
                contest.pay_in_parts(index, seat, point_type, total, (part for part in parts if part.figure.value))
    _ask_for_boards(event, list(awards.values()))


def _check_minimums(event: MeasuredEvent) -> None:
    for minimum in event.scale.minimums or ():
        if event.fits(minimum.when):
            for name, least in (("entries", minimum.entries), ("tables", minimum.tables), ("boards", minimum.boards)):
                if least and (has := event.number(name)) < least:
                    message = f"This event needs at least {least} {MEASURES[name]}, and has {has}."
                    event.contest.refuse(f"too-few-{name}", message, minimum.clause, waivable=True)


def _describe_event(event: MeasuredEvent) -> str:
    """Describe the event for an error message, by every measure and fact that the scale's rules test."""
    conditions = [when for when in event.scale.conditions() if event.form in (when.forms or [event.form])]
    words = [f"{event.entries} {CONTESTANTS[event.form]}"]
    if any(when.winners for when in conditions):
        words.append("two winners" if event.contest.result.two_winners else "one winner")
    measured = {name for when in conditions for name in when.ranges()} - {"entries"}
    words += (f"{event.number(name)} {unit}" for name, unit in MEASURES.items() if name in measured)
    facts = event.contest.facts
    named = dict.fromkeys(name for when in conditions for name in when.facts)
    words += (f"“{facts.known[name].label}” as {facts.text(name)}" for name in named if facts.text(name))
    return f"an event with {', '.join(words)}"


def _why_places_wait(event: MeasuredEvent, awards: list[AnyAward]) -> str:
    """Return why places are not paid yet, or '' if they are. Refuse stages for which the scale has no rule."""
    contest, scale = event.contest, event.scale
    for_places = [award for award in awards if isinstance(award, PlaceAward)]
    qualifying = contest.facts.flag("qualifying") or (is_only_qualifying(contest.result) and not contest.result.interim)
    if qualifying and scale.qualifying in (None, "refuse"):
        message = f"“{scale.title}” has no rule for a qualifying stage by itself."
        contest.refuse("no-rule-for-qualifying", message, scale.clause)
    if for_places and len(event.stage_names) > 1 and scale.stages != "final-ranking":
        names = ", ".join(sorted(event.stage_names))
        message = f"This event has several stages ({names}), and “{scale.title}” has no rule for placing such an event."
        contest.refuse("no-rule-for-stages", f"{message} Choose another scale, or send each as an event.", scale.clause)
    if not for_places:
        return ""
    if contest.result.interim:
        if len(for_places) == len(awards):
            contest.refuse("interim", f"This result is not final, and “{scale.title}” pays final places.", scale.clause)
        elif not scale.in_instalments:
            contest.warn("places-wait", "This result is not final, so its places are not paid.", scale.clause)
        return "the event is not finished"
    return "this is a qualifying stage" if qualifying and scale.qualifying != "in-full" else ""


def _earnings(event: MeasuredEvent, name: str, award: AnyAward, unplaced: str) -> Iterator[tuple[int, list[Earned]]]:
    if isinstance(award, MatchAward):
        return match_awards(event, name, award)
    if not isinstance(award, PlaceAward):
        return board_awards(event, name, award)
    if not unplaced:
        return place_awards(event, name, award)
    nothing = Earned.overall(Figure.of(0, f"Only final places earn this award, and {unplaced}.", award.clause))
    return enumerate([nothing] * len(entry.seats) for entry in event.contest.result.entries)


def _rounded_sum(event: MeasuredEvent, lots: Lots) -> Earned:
    if not lots:
        return Earned.overall(
            Figure.of(0, "The scale has no award of this type for such an event.", event.scale.clause)
        )
    each = [adjusted(event, _sum(lot), partial(rounded, rounding=rounding)) for (rounding, _name), lot in lots.items()]
    return _sum(each)


def _sum(earnings: list[Earned]) -> Earned:
    return Earned(added([each.total for each in earnings]), [part for each in earnings for part in each.parts])


def _ask_for_boards(event: MeasuredEvent, awards: list[AnyAward]) -> None:
    """Ask for players' boards where an award needs a least share.

    Awards paid by match line-up are checked elsewhere.
    """
    types: defaultdict[Cited, list[str]] = defaultdict(list)
    for award in awards:
        by_match = isinstance(award, MatchAward) and award.paid_to == "those-who-played"
        if (share := least_share_of(event, award)) and not by_match:
            types[share].append(award.type)
    for share, point_types in types.items():
        ask_for_boards(event.contest, share, point_types=point_types, at_table=event.seats)
