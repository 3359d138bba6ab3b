"""The Master Point Plan of the Bridge Federation of India, 2020."""

from pathlib import Path

from rulesets.bfi import FEDERATION, load_book
from rulesets.bfi_2020.closings import Depreciation, DepreciationFigures
from rulesets.bfi_2020.event import Event2020
from rulesets.bfi_2020.scales import Bfi2020Figures, printed_tables
from rulesets.book import PrintedTable
from rulesets.contest import Contest
from rulesets.datafiles import load
from rulesets.edition import DataEdition
from rulesets.ranks import Holding, Rank, protected_rank


class Bfi2020(DataEdition[Bfi2020Figures]):
    def award(self, contest: Contest) -> None:
        Event2020(contest, self.figures).score()

    def scales_read_by(self, scale: str) -> set[str]:
        terms = self.figures.scales.get(scale)
        return {scale, terms.consolation_as or scale} if terms else {scale}

    def printed_tables(self) -> list[PrintedTable]:
        return printed_tables(self.book, self.figures)

    def rank(self, holding: Holding) -> Rank:
        """Clause 9: what depreciation took still counts towards keeping the title of Life Master."""
        return protected_rank(self.book.ranks, holding, super().rank)


HERE = Path(__file__).parent
edition = Bfi2020(
    FEDERATION,
    load_book(HERE / "book.yaml"),
    load(HERE / "scales.yaml", Bfi2020Figures),
    [Depreciation(load(HERE / "closings.yaml", DepreciationFigures))],
)
