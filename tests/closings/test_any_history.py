"""After any mix of acts, in any order, the register is what the plain model makes of the facts that remain."""

from contextlib import ExitStack
from datetime import date

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from awards.approval import post_directly
from awards.closings.committing import close_year
from awards.corrections import adjustments, events, merges, statuses
from awards.holdings import NOTHING, holdings, last_posting
from awards.models.standings import RankChange
from awards.settlement import carry_through
from awards.verification import differences
from registry.access import operator
from registry.models.players import Player
from rulesets.catalogue import edition
from tests.closings.plain_model import Game, World
from tests.made_up import draft_of, make_players
from tournaments.models.events import Event

EDITION, YEARS, RECORDS = edition("bfi-2020"), range(2021, 2026), range(4)
DAYS = st.sampled_from([date(year, *day) for year in YEARS for day in ((1, 1), (6, 15), (12, 31))])
CHECKED = [date(year, *day) for year in YEARS for day in ((6, 15), (12, 31))]
# Federation and local points on both sides of the base, the caps and the ranks that decide them.
OPENINGS = st.sampled_from([(1400, 200), (1300, 199), (998, 900), (1499, 0), (2498, 2500), (2600, 2450), (1030, 480)])
SEATS = st.lists(st.sampled_from([0, 1, 2, 5, 17, 99]), min_size=4, max_size=4, unique=True)


class Register(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.world, self.actor, self.marks, self.merges = World(), operator(), [], {}
        self.players = make_players(len(RECORDS))
        self.others = [Player(name=f"Made-up Guest {seat}", number="") for seat in range(100)]

    def teardown(self):
        with self.undo:
            before = last_posting(), RankChange.objects.count()
            carry_through({player.pk: date(2000, 1, 1) for player in self.players}, self.actor)
            assert (last_posting(), RankChange.objects.count()) == before
            assert list(differences()) == []

    def person(self, data):
        return data.draw(st.sampled_from([record for record in RECORDS if record not in self.world.merged]))

    def enter(self, record, day, point_type, hundredths):
        entered = adjustments.Entered(point_type, hundredths, day, f"Entry {len(self.world.entries)}", "A test")
        adjustments.adjust(self.actor, [self.players[record]], entered, "A test")
        self.world.entries.append((record, day, point_type, hundredths))

    @initialize(openings=st.tuples(*[OPENINGS] * len(RECORDS)), closed=st.integers(2, 4), data=st.data())
    def open(self, openings, closed, data):
        """Every history starts with a return from retirement, which chance alone seldom arranges."""
        for record, amounts in enumerate(openings):
            for point_type, amount in zip(("federation", "local"), amounts, strict=True):
                if amount:
                    self.enter(record, date(2020, 12, 31), point_type, amount * 100)
        for _ in range(closed):
            self.close()
        self.retire(data, date(2021, 1, 1))
        self.post("A", date(2023, 6, 15), "all-india", dict(zip(data.draw(SEATS), RECORDS, strict=True)))

    def post(self, code, day, scale, seated):
        field = [self.players[seated[seat]] if seat in seated else other for seat, other in enumerate(self.others)]
        draft = draft_of(field, scale, day, boards=60)
        post_directly(self.actor, code, draft, "A correction")
        awards = EDITION.score(draft.result, scale, draft.facts).awards
        paid = {2 * award.entry + award.seat: award.hundredths for award in awards}
        won = {record: paid[seat] for seat, record in seated.items()}
        self.world.games[code] = Game(day, "local" if scale == "club" else "federation", won)

    @rule(
        code=st.sampled_from("ABC"), day=DAYS, scale=st.sampled_from(["all-india", "club"]), seats=SEATS, data=st.data()
    )
    def post_or_correct(self, code, day, scale, seats, data):
        people = [record for record in RECORDS if record not in self.world.merged]
        seated = dict(zip(seats, data.draw(st.lists(st.sampled_from(people), min_size=1, unique=True)), strict=False))
        self.post(code, day, scale, seated)

    @rule(data=st.data())
    def void_or_restore(self, data):
        code = data.draw(st.sampled_from(sorted(self.world.games)))
        game = self.world.games[code]
        (events.restore_event if game.void else events.void_event)(self.actor, Event.objects.get(code=code), "A test")
        game.void = not game.void

    @rule(
        data=st.data(),
        day=DAYS,
        kind=st.sampled_from(["federation", "local"]),
        amount=st.sampled_from([1_05, -40_00, 300_00]),
    )
    def adjust(self, data, day, kind, amount):
        self.enter(self.person(data), day, kind, amount)

    @precondition(lambda self: len(self.world.closed) < len(YEARS))
    @rule()
    def close(self):
        year = YEARS[len(self.world.closed)]
        assert len(close_year(self.actor, year)) == 1
        assert close_year(self.actor, year) == []
        self.world.closed.append(year)

    @rule(data=st.data(), day=DAYS)
    def die(self, data, day):
        record = self.person(data)
        if self.world.died(record) == date.max:
            status = statuses.record_death(self.actor, self.players[record], day, "A test")
            self.world.deaths[record] = day
            self.marks.append((status, lambda: self.world.deaths.pop(record)))

    @rule(data=st.data(), day=DAYS)
    def retire(self, data, day):
        record = self.person(data)
        if self.world.may_retire(record, day):
            proposal = statuses.propose_retirement(self.actor, self.players[record], day, "A test")
            status = statuses.confirm_retirement(self.actor, proposal)
            self.world.retirements.add((record, day))
            self.marks.append((status, lambda: self.world.retirements.remove((record, day))))

    @precondition(lambda self: self.marks)
    @rule(data=st.data())
    def undo_a_status(self, data):
        status, forget = self.marks.pop(data.draw(st.integers(0, len(self.marks) - 1)))
        statuses.undo_status(self.actor, status, "A test")
        forget()

    @rule(pair=st.sampled_from([(0, 1), (3, 2)]))
    def merge_or_part(self, pair):
        kept, duplicate = pair
        if self.world.merged.pop(duplicate, None) is None:
            self.merges[duplicate] = merges.merge(self.actor, self.players[kept], self.players[duplicate], "A test")
            self.world.merged[duplicate] = kept
        else:
            merges.undo_merge(self.actor, self.merges[duplicate], "A test")

    @invariant()
    def agrees_with_the_model(self):
        for day in CHECKED:
            held = holdings(as_of=day)
            for record, player in enumerate(self.players):
                holding = held.get(player.pk, NOTHING)
                found = (holding.points.get("federation", 0), holding.points.get("local", 0))
                assert (*found, EDITION.rank(holding).title) == self.world.position(record, day), (record, day)


def test_the_register_equals_a_fresh_one_and_a_second_run_posts_nothing(register):
    quick = {"max_examples": 3, "stateful_step_count": 14, "suppress_health_check": list(HealthCheck)}
    quick["phases"] = [Phase.generate]  # shrinking takes minutes on a database
    run_state_machine_as_test(Register, settings=settings(derandomize=True, deadline=None, **quick))
