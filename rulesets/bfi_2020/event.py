"""One event under the 2020 plan: the scale that it falls under, its minimums, and the awards of each field."""

from functools import partial

from rulesets.amounts import ordinal, show
from rulesets.bfi.basic_scale import entry_of_field, kind_of_movement, require_entry
from rulesets.bfi.places import Purse, falling_by
from rulesets.bfi_2020.scales import FIGURES
from rulesets.contest import Contest
from rulesets.facts import CATEGORIES
from rulesets.working import Figure

GENERAL = FIGURES.general
KNOCK_OUT_ROUNDS = {"knock-out", "quarter-final", "semi-final", "final"}


class Event:
    def __init__(self, contest: Contest) -> None:
        self.contest, self.facts, self.form = contest, contest.facts, contest.result.form
        own = FIGURES.scales[contest.scale_key]
        self.as_state = bool(own.consolation_as) and self.facts.text("category") == "consolation"
        self.terms = FIGURES.scales[own.consolation_as] if self.as_state else own
        self.clause = "10(b)(ii)" if self.as_state else contest.scale.clause
        self.row = self.terms.rows.get(self.form)  # None: a fixed scale
        self.silver = self.facts.text("stratum") == "silver"
        counts_both = self.form == "teams" and self.row and not self.silver
        self.silver_teams = (counts_both and self.facts.number("silver_entries")) or 0

    def check_minimums(self) -> None:
        contest = self.contest
        if self.row:
            require_entry(contest, contest.original_entry() + self.silver_teams, self.row, self.clause)
        if self.form != "teams":
            GENERAL.require_boards(contest, kind_of_movement(contest), contest.boards())
            return
        played_as = self.facts.text("format")
        rounds = {stage.kind for entry in contest.result.entries for stage in entry.stages}
        knock_out = played_as.endswith("ko") or bool(rounds & KNOCK_OUT_ROUNDS)
        kind = "Swiss teams" if played_as == "swiss" else "teams"
        advice = (
            "" if played_as or knock_out else "If this was a knock-out, give its format: the finalists' boards count."
        )
        GENERAL.require_boards(contest, kind, contest.boards(most=knock_out), advice)

    def purse(self, listed: int, *, qualifying: bool) -> tuple[Purse, int]:
        """The awards of a field, and how many of their places were used up before its winner."""
        entry = entry_of_field(self.contest, listed, "8(x)")
        if self.silver_teams:
            both = entry.value + self.silver_teams
            text = f"Gold counts both strata: {entry.value} + {self.silver_teams} = {both} teams."
            entry = entry.then(both, text, "10(g)", "gold-teams")
        if self.silver and self.form == "pairs" and not qualifying:
            return self._silver_purse(entry, listed)
        return self._purse(entry, "A qualifying round pays half" if qualifying else ""), 0

    def _silver_purse(self, entry: Figure, listed: int) -> tuple[Purse, int]:
        if not self.terms.silver_follows_gold:
            text = f"The Silver final stands alone, with {listed} pairs."
            return self._purse(Figure.of(listed, text, "10(g)", "silver-pairs")), 0
        self.contest.need_number("entries", self.clause)
        gold = -(-self.contest.need_number("gold_finalists", self.clause) // len(self.contest.result.fields()))
        paid = GENERAL.places_paid(entry.value)
        if paid > gold:
            text = f"The Gold final takes {gold} of the {paid} paid places, so the Silver winner counts as {ordinal(gold + 1)}."
            return self._purse(entry.noting(text, self.clause, "silver-pairs")), gold
        text = f"The Gold final takes all {paid} paid places, so Silver is scored on its own {listed} pairs."
        return self._purse(entry.then(listed, text, self.clause, "silver-pairs"), "Silver then pays half"), 0

    def _purse(self, entry: Figure, half_scale: str = "") -> Purse:
        if self.as_state:
            entry = entry.noting(
                "A consolation event pays the state scale, in local points.", self.clause, "categories"
            )
        top = self.row.top_award(self.contest, entry, self.clause) if self.row else self._fixed_top(entry)
        if half_scale:
            top = top.times(GENERAL.qualifying.value, half_scale, GENERAL.qualifying.clause, "order")
        if self.row:
            top = self.row.capped(top, self.clause)
        if self._halved_by_category():
            why = f"{CATEGORIES[self.facts.text('category')]}, at half"
            top = top.times(FIGURES.category.value, why, FIGURES.category.clause, "categories")
        if self.facts.flag("online"):
            top = top.times(FIGURES.online.value, "An online event pays half", FIGURES.online.clause, "order")
        if self.facts.flag("handicap"):
            top = top.noting("An event with handicaps pays like any other.", "8(xv)")
        ladder = partial(falling_by, FIGURES.next_place.value, top, clause=FIGURES.next_place.clause)
        return GENERAL.purse(self.contest, entry, ladder)

    def _fixed_top(self, entry: Figure) -> Figure:
        top = self.terms.fixed_teams[self.facts.text("stratum")]
        text = f"First place{' in Silver' if self.silver else ''} gets a fixed {show(top)}."
        return entry.then(top, text, self.clause, "gold-teams")

    def _halved_by_category(self) -> bool:
        category = self.facts.text("category")
        side_pairs = self.form == "pairs" and self.terms.halves_side_pairs and category in FIGURES.side_pairs
        return not self.as_state and (side_pairs or category in self.terms.halves)
