"""How far the stages of a result go, and the ranking of one stage by itself."""

import re
from collections.abc import Mapping

from rulesets.contest import Contest
from rulesets.result import Entry, Result, Stage

# A Swiss or a league has the kind "qualifying" too, and may be the whole event.
NAMED_QUALIFYING = re.compile("qualif|eliminat", re.IGNORECASE)
KNOCK_OUT_STAGES = ("knock-out", "final")  # such a stage may hold several rounds


def stage_lengths(result: Result) -> dict[str, int]:
    """Return the most boards that any entry played in each stage, by the stage's name."""
    lengths: dict[str, int] = {}
    for stage in (stage for entry in result.entries for stage in entry.stages):
        lengths[stage.name] = max(stage.boards, lengths.get(stage.name, 0))
    return lengths


def goes_past_qualifying(result: Result) -> bool:
    return any(stage.kind != "qualifying" for entry in result.entries for stage in entry.stages)


def is_only_qualifying(result: Result) -> bool:
    """Whether the result holds a qualifying stage whose final is still to come."""
    names = {stage.name for entry in result.entries for stage in entry.stages}
    if not names or goes_past_qualifying(result):
        return False
    return result.interim or all(map(NAMED_QUALIFYING.search, names))


def non_qualifiers(result: Result) -> set[int]:
    """The indexes of the entries that went no further than the qualifying, where others did."""
    if not goes_past_qualifying(result):
        return set()
    entries = enumerate(result.entries)
    return {index for index, entry in entries if entry.stages and entry.stages[-1].kind == "qualifying"}


def qualifying_stages(result: Result) -> dict[str, dict[int, Stage]]:
    """Return the qualifying stages by name, and then by the index of each entry that played in it."""
    stages: dict[str, dict[int, Stage]] = {}
    for index, entry in enumerate(result.entries):
        for stage in entry.stages:
            if stage.kind == "qualifying":
                stages.setdefault(stage.name, {})[index] = stage
    return stages


def stage_ranking(result: Result, played: Mapping[int, Stage]) -> Result:
    """One stage as a result of its own, with its entries in the order of `played`.

    A stage that gives no directions or sections takes the entries' own, if each of those has a winner in it.
    """
    entries, stages = [result.entries[index] for index in played], list(played.values())

    def groups(own: list[str], of_entries: list[str]) -> list[str]:
        if any(own):
            return own
        with_winner = {name for name, stage in zip(of_entries, stages, strict=True) if stage.place == 1}
        return of_entries if with_winner == set(of_entries) else own

    fields = groups([stage.field for stage in stages], [entry.field for entry in entries])
    sections = groups([stage.section for stage in stages], [entry.section for entry in entries])
    ranked = (
        Entry(stage.place or 0, entry.seats, field, section=section, boards=stage.boards)  # type: ignore[arg-type]
        for entry, stage, field, section in zip(entries, stages, fields, sections, strict=True)
    )
    return Result(result.form, tuple(ranked))


def refuse_mixed_rankings(contest: Contest, name: str, ranking: Result, clause: str) -> None:
    """Refuse places such as 1, 1, 2, 2, 3, 3. They come from directions or sections that the result does not give."""
    lists: dict[tuple[str, str], list[int]] = {}
    for entry in ranking.entries:
        lists.setdefault((entry.field, entry.section), []).append(entry.place)
    if any(all(places.count(place) > 1 for place in (1, 2, 3)) for places in lists.values()):
        message = (
            f"“{name}” seems to have been ranked in separate directions or sections, and the result does not say who "
            "was in which. Send that stage's own file as a stage of the event."
        )
        contest.refuse("qualifying-sections", message, clause)
