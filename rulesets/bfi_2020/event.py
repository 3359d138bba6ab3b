"""One event under the 2020 plan: the scale that it falls under, its minimums, and the awards of each field."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rulesets import line_ups
from rulesets.amounts import ordinal, show
from rulesets.bfi.attendance import PlayerAttendance
from rulesets.bfi.basic_scale import entry_of_field, kind_of_movement
from rulesets.bfi.event import BfiEvent
from rulesets.bfi.places import FieldAwards, falling_by
from rulesets.bfi.shares import pays
from rulesets.bfi_2020.eligibility import READING, share_required, stage_by_stage
from rulesets.bfi_2020.scales import Bfi2020Figures
from rulesets.contest import Contest
from rulesets.facts import CATEGORIES
from rulesets.result import Stage
from rulesets.shapes import ROUNDS
from rulesets.working import Figure

KNOCK_OUT_ROUNDS = {*ROUNDS, "final"}


class Event2020(BfiEvent[Bfi2020Figures]):
    def __init__(self, contest: Contest, figures: Bfi2020Figures) -> None:
        super().__init__(contest, figures)
        own = figures.scales[contest.scale_key]
        self.as_state = bool(own.consolation_as) and self.facts.text("category") == "consolation"
        self.terms = figures.scales[own.consolation_as] if self.as_state else own
        self.clause = "10(b)(ii)" if self.as_state else contest.scale.clause
        self.row = self.terms.rows.get(self.form)  # None: a fixed scale
        self.share = share_required(contest, self.terms, figures.share_of_boards)
        self.silver = self.facts.text("stratum") == "silver"
        counts_both = self.form == "teams" and self.row is not None and not self.silver
        self.silver_teams = (self.facts.number("silver_entries") or 0) if counts_both else 0

    def check(self) -> None:
        contest = self.contest
        if self.row:
            self.rules.require_entry(contest, contest.original_entry() + self.silver_teams, self.row, self.clause)
        if self.form != "teams":
            self.rules.require_boards(contest, kind_of_movement(contest), contest.boards())
            return
        played_as = self.facts.text("format")
        rounds = {stage.kind for entry in self.result.entries for stage in entry.stages}
        knock_out = played_as.endswith("ko") or bool(rounds & KNOCK_OUT_ROUNDS)
        kind = "Swiss teams" if played_as == "swiss" else "teams"
        advice = "" if played_as or knock_out else "For a knock-out, give the format: the finalists' boards count."
        self.rules.require_boards(contest, kind, self._team_boards(knock_out), advice)

    def _team_boards(self, knock_out: bool) -> int:
        entries = self.result.entries
        if self.facts.number("boards") or not all(entry.stages for entry in entries):
            return self.contest.boards(most=knock_out)
        totals = (sum(stage.boards + stage.walk_over_boards for stage in entry.stages) for entry in entries)
        return max(totals) if knock_out else min(totals)

    def purse(self, field: Sequence[int], *, qualifying: bool) -> FieldAwards:
        entry = entry_of_field(self.contest, len(field), "8(x)")
        if self.silver_teams:
            both = entry.value + self.silver_teams
            text = f"Gold counts both strata: {entry.value} + {self.silver_teams} = {both} teams."
            entry = entry.then(both, text, "10(g)", "gold-teams")
        if self.silver and self.form == "pairs" and not qualifying:
            return self._silver_purse(entry, len(field))
        return self._purse(entry, f"A qualifying round {pays(self.rules.qualifying)}" if qualifying else "")

    def earned(self, player: PlayerAttendance, award: Figure, purse: FieldAwards) -> Figure:
        return stage_by_stage(player, award, purse, self.share) if self.share else award

    def earned_in_elimination(self, player: PlayerAttendance, award: Figure, stage: Stage) -> Figure:
        return player.in_stage(stage).or_nothing(award, self.share, READING) if self.share else award

    def ask_for_boards(self) -> None:
        if self.share:
            line_ups.ask_for_boards(self.contest, self.share, self._tested_line_ups)

    def _tested_line_ups(self, index: int) -> list[line_ups.LineUp]:
        entry = self.result.entries[index]
        if len(entry.stages) > 1:
            return [line_ups.in_stage(entry, stage) for stage in entry.stages]
        return [line_ups.in_event(self.contest, entry)]

    def by_point_type(self, award: Figure) -> dict[str, Figure]:
        return {self.terms.pays: award}

    def _silver_purse(self, entry: Figure, listed: int) -> FieldAwards:
        if not self.terms.silver_follows_gold:
            text = f"The Silver final stands alone, with {listed} pairs."
            return self._purse(Figure.of(listed, text, "10(g)", "silver-pairs"))
        self.contest.need_number("entries", self.clause)
        gold = -(-self.contest.need_number("gold_finalists", self.clause) // len(self.result.fields()))
        paid = self.rules.places_paid(entry.value)
        if paid > gold:
            text = f"Gold takes {gold} of the {paid} paid places, so the Silver winner counts as {ordinal(gold + 1)}."
            return replace(self._purse(entry.noting(text, self.clause, "silver-pairs")), used=gold)
        text = f"Gold takes all {paid} paid places, so Silver is scored on its own {listed} pairs."
        return self._purse(
            entry.then(listed, text, self.clause, "silver-pairs"), f"Silver then {pays(self.rules.qualifying)}"
        )

    def _purse(self, entry: Figure, why_reduced: str = "") -> FieldAwards:
        if self.as_state:
            entry = entry.noting("A consolation pays the state scale, in local points.", self.clause, "categories")
        top = self.row.top_award(self.contest, entry, self.clause) if self.row else self._fixed_top(entry)
        if why_reduced:
            top = top.times(self.rules.qualifying.value, why_reduced, self.rules.qualifying.clause, "order")
        if self.row:
            top = self.row.capped(top, self.clause)
        if self._halved_by_category():
            why = f"This category ({CATEGORIES[self.facts.text('category')].lower()}) {pays(self.figures.category)}"
            top = top.times(self.figures.category.value, why, self.figures.category.clause, "categories")
        if self.facts.flag("online"):
            top = top.times(
                self.figures.online.value,
                f"An online event {pays(self.figures.online)}",
                self.figures.online.clause,
                "order",
            )
        return self.rules.purse(self.contest, entry, top, partial(falling_by, self.figures.next_place))

    def _fixed_top(self, entry: Figure) -> Figure:
        top = self.terms.fixed_teams[self.facts.text("stratum")]
        text = f"First place{' in Silver' if self.silver else ''} gets a fixed {show(top)}."
        return entry.then(top, text, self.clause, "gold-teams")

    def _halved_by_category(self) -> bool:
        category = self.facts.text("category")
        side_pairs = self.form == "pairs" and self.terms.halves_side_pairs and category in self.figures.side_pairs
        return not self.as_state and (side_pairs or category in self.terms.halves)
