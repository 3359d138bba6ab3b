"""The rulebook of a made-up federation, written as an outside package would write it."""

from functools import partial
from pathlib import Path

from rulesets.amounts import ordinal, show
from rulesets.book import Book, PrintedTable
from rulesets.contest import Contest
from rulesets.datafiles import Cited, Data, load
from rulesets.edition import Edition
from rulesets.federation import Federation
from rulesets.ties import share, ties_in
from rulesets.working import Figure


class Figures(Data, frozen=True):
    least_entries: Cited
    shells_for_each_beaten: Cited
    pearls_for_winning: Cited


FOLDER = Path(__file__).parent
FIGURES = load(FOLDER / "figures.yaml", Figures)


class Atlantis(Edition):
    def award(self, contest: Contest) -> None:
        least = FIGURES.least_entries
        if len(contest.result.entries) < least.value:
            contest.refuse("too-few-entries", f"An event needs {show(least.value)} entries.", least.clause)
            return
        for field in contest.result.fields().values():
            for tie in ties_in(contest.result, field):
                for point_type in contest.scale.pays:
                    award_for = partial(AWARDS[point_type], len(field))
                    for entry in tie.entries:
                        contest.pay_entry(entry, point_type, share(tie, award_for, "4", "ties"))

    def printed_tables(self) -> list[PrintedTable]:
        rows = (
            ("Shells for each entry beaten", show(FIGURES.shells_for_each_beaten.value)),
            ("Pearls for winning a regatta", show(FIGURES.pearls_for_winning.value)),
        )
        return [PrintedTable("Awards", "2 and 3", ("Award", "Points"), rows)]


def shells(size: int, place: int) -> Figure:
    each, beaten = FIGURES.shells_for_each_beaten, max(size - place, 0)
    figure = Figure.of(beaten, f"{ordinal(place)} of {size} beats {beaten}.", each.clause)
    return figure.times(each.value, "Shells for each")


def pearls(size: int, place: int) -> Figure:
    prize = FIGURES.pearls_for_winning
    return Figure.of(
        prize.value if place == 1 else 0, f"The best of the {size} alone gets {show(prize.value)} Pearls.", prize.clause
    )


AWARDS = {"shell": shells, "pearl": pearls}
edition = Atlantis(load(FOLDER / "federation.yaml", Federation), load(FOLDER / "book.yaml", Book))
