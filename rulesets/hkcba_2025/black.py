"""Black points, for the boards of each stage or night in which a player took part (Awards of BP)."""

from fractions import Fraction

from rulesets.amounts import plain, show, to_hundredths
from rulesets.contest import Contest
from rulesets.hkcba_2025.figures import FIGURES
from rulesets.result import Entry
from rulesets.working import Figure

RATE, CLAUSE = FIGURES.black_per_board.value, FIGURES.black_per_board.clause


def pay_black(contest: Contest) -> None:
    entries = contest.result.entries
    lengths: dict[str, int] = {}
    for stage in (stage for entry in entries for stage in entry.stages):
        lengths[stage.name] = max(stage.boards, lengths.get(stage.name, 0))
    if lengths and (stated := contest.facts.number("boards")) and stated != sum(lengths.values()):
        message = f"Black points follow the boards of each stage in the result, not the {stated} given for the event."
        contest.warn("boards-by-stage", message, CLAUSE)
    boards = 0 if all(entry.stages for entry in entries) else event_boards(contest)
    for index, entry in enumerate(entries):
        figures = _by_stage(contest, entry, lengths) if entry.stages else _in_one_stage(contest, entry, boards)
        for seat, figure in enumerate(figures):
            contest.pay(index, seat, "black", figure)


def event_boards(contest: Contest) -> int:
    """The most boards that any contestant played, unless the number is given."""
    if contest.result.form != "teams" or contest.facts.number("boards"):
        return contest.boards(most=True)
    # Where a team's boards follow from its players' counts, they depend on how many play at once.
    seats, counts = contest.need_number("seats"), [contest.result.boards or 0]
    for entry in contest.result.entries:
        played = [seat.boards for seat in entry.seats if seat.boards is not None]
        if len(played) == len(entry.seats):
            counts.append(entry.boards or max(sum(played) // seats, *played))
        else:
            counts.append(entry.boards or 0)
    return max(counts) or contest.need_number("boards")


def _in_one_stage(contest: Contest, entry: Entry, boards: int) -> list[Figure]:
    present = [seat.boards != 0 for seat in entry.seats]
    value, text, reading = _formula(contest, boards, sum(present))
    figure = Figure.of(value, f"{text}.", CLAUSE, reading)
    if 0 < (entry.boards_played(contest.result.form) or 0) < boards:
        figure = figure.noting("Boards sat out count as played.", CLAUSE, "sit-outs")
    absent = Figure.of(0, "Played no boards, so earns no Black points.", CLAUSE, "members")
    return [figure if played else absent for played in present]


def _by_stage(contest: Contest, entry: Entry, lengths: dict[str, int]) -> list[Figure]:
    figures = [Figure(Fraction())] * len(entry.seats)
    for stage in entry.stages:
        present = [seat.boards != 0 and seat.stage_boards.get(stage.name, stage.boards) > 0 for seat in entry.seats]
        value, text, reading = _formula(contest, lengths[stage.name], sum(present))
        hundredths = to_hundredths(value)
        rounded = Fraction(hundredths, 100)
        text = f"{stage.name}: {text}{'' if rounded == value else f', rounded to {plain(hundredths)}'}."
        figures = [
            figure.then(figure.value + rounded, text, CLAUSE, reading)
            if played
            else figure.noting(f"{stage.name}: did not play.", CLAUSE, "members")
            for figure, played in zip(figures, present, strict=True)
        ]
    if len(entry.stages) == 1:
        return figures
    return [figure.noting(f"Together these make {show(figure.value)}.", CLAUSE, "stages") for figure in figures]


def _formula(contest: Contest, boards: int, players: int) -> tuple[Fraction, str, str]:
    """One player's points for one stage, the sum that gives them, and the reading relied on."""
    value, text = boards * RATE, f"{boards} boards × {show(RATE)}"
    if contest.result.form != "teams":
        return value, f"{text} = {show(value)}", "individual" if contest.result.form == "individual" else ""
    seats = contest.need_number("seats")
    members = max(players, seats)
    value *= Fraction(seats, members)
    return value, f"{text} × {seats} seats ÷ {members} members = {show(value)}", "members"
