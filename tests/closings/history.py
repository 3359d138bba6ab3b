"""Acts that change the register through a door chosen at random, and the plain facts in the same way."""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial
from itertools import count

from awards.closings import committing, grading, schedule
from awards.corrections import adjustments, deaths, events, honours, merges, retirements, rulings, statuses
from awards.models.closings import Close
from awards.models.corrections import Adjustment, Merge
from awards.posting.approval import post_directly
from office.imports import undoing
from office.models.imports import ImportBatch
from registry.access import operator
from registry.fees import renewals
from registry.membership import discipline
from registry.models.facts import Dues, Grade, Honour, Status
from registry.models.players import Player
from rulesets.amounts import plain
from tests.closings.doors import WHY, Doors, result_sheet
from tests.closings.plain.facts import Amount, Facts, Imported, Seat
from tests.corrections.records import award_in, import_history
from tests.made_up import draft_of, make_players
from tournaments.models.events import Event

RECORDS = range(4)


class History:
    def __init__(self, register, era, chance):
        self.register, self.era, self.chance = register, era, chance
        self.actor, self.players, self.serial = operator(), make_players(len(RECORDS)), count()
        first = era.years[0]
        self.facts = Facts(chance.choice([date(first - 1, 12, 31)] * 2 + [date(first, 6, 15), date(first, 12, 31)]))
        self.doors, self.ways_back = Doors(chance), []
        self.fixed = {}  # figures that stand until restated, by date and record
        self.decided = []  # the committee's grades for the first record, as (day, grade)

    def career(self, person):
        return self.era.career(self.facts, person)

    def people(self):
        return [record for record in RECORDS if record not in self.facts.merged]

    def anybody(self):
        return self.chance.choice(self.people())

    def any_day(self):
        return self.chance.choice(self.era.dates)

    def any_amount(self, day):
        return Amount(day, self.chance.choice(self.era.point_types), self.chance.choice(self.era.amounts))

    def note(self, rows, row, take_back):
        rows.append(row)
        self.ways_back.append(lambda: (take_back(), rows.remove(row)))

    def open(self):
        """One record in five has no opening balance."""
        lines = []
        for record in RECORDS:
            if not record or self.chance.random() < 0.8:
                stated = zip(self.era.point_types, self.chance.choice(self.era.openings), strict=True)
                self.facts.openings[record] = held = {kind: points * 100 for kind, points in stated if points}
                number, day = self.players[record].number, self.facts.opened_on
                lines += [f"{number},{day},{kind},{plain(amount)},,opening" for kind, amount in held.items()]
        import_history(*lines)

    def import_awards(self):
        day = self.chance.choice([self.facts.opened_on - timedelta(days=400), self.facts.opened_on, self.any_day()])
        record, amount = self.chance.choice(RECORDS), self.any_amount(day)
        amount = amount._replace(hundredths=abs(amount.hundredths))
        cells = (self.players[record].number, day, amount.point_type, plain(amount.hundredths))
        row = ",".join(map(str, cells)) + f",Old Pairs {next(self.serial)},award"
        self.doors.any_of(
            service=lambda: import_history(row),
            command=lambda: self.doors.command(
                "import", "history", "sent.csv", text=f"ID,Date,Type,Points,Event,Kind\n{row}"
            ),
        )
        batch = ImportBatch.objects.latest("pk")
        line = Imported(self.facts.person(record), amount, frozenset(name for _, name in self.facts.merged.values()))
        self.note(self.facts.imported, line, lambda: self.doors.any_of(**self.ways_to_undo(batch)))

    def ways_to_undo(self, batch):
        return {
            "undo": lambda: undoing.undo(self.actor, batch, WHY),
            "undo_page": lambda: self.doors.page(f"/moving-in/{batch.pk}/undo/"),
        }

    def ways_to_remove(self, row, service, page):
        """A fact that a sheet brought in can also go with its import."""
        row.refresh_from_db()
        batch = next((batch for batch in ImportBatch.objects.all() if batch.source == row.source), None)
        ways = {"service": service, "page": lambda: self.doors.page(page), "admin": lambda: self.doors.delete(row)}
        self.doors.any_of(**ways, **(self.ways_to_undo(batch) if batch else {}))

    def post_or_correct(self, day=None, scale=None, code=None):
        """A person may play under any of their IDs."""
        code, day = code or self.chance.choice("AABC"), day or self.any_day()
        edition = self.register.edition_on(day)
        scale = scale or self.chance.choice(self.era.scales[edition.key])
        records = {self.facts.person(record): record for record in self.chance.sample(RECORDS, len(RECORDS))}
        seated = dict(zip(self.chance.sample([0, 1, 2, 5, 2 * scale.pairs - 1], 4), records.values(), strict=False))
        while len(seated) > 1 and self.chance.random() < 0.5:
            seated.popitem()
        field = [Player(name=f"Made-up Guest {seat}", number="") for seat in range(2 * scale.pairs)]
        for seat, record in seated.items():
            field[seat] = self.players[record]
        draft = draft_of(field, scale.key, day, boards=60, **scale.facts)
        text, facts = result_sheet(field), [f"--set={name}={value}" for name, value in draft.facts.items()]
        options = ["--event", code, "--date", day, "--scale", scale.key, "--reason", WHY, *facts]

        def by_api():
            said = {"name": f"Pairs {code}", "date": day, "scale": scale.key, "facts": draft.facts, "text": text}
            sent = self.doors.api("results/", key=code, **said)
            self.doors.api(f"results/{sent['id']}/approve/", officer=1)
            Event.objects.filter(pk=sent["event"]).update(code=code)

        self.doors.any_of(
            service=lambda: post_directly(self.actor, code, draft, WHY),
            command=lambda: self.doors.command("post", "sent.csv", *options, text=text),
            api=scale.key == "club" and not self.facts.games and by_api,  # others need a sanction, or look like repeats
        )
        won = defaultdict(dict)
        for award in edition.score(draft.result, scale.key, draft.facts).awards:
            won[2 * award.entry + award.seat][award.point_type] = award.hundredths
        seats = {record: Seat(divmod(seat, 2), won[seat]) for seat, record in seated.items()}
        self.facts.post(code, day, scale.key, seats)

    def void_or_restore(self):
        code, game = self.chance.choice(sorted(self.facts.games.items()))
        event = Event.objects.get(code=code)
        self.doors.any_of(
            service=lambda: (events.restore_event if game.void else events.void_event)(self.actor, event, WHY),
            page=lambda: self.doors.page(f"/corrections/events/{event.pk}/{'restore' if game.void else 'void'}/"),
        )
        game.void = not game.void

    def move_award(self):
        code, game = self.chance.choice(sorted(self.facts.games.items()))
        absent = set(self.people()) - {self.facts.person(record) for record in game.seats}
        if absent and not game.void:
            named, right = self.chance.choice(sorted(game.named)), self.chance.choice(sorted(absent))
            award = award_in(Event.objects.get(code=code), *game.named[named].position)
            self.doors.any_of(
                service=lambda: rulings.move_awards(self.actor, [award], self.players[right], WHY),
                page=lambda: self.doors.page(
                    f"/corrections/awards/{award.pk}/move/", player=self.players[right].number
                ),
            )
            game.moves[named] = right

    def enter_points(self):
        record, amount = self.anybody(), self.any_amount(self.any_day())
        if amount.day > self.facts.died(record):
            return
        entered = adjustments.AdjustmentDetails(
            amount.point_type, amount.hundredths, amount.day, f"No. {next(self.serial)}", WHY
        )
        typed = {name: getattr(entered, name) for name in ("kind", "point_type", "date", "label", "authority")}
        typed |= {"players": self.players[record].number, "points": plain(amount.hundredths)}
        self.doors.any_of(
            service=lambda: adjustments.adjust(self.actor, [self.players[record]], entered, WHY),
            page=lambda: self.doors.page("/corrections/entries/new/", **typed),
        )
        made = Adjustment.objects.latest("pk")

        def withdraw():
            self.doors.any_of(
                service=lambda: adjustments.withdraw(self.actor, made, WHY),
                page=lambda: self.doors.page(f"/corrections/entries/{made.pk}/withdraw/"),
            )

        self.note(self.facts.entries, (record, amount), withdraw)

    def close(self):
        if unclosed := self.era.years[len(self.facts.closed) :]:
            closes = schedule.still_to_close(self.register, unclosed[0])
            self.doors.any_of(
                service=lambda: committing.close_year(self.actor, unclosed[0]),
                command=lambda: self.doors.command("close-year", unclosed[0]),
                page=lambda: [self.doors.commit_on_page(close) for close in closes],
            )
            assert committing.close_year(self.actor, unclosed[0]) == []
            self.facts.closed.append(unclosed[0])
            for close in closes:
                self.fix(close.date)

    def fix(self, day):
        if self.era.career.stands_until_restated:
            self.fixed[day] = {person: self.career(person).figures[day] for person in self.people()}

    def restate(self):
        if self.fixed:
            close = Close.objects.get(date=self.chance.choice(sorted(self.fixed)))
            committing.restate(self.actor, close.date.year, close.key, WHY)
            assert committing.restate(self.actor, close.date.year, close.key, WHY) == 0
            self.fix(close.date)

    def decide_grade(self):
        day, grade = self.any_day(), self.chance.choice(self.register.edition.book.policy.grades)
        player = self.players[0]
        self.doors.any_of(
            service=lambda: grading.set_grade(self.actor, player, grade, day, WHY),
            page=lambda: self.doors.page(f"/grading/players/{player.pk}/", grade=grade, starts=day),
            admin=lambda: self.doors.add(Grade, player=player.pk, grade=grade, starts=day),
        )
        self.decided.append((day, grade))

    def record_honour(self):
        record, day, kind = self.anybody(), self.any_day(), self.chance.choice(self.era.honours)
        if (day, kind) in self.career(record).won:
            return
        player = self.players[record]
        self.doors.any_of(
            service=lambda: honours.record_honour(self.actor, player, kind, day, WHY),
            page=lambda: self.doors.page(f"/achievements/players/{player.pk}/", kind=kind, date=day),
            admin=lambda: self.doors.add(Honour, player=player.pk, kind=kind, date=day),
            sheet=lambda: self.doors.sheet("honours", player, next(self.serial), Honour=kind, Date=day),
        )
        made = Honour.objects.latest("pk")
        remove = partial(honours.remove_honour, self.actor, made, WHY)
        way_back = partial(self.ways_to_remove, made, remove, f"/achievements/{made.pk}/remove/")
        self.note(self.facts.honours, (record, day, kind), way_back)

    def die(self):
        record, day = self.anybody(), self.any_day()
        if self.facts.died(record) != date.max:
            return
        player, cells = self.players[record], {"Status": "deceased", "Status date": day}
        self.doors.any_of(
            service=lambda: deaths.record_death(self.actor, player, day, WHY),
            page=lambda: self.doors.page(f"/corrections/players/{player.pk}/death/", day=day),
            admin=lambda: self.doors.add(Status, player=player.pk, kind="deceased", starts=day),
            sheet=lambda: self.doors.sheet("players", player, next(self.serial), **cells),
        )
        self.note(self.facts.deaths, (record, day), self.way_to_undo(Status.objects.latest("pk")))

    def way_to_undo(self, status):
        undo = partial(statuses.undo_status, self.actor, status, WHY)
        return partial(self.ways_to_remove, status, undo, f"/corrections/statuses/{status.pk}/undo/")

    def retire(self, day=None):
        record, day = self.anybody(), day or self.any_day()
        if day <= self.facts.died(record) and self.career(record).may_retire(day):
            player = self.players[record]
            self.doors.any_of(
                service=lambda: retirements.propose_retirement(self.actor, player, day, WHY),
                page=lambda: self.doors.page(f"/corrections/players/{player.pk}/retirement/", day=day),
            )
            status = retirements.confirm_retirement(self.actor, player.retirement_proposals.latest("pk"))
            self.note(self.facts.retirements, (record, day), self.way_to_undo(status))

    def suspend(self):
        """For the day of an event, and entered late."""
        record, day = self.anybody(), self.chance.choice(list(self.facts.games.values())).day
        if day in self.facts.of(record, self.facts.suspensions):
            return
        player, typed = self.players[record], {"kind": "suspended", "starts": day, "ends": day}
        self.doors.any_of(
            service=lambda: discipline.impose(self.actor, player, reason=WHY, **typed),
            page=lambda: self.doors.page(f"/members/{player.pk}/discipline/", **typed),
            admin=lambda: self.doors.add(Status, player=player.pk, **typed),
        )
        penalty = Status.objects.latest("pk")
        quash = partial(discipline.lift, self.actor, penalty, None, WHY)
        way_back = partial(self.ways_to_remove, penalty, quash, f"/members/penalties/{penalty.pk}/")
        self.note(self.facts.suspensions, (record, day), way_back)

    def state_dues(self):
        """Gives a player a paid-up date, corrects it, or takes it away."""
        record, day = self.anybody(), self.any_day()
        player, period = self.players[record], self.players[record].dues.first()
        self.facts.paid_until[record] = day
        if period is None:
            self.doors.any_of(
                service=lambda: renewals.state_period(self.actor, player, None, day, WHY),
                page=lambda: self.doors.page(f"/members/{player.pk}/dues/period/", starts="2000-01-01", ends=day),
                admin=lambda: self.doors.add(Dues, player=player.pk, ends=day),
                sheet=lambda: self.doors.sheet("players", player, next(self.serial), **{"Paid until": day}),
            )
        elif self.chance.random() < 0.6:
            self.doors.any_of(
                service=lambda: renewals.correct_period(self.actor, period, period.starts, day, WHY),
                page=lambda: self.doors.page(f"/members/periods/{period.pk}/", ends=day),
                admin=lambda: self.doors.change(period, ends=day),
            )
        else:
            strike = partial(renewals.strike_period, self.actor, period, WHY)
            self.ways_to_remove(period, strike, f"/members/periods/{period.pk}/strike/")
            del self.facts.paid_until[record]

    def take_something_back(self):
        if self.ways_back:
            self.ways_back.pop(self.chance.randrange(len(self.ways_back)))()

    def merge_or_part(self):
        """The third pair makes a chain."""
        possible = [pair for pair in [(0, 1), (3, 2), (0, 3)] if pair[0] not in self.facts.merged]
        kept, duplicate = self.chance.choice(possible)
        if duplicate in self.facts.merged:
            _kept, made = self.facts.merged.pop(duplicate)
            self.doors.any_of(
                service=lambda: merges.undo_merge(self.actor, made, WHY),
                page=lambda: self.doors.page(f"/corrections/merges/{made.pk}/undo/"),
            )
        else:
            one, other = self.players[kept], self.players[duplicate]
            self.doors.any_of(
                service=lambda: merges.merge(self.actor, one, other, WHY),
                page=lambda: self.doors.page("/corrections/merges/new/", keep=one.number, duplicate=other.number),
            )
            self.facts.merged[duplicate] = (kept, Merge.objects.latest("pk"))
