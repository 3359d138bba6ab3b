"""Placement and Gold points, for the final top three (Awards of PP & GP)."""

from rulesets.amounts import ordinal, show
from rulesets.contest import Contest
from rulesets.hkcba_2025.figures import FIGURES
from rulesets.result import Entry, Seat
from rulesets.ties import share, ties_in
from rulesets.working import Figure

SHARE, CLAUSE = FIGURES.share_of_boards.value, FIGURES.share_of_boards.clause


def pay_top_ranks(contest: Contest, point_type: str, awards: tuple[int, ...]) -> None:
    result = contest.result
    if result.interim or contest.facts.flag("qualifying"):
        stage = "the tournament is not finished" if result.interim else "this is a qualifying stage"
        nothing = Figure.of(0, f"Only the final ranks earn these points, and {stage}.", CLAUSE, "final-ranks")
        for index in range(len(result.entries)):
            contest.pay_entry(index, point_type, nothing)
        return
    listed = Figure.of(0, f"The top {len(awards)} get {', '.join(map(str, awards))}.", CLAUSE)
    if result.two_winners:
        listed = listed.noting("Each direction is ranked apart.", CLAUSE, "two-winners")

    unplaced = listed.noting("A lower place gets nothing.", CLAUSE)

    def award(place: int) -> Figure:
        if place > len(awards):
            return unplaced
        return listed.then(awards[place - 1], f"{ordinal(place)} place gets {awards[place - 1]}.", CLAUSE)

    for field in result.fields().values():
        for tie in ties_in(result, field):
            figure = share(tie, award, CLAUSE, "ties")
            for index in tie.entries:
                entry = result.entries[index]
                for number, seat in enumerate(entry.seats):
                    contest.pay(index, number, point_type, _if_qualified(contest, entry, seat, figure))


def _if_qualified(contest: Contest, entry: Entry, seat: Seat, figure: Figure) -> Figure:
    if (seat.boards is None and not seat.stage_boards) or not figure.value:
        return figure
    required = sum(stage.boards for stage in entry.stages) if entry.stages else contest.boards(most=True)
    played = seat.boards
    if played is None:
        played = required - sum(
            stage.boards - seat.stage_boards.get(stage.name, stage.boards) for stage in entry.stages
        )
    if played >= required * SHARE:
        return figure
    text = f"Played {played} of {required} boards, less than the {show(SHARE * 100)}% needed, so gets nothing."
    return figure.then(0, text, CLAUSE, "quarter-of-boards")
