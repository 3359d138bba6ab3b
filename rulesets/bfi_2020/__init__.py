"""The Master Point Plan of the Bridge Federation of India, 2020."""

from collections import Counter
from pathlib import Path

from rulesets.bfi import FEDERATION, load_book
from rulesets.bfi.attendance import Player
from rulesets.bfi.stages import finalists, with_eliminations
from rulesets.bfi_2020.eligibility import earned_by, share_required
from rulesets.bfi_2020.event import GENERAL, Event
from rulesets.bfi_2020.scales import FIGURES, printed_tables
from rulesets.book import PrintedTable
from rulesets.contest import Contest
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank


class Bfi2020(Edition):
    def award(self, contest: Contest) -> None:
        event, result = Event(contest), contest.result
        event.check_minimums()
        share = share_required(event)
        contest.stop_if_refused()
        qualifying = contest.facts.flag("qualifying")
        pays_rounds = not qualifying and (result.form != "teams" or contest.facts.text("format") == "progressive")
        for field in result.fields().values():
            purse, used = event.purse(len(field), qualifying=qualifying)
            ranked = finalists(result, field) if pays_rounds else field
            awards = purse.divide({index: used + result.entries[index].place for index in ranked})
            if pays_rounds:
                eliminations, _ = event.purse(len(field), qualifying=True)
                awards = with_eliminations(result, field, awards, eliminations, GENERAL.qualifying.clause)
            for index, award in awards.items():
                entry = result.entries[index]
                for number, seat in enumerate(entry.seats):
                    tested = (
                        share and award.value and earned_by(Player(contest, GENERAL, entry, seat), award, purse, share)
                    )
                    contest.pay(index, number, event.terms.pays, tested or award)

    def printed_tables(self) -> list[PrintedTable]:
        return printed_tables(self.book)

    def rank(self, holding: Holding) -> Rank:
        """Clause 9: what depreciation took still counts towards keeping the title of Life Master."""
        rank = super().rank(holding)
        if rank.level >= _FLOOR.level or not holding.deducted:
            return rank
        gross = Counter(holding.points)
        gross.update(holding.deducted)
        return _FLOOR if super().rank(Holding(gross)).level >= _FLOOR.level else rank


edition = Bfi2020(FEDERATION, load_book(Path(__file__).with_name("book.yaml")))
_FLOOR = Rank(FIGURES.protected_rank, [row.title for row in edition.book.ranks].index(FIGURES.protected_rank) + 1)
