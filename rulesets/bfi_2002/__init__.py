"""The Rating and Master Point Plan of the Bridge Federation of India, 2002."""

from pathlib import Path

from rulesets.bfi import FEDERATION, load_book
from rulesets.book import PrintedTable
from rulesets.contest import Contest
from rulesets.edition import Edition


class Bfi2002(Edition):
    def award(self, contest: Contest) -> None:
        contest.refuse("not-scored", "Events under the 2002 plan cannot be scored yet.")

    def printed_tables(self) -> list[PrintedTable]:
        return []


edition = Bfi2002(FEDERATION, load_book(Path(__file__).with_name("book.yaml")))
