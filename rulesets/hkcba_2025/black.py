"""Black points, for the boards of each stage or night in which a player took part (Awards of BP)."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from rulesets.amounts import plain, show, to_hundredths
from rulesets.contest import Contest
from rulesets.hkcba_2025.figures import FIGURES
from rulesets.result import Entry
from rulesets.working import Figure

RATE, CLAUSE = FIGURES.black_per_board.value, FIGURES.black_per_board.clause
ABSENT = Figure.of(0, "Played no boards, so earns no Black points.", CLAUSE, "members")
Formula = Callable[[int, int], Figure]  # by boards and players


def pay_black(contest: Contest) -> None:
    entries = contest.result.entries
    lengths: dict[str, int] = {}
    for stage in (stage for entry in entries for stage in entry.stages):
        lengths[stage.name] = max(stage.boards, lengths.get(stage.name, 0))
    if lengths and (stated := contest.facts.number("boards")) and stated != sum(lengths.values()):
        message = f"Black points follow the boards of each stage in the result, not the {stated} given for the event."
        contest.warn("boards-by-stage", message, CLAUSE)
    boards = 0 if all(entry.stages for entry in entries) else contest.boards(most=True)
    formula = cache(partial(_formula, contest))
    for index, entry in enumerate(entries):
        figures = _by_stage(formula, entry, lengths) if entry.stages else _in_one_stage(formula, entry, boards)
        for seat, figure in enumerate(figures):
            contest.pay(index, seat, "black", figure)


def _in_one_stage(formula: Formula, entry: Entry, boards: int) -> list[Figure]:
    present = [0 not in (entry.boards, seat.boards) for seat in entry.seats]
    figure = formula(boards, sum(present))
    if entry.boards and entry.boards < boards:
        figure = figure.noting("Boards sat out count as played.", CLAUSE, "sit-outs")
    return [figure if played else ABSENT for played in present]


def _by_stage(formula: Formula, entry: Entry, lengths: dict[str, int]) -> list[Figure]:
    figures = [Figure(Fraction())] * len(entry.seats)
    for stage in entry.stages:
        present = [seat.boards != 0 and seat.stage_boards.get(stage.name, stage.boards) > 0 for seat in entry.seats]
        exact = formula(lengths[stage.name], sum(present))
        hundredths, step = to_hundredths(exact.value), exact.steps[0]
        rounded = Fraction(hundredths, 100)
        text = f"{stage.name}: {step.text}{'' if rounded == exact.value else f' Rounded: {plain(hundredths)}.'}"
        figures = [
            figure.then(figure.value + rounded, text, CLAUSE, step.reading)
            if played
            else figure.noting(f"{stage.name}: did not play.", CLAUSE, "members")
            for figure, played in zip(figures, present, strict=True)
        ]
    if len(entry.stages) == 1:
        return figures
    return [figure.noting(f"Together these make {show(figure.value)}.", CLAUSE, "stages") for figure in figures]


def _formula(contest: Contest, boards: int, players: int) -> Figure:
    """Each player's points for one stage."""
    value, text = boards * RATE, f"{boards} boards × {show(RATE)}"
    reading = "individual" if contest.result.form == "individual" else ""
    if contest.result.form == "teams":
        seats = contest.need_number("seats")
        members = max(players, seats)
        value, text, reading = value * seats / members, f"{text} × {seats} seats ÷ {members} members", "members"
    return Figure.of(value, f"{text} = {show(value)} each.", CLAUSE, reading)
