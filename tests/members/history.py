"""The acts of a random history. Each is done to the register and to the model."""

import itertools
from datetime import date

import pytest

from awards.corrections.deaths import record_death
from office.imports.importing import import_file
from office.imports.undoing import undo
from registry.fees import payments, renewals
from registry.membership import admission, discipline, joining, transfers
from registry.models.applications import Application
from registry.models.players import Player
from rulesets.refusal import Refusal
from tests.made_up import make_players, post, region
from tests.members.model import DAY, MEMBERS, Life

NAMES = ["Asha", "Bimal", "Chitra", "Dev", "Esha", "Farid", "Gita", "Hari", "Indu", "Jai", "Kavya", "Lalit"]
STATES = ("WB", "KL")


class History:
    def __init__(self, chance, officer, grace, set_clock):
        self.chance, self.officer, self.grace, self.set_clock = chance, officer, grace, set_clock
        self.lives, self.waiting, self.receipts, self.voided, self.lists = [], [], [], [], []
        self.on_lists = {}  # (life's number, fact): the lists that give it
        self.serial, self.opponents = itertools.count(1), make_players(20, region=region("AP"))
        self.go_to(date(2025, 10, 1))

    def go_to(self, day):
        self.today = day
        self.set_clock(day.isoformat())

    def record(self, life):
        return Player.objects.get(number=life.number)

    def somebody(self, wanted=lambda life: True):
        life = self.chance.choice([life for life in self.lives if wanted(life)] or [None])
        if life:
            life.has_a_past = True
        return life

    def lately(self, days=60):
        return self.today - self.chance.choice([0, 1, self.chance.randrange(days)]) * DAY

    def new_life(self, number="", **more):
        serial = next(self.serial)
        name = f"{NAMES[serial % len(NAMES)]} Madeup{serial}"
        self.lives.append(
            Life(number or f"OLD{serial}", name, self.grace, [(date.min, self.chance.choice(STATES))], **more)
        )
        return self.lives[-1]

    def let_time_pass(self):
        """Go on to a day around the year's end, where standings change."""
        ends = [date(year, 12, 31) for year in (self.today.year - 1, self.today.year, self.today.year + 1)]
        days = sorted({end + n * DAY for end in ends for n in (-4, 0, 1, self.grace, self.grace + 1, 150)})
        self.go_to(self.chance.choice([day for day in days if day > self.today][:3]))

    def join(self):
        life = self.new_life(joined=self.today, has_a_past=True)
        application = Application(name=life.name, region=region(life.region(self.today)))
        if self.chance.random() < 0.3:
            life.number = admission.approve(
                self.officer, joining.apply(application), fee_arrived=True, distinct=True
            ).number
            self.receipts.append((life, application.charge))
        else:
            life.number = joining.register_on_the_spot(self.officer, application, None, "cash", True).player.number
            self.waiting.append((life, application))
        life.periods[application.charge.pk] = self.today, date(self.today.year, 12, 31)

    def approve(self):
        if self.waiting:
            life, application = self.waiting.pop()
            admission.approve(self.officer, application, fee_arrived=True, distinct=True)
            self.receipts.append((life, application.charge))

    def decline(self):
        if self.waiting:
            life, application = self.waiting.pop(0)
            admission.decline(self.officer, application, "Not eligible")
            life.declined, life.owes_from = True, life.joined
            del life.periods[application.charge.pk]

    def renew(self):
        if not (life := self.somebody()):
            return
        this, player = self.today.year, self.record(life)
        year, day = self.chance.choice([this, this + 1]), max(self.lately(), date(this, 1, 1))
        if life.state(self.today) not in MEMBERS:
            with pytest.raises(Refusal, match="not a member"):
                renewals.record_renewals(self.officer, [player], year, day)
            return
        if not life.owes(year, self.today):
            assert renewals.record_renewals(self.officer, [player], year, day) == []
            return
        if self.chance.random() < 0.4:
            payments.report(charge := renewals.renewal_charge(self.officer, player, year), "UTR 1", day)
            payments.confirm(self.officer, charge)
            bought = [(year, charge)]
        else:
            years = [year]
            if year > this and life.owes(this, self.today) and (life.periods or life.owes_from):
                with pytest.raises(Refusal, match="Say which year"):
                    renewals.record_renewals(self.officer, [player], year, day)
                years = self.chance.choice([[this], [this, year], [year]])
            bought = zip(years, renewals.record_renewals(self.officer, [player], year, day, "", years), strict=True)
        for year, charge in bought:
            life.buy(charge.pk, year, day)
            self.receipts.append((life, charge))

    def void(self):
        if self.receipts:
            life, charge = self.receipts.pop(self.chance.randrange(len(self.receipts)))
            payments.cancel(self.officer, charge, "The cheque bounced.")
            del life.periods[charge.pk]
            if charge.fee == "registration":
                life.owes_from = life.joined
            self.voided.append((life, charge))

    def pay_again(self):
        if self.voided:
            life, charge = self.voided.pop()
            payments.send_back(self.officer, charge, "It is still owed.")
            payments.confirm(self.officer, charge, "Cash", self.today)
            if charge.fee == "registration":
                life.periods[charge.pk] = self.today, date(self.today.year, 12, 31)
            else:
                life.buy(charge.pk, max(charge.year, self.today.year), self.today)
            self.receipts.append((life, charge))

    def transfer(self):
        life, day = self.chance.choice(self.lives), self.lately(200)
        (code,) = set(STATES) - {life.region(self.today)}
        move = (self.officer, self.record(life), region(code), day, "Moved house")
        if life.registered(day) and not life.marked("deceased", day) and day >= life.moves[-1][0]:
            transfers.request_transfer(*move)
            life.moves.append((day, code))
            life.has_a_past = True
        else:
            with pytest.raises(Refusal):
                transfers.request_transfer(*move)

    def die(self):
        if life := self.somebody(lambda life: "deceased" not in life.marks):
            record_death(self.officer, self.record(life), day := self.lately(), "Told by the family")
            life.marks["deceased"] = day, date.max

    def penalise(self):
        kind = self.chance.choice(["suspended", "suspended", "expelled"])
        if life := self.somebody():
            if kind in life.marks:
                first, last = life.marks[kind][0], max(life.marks[kind][0], self.today - DAY)
                discipline.lift(self.officer, self.record(life).statuses.get(kind=kind), last, "Served")
            else:
                first, last = self.lately(), self.chance.choice([None, self.today + 30 * DAY])
                discipline.impose(self.officer, self.record(life), kind, first, last, "Conduct")
            life.marks[kind] = first, last or date.max

    def play(self):
        entrants, day = self.chance.sample(self.lives, min(len(self.lives), 4)), self.lately()
        post([*map(self.record, entrants), *self.opponents[len(entrants) % 2 :]], date=day)
        for life in entrants:
            life.played.append(day)
            life.has_a_past = True

    def import_list(self):
        known = self.chance.sample(self.lives, min(len(self.lives), 2))
        added, key = [self.new_life(), self.new_life()], next(self.serial)
        rows = ["ID,Name,State,Paid until,Status,Status date"]
        for life in (*known, *added):
            until = self.chance.choice([None, *(date(self.today.year + n, 12, 31) for n in (-2, -1, -1, 0, 0))])
            died = self.lately() if self.chance.random() < 0.2 else None
            said = [life.number, life.name, life.region(self.today), until, died and "Deceased", died]
            rows.append(",".join(str(cell or "") for cell in said))
            self.list_paid_until(key, life, until)
            self.list_death(key, life, died)
        batch = import_file(self.officer, "players", "members.csv", "\n".join(rows).encode())
        self.lists.append((key, batch, known, added))

    def list_paid_until(self, key, life, until):
        """A list covers every earlier day, but does not release an award that is held for a lapse."""
        if (life.number, until) in self.on_lists:
            self.on_lists[life.number, until].add(key)
        elif until and not life.paid(until) and until > (life.paid_until(self.today) or date.min):
            held = [day + DAY for day in life.played if life.registered(day) and life.lapsed(day)]
            life.periods[until] = min(max(held, default=date.min), until), until
            self.on_lists[life.number, until] = {key}

    def list_death(self, key, life, died):
        if died and (life.number, "deceased") in self.on_lists:
            self.on_lists[life.number, "deceased"].add(key)
        elif died and "deceased" not in life.marks:
            life.marks["deceased"] = died, date.max
            self.on_lists[life.number, "deceased"] = {key}

    def undo_list(self):
        if not self.lists:
            return
        key, batch, _known, added = self.lists.pop(self.chance.randrange(len(self.lists)))
        undo(self.officer, batch, "The wrong file")
        for life in list(self.lives):
            if life in added and not life.has_a_past and not any(life in known for _, _, known, _ in self.lists):
                self.lives.remove(life)
            for (number, fact), lists in list(self.on_lists.items()):
                if number == life.number and key in lists and life not in added:
                    lists.remove(key)
                    if not lists:
                        del self.on_lists[number, fact], (life.marks if fact == "deceased" else life.periods)[fact]
