"""Awards for each board played."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.amounts import show
from rulesets.contest import Earning
from rulesets.line_ups import LineUp, in_stage, own_boards
from rulesets.matches import boards_of_byes
from rulesets.refusal import Finding, Refusal
from rulesets.result import Entry
from rulesets.stages import KNOCK_OUT_STAGES, stage_lengths
from rulesets.working import Figure
from rulesets.yaml_rulebook.arithmetic import added, capped, rounded
from rulesets.yaml_rulebook.event import MeasuredEvent
from rulesets.yaml_rulebook.methods import BoardAward
from rulesets.yaml_rulebook.players import Earned, adjusted, if_played_enough, part_of_team, whole_event


def board_awards(event: MeasuredEvent, name: str, award: BoardAward) -> Iterator[tuple[int, list[Earned]]]:
    """Each entry's index, with what each of its seats earns."""
    entries = event.contest.result.entries
    if not event.stage_names and len(event.contest.days) > 1:
        message = "Boards are paid on the day played, and these matches took several days. Send each day as a stage."
        raise Refusal(Finding("days-without-stages", message, award.clause))
    lengths = stage_lengths(event.contest.result)
    if lengths and (stated := event.contest.facts.number("boards")) and stated != sum(lengths.values()):
        message = f"Boards are paid as each stage of the result gives them, not as the {stated} given for the event."
        event.contest.warn("boards-by-stage", message, award.clause)
    own = [own_boards(event.contest, entry) or 0 for entry in entries]
    length = 0 if all(entry.stages for entry in entries) else event.boards_of_event(most=True)
    cap = None if award.cap is None else award.cap * event.factor(name)
    for index, entry in enumerate(entries):
        seats = []
        for seat in range(len(entry.seats)):
            if entry.stages:
                earned = _by_stage(event, name, award, entry, seat, lengths)
            else:
                earned = _as_one_stage(event, name, award, entry, seat, length, max(own) if all(own) else length)
            enough = if_played_enough(event, award, whole_event(event, entry), seat, earned.total)
            if enough.value:
                seats.append(adjusted(event, earned, lambda total: capped(total, cap, award.clause)))
            else:
                seats.append(Earned.overall(enough))
        yield index, seats


def _as_one_stage(
    event: MeasuredEvent, name: str, award: BoardAward, entry: Entry, seat: int, length: int, most: int
) -> Earned:
    """Pay a result that has no stages. `length` is the event's boards, and `most` is the most that any entry played."""
    line_up = whole_event(event, entry)
    own = 0 if entry.boards == 0 else min(line_up.boards or length, length)
    with_byes = (line_up.boards or 0) + boards_of_byes(event.contest, entry)
    early = bool(line_up.boards) and with_byes <= most * (award.early_exit_share or 0)
    return Earned.overall(_for_boards(event, name, award, line_up, seat, length, own, early=early))


def _by_stage(
    event: MeasuredEvent, name: str, award: BoardAward, entry: Entry, seat: int, lengths: dict[str, int]
) -> Earned:
    parts, rounding = [], event.rounding(award)
    if award.boards_of == "player" and len(entry.stages) > 1:
        player = entry.seats[seat]
        if not player.stage_boards and player.boards not in (None, 0, sum(stage.boards for stage in entry.stages)):
            message = f"In place {entry.place}, a player missed some boards. Give each player's boards in each stage."
            raise Refusal(Finding("boards-left-out", message, award.clause))
    for stage in entry.stages:
        length, line_up = lengths[stage.name], in_stage(entry, stage)
        if len(entry.stages) == 1 and not any(player.stage_boards for player in entry.seats):
            line_up = whole_event(event, entry)
        early = stage.kind in KNOCK_OUT_STAGES and stage.boards <= length * (award.early_exit_share or 0)
        figure = _for_boards(event, name, award, line_up, seat, length, stage.boards, early=early)
        first = replace(figure.steps[0], text=f"{stage.name}: {figure.steps[0].text}")
        figure = Figure(figure.value, (first, *figure.steps[1:]))
        parts.append(Earning(stage, rounded(figure, rounding) if "stages" in rounding.also else figure))
    return Earned(added([part.figure for part in parts], award.clause), parts)


def _for_boards(
    event: MeasuredEvent,
    name: str,
    award: BoardAward,
    line_up: LineUp,
    seat: int,
    length: int,
    own: int,
    *,
    early: bool,
) -> Figure:
    """One stage of `length` boards, of which the entry played `own`."""
    played = line_up.played[seat]
    if played == 0 or own == 0:
        return Figure.of(0, "Played no boards, so gets nothing.", award.clause)
    if award.boards_of == "player" and played is None and sum(count != 0 for count in line_up.played) > event.seats:
        message = f"Each player is paid for their own boards. Give every player's boards{line_up.where}."
        raise Refusal(Finding("boards-left-out", message, award.clause))
    boards = {"event": own if early else length, "entry": own, "player": min(played or own, own)}[award.boards_of]
    value = boards * award.points
    figure = Figure.of(value, f"{boards} boards × {show(award.points)} = {show(value)}.", award.clause)
    if award.boards_of == "event" and own < length:
        why = "went out early, and is paid on its own" if early else "is paid for those that it sat out too"
        figure = figure.noting(f"The entry played {own} boards of {length}, and {why}.", award.clause)
    figure = event.with_factors(figure, name)
    return figure if award.boards_of == "player" else part_of_team(event, award, line_up, seat, figure)
