"""Black points, for the boards of each stage or night in which a player took part (Awards of BP)."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from rulesets.amounts import plain, show, to_hundredths
from rulesets.contest import Contest, Earning
from rulesets.datafiles import Cited
from rulesets.hkcba_2025.figures import HkcbaFigures
from rulesets.line_ups import boards_of_seat, own_boards
from rulesets.matches import boards_of_byes
from rulesets.result import Stage
from rulesets.stages import KNOCK_OUT_STAGES, stage_lengths
from rulesets.working import Figure

CLAUSE = "Awards of BP"
ABSENT = Figure.of(0, "Played no boards, so earns no Black points.", CLAUSE, "members")
Formula = Callable[[int, int], Figure]  # by boards and players


def pay_black(contest: Contest, figures: HkcbaFigures) -> None:
    entries = contest.result.entries
    lengths = stage_lengths(contest.result)
    if lengths and (stated := contest.facts.number("boards")) and stated != sum(lengths.values()):
        message = f"Black points follow the boards of each stage in the result, not the {stated} given for the event."
        contest.warn("boards-by-stage", message, CLAUSE)
    formula = cache(partial(_formula, contest, figures.black_per_board.value))
    early_exit = figures.early_exit_share
    own = {index: own_boards(contest, entry) for index, entry in enumerate(entries) if not entry.stages}
    known = [boards for boards in own.values() if boards]
    complete = len(known) == len(entries)
    if complete and not (contest.facts.number("boards") or any(contest.boards_of(entry) for entry in entries)):
        length = contest.result.boards or max(known)
    else:
        length = contest.boards(most=True) if own else 0
    for index, entry in enumerate(entries):
        if entry.stages:
            _pay_by_stage(contest, formula, early_exit, index, lengths)
        else:
            _pay_as_one_stage(
                contest, formula, early_exit, index, own[index], length, max(known) if complete else length
            )


def _went_out_early(early_exit: Cited, boards: int, most: int) -> bool:
    return 0 < boards <= most * early_exit.value


def _pay_as_one_stage(
    contest: Contest, formula: Formula, early_exit: Cited, index: int, own: int | None, length: int, most: int
) -> None:
    """`length` is the event's boards, and `most` is the most that the result shows an entry to have played."""
    entry = contest.result.entries[index]
    present = [0 not in (entry.boards, boards_of_seat(contest, entry, seat)) for seat in range(len(entry.seats))]
    if own and _went_out_early(early_exit, own + boards_of_byes(contest, entry), most):
        figure = _early(formula(min(own, length), sum(present)), own, most)
    else:
        figure = formula(length, sum(present))
        if own and own < length:
            figure = figure.noting("Boards sat out count as played.", CLAUSE, "sit-outs")
    for seat, played in enumerate(present):
        contest.pay(index, seat, "black", figure if played else ABSENT)


def _early(figure: Figure, own: int, most: int) -> Figure:
    text = f"Played {own} boards where others played {most}, so went out early and is paid on those."
    return figure.noting(text, CLAUSE, "early-exit")


def _pay_by_stage(contest: Contest, formula: Formula, early_exit: Cited, index: int, lengths: dict[str, int]) -> None:
    entry = contest.result.entries[index]
    by_seat: list[list[Earning]] = [[] for _seat in entry.seats]
    for stage in entry.stages:
        present = [seat.boards != 0 and seat.stage_boards.get(stage.name, stage.boards) > 0 for seat in entry.seats]
        figure = _for_stage(formula, early_exit, stage, lengths[stage.name], sum(present))
        absent = Figure.of(0, f"{stage.name}: did not play.", CLAUSE, "members")
        for parts, played in zip(by_seat, present, strict=True):
            parts.append(Earning(stage, figure if played else absent))
    for seat, parts in enumerate(by_seat):
        steps = tuple(step for part in parts for step in part.figure.steps)
        total = Figure(sum((part.figure.value for part in parts), Fraction()), steps)
        if len(parts) > 1:
            total = total.noting(f"Together these make {show(total.value)}.", CLAUSE, "stages")
        contest.pay_in_parts(index, seat, "black", total, (part for part in parts if part.figure.value))


def _for_stage(formula: Formula, early_exit: Cited, stage: Stage, length: int, players: int) -> Figure:
    """Return each player's points for one stage, rounded, since each stage or night is a separate award."""
    early = stage.kind in KNOCK_OUT_STAGES and _went_out_early(early_exit, stage.boards, length)
    exact = formula(stage.boards if early else length, players)
    hundredths, step = to_hundredths(exact.value), exact.steps[0]
    rounded = Fraction(hundredths, 100)
    text = f"{stage.name}: {step.text}{'' if rounded == exact.value else f' Rounded: {plain(hundredths)}.'}"
    figure = Figure.of(rounded, text, CLAUSE, step.reading)
    return _early(figure, stage.boards, length) if early else figure


def _formula(contest: Contest, rate: Fraction, boards: int, players: int) -> Figure:
    """Each player's points for one stage."""
    value, text = boards * rate, f"{boards} boards × {show(rate)}"
    reading = "individual" if contest.result.form == "individual" else ""
    if contest.result.form == "teams":
        seats = contest.need_number("seats")
        members = max(players, seats)
        value, text, reading = value * seats / members, f"{text} × {seats} seats ÷ {members} members", "members"
    return Figure.of(value, f"{text} = {show(value)} each.", CLAUSE, reading)
