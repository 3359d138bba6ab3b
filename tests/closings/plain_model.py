"""BFI 2020 clause 9 over plain facts, worked from nothing each time. It imports none of the product."""

from dataclasses import dataclass, field
from datetime import date

# Title, total, federation points; highest first.
LADDER = [
    ("Grand Master", 5000, 2500),
    ("Senior Life Master", 3500, 2000),
    ("Advanced Life Master", 2500, 1500),
    ("Life Master", 1500, 1000),
    ("National Master", 600, 500),
    ("Senior Master", 500, None),
    ("Master", 301, None),
    ("Club Master", 101, None),
]
LIFE_MASTERS = [title for title, *_ in LADDER[:4]]


def printed_title(federation, local):
    for title, total, of_federation in LADDER:
        if federation + local >= total * 100 and (of_federation is None or federation >= of_federation * 100):
            return title
    return "New Entrant"


def title(federation, local, lost):
    now = printed_title(federation - lost, local)
    protected = printed_title(federation, local) in LIFE_MASTERS
    return "Life Master" if protected and now not in LIFE_MASTERS else now


@dataclass
class Game:
    day: date
    pays: str
    won: dict  # record -> hundredths, zeros included
    void: bool = False


@dataclass
class World:
    """Facts are kept against the record on which they were entered."""

    games: dict = field(default_factory=dict)
    entries: list = field(default_factory=list)  # (record, day, point type, hundredths)
    deaths: dict = field(default_factory=dict)
    retirements: set = field(default_factory=set)  # (record, day)
    merged: dict = field(default_factory=dict)  # duplicate -> kept
    closed: list = field(default_factory=list)

    def records_of(self, person):
        return set() if person in self.merged else {person, *(d for d, kept in self.merged.items() if kept == person)}

    def died(self, person):
        return min((self.deaths[record] for record in self.records_of(person) & set(self.deaths)), default=date.max)

    def played(self, person):
        records = self.records_of(person)
        for game in self.games.values():
            if not game.void and records & set(game.won) and game.day <= self.died(person):
                yield game.day, game.pays, max(game.won.get(record, 0) for record in records)

    def gross(self, person, day):
        own = [entry[1:] for entry in self.entries if entry[0] in self.records_of(person)]
        amounts = [(kind, amount) for when, kind, amount in [*own, *self.played(person)] if when <= day]
        return [sum(amount for kind, amount in amounts if kind == wanted) for wanted in ("federation", "local")]

    def comings_and_goings(self, person):
        national = sorted(day for day, pays, _won in self.played(person) if pays == "federation")
        return national, [day for record, day in self.retirements if record in self.records_of(person)]

    def may_retire(self, person, day):
        national, retired = self.comings_and_goings(person)
        return all(any(began < played <= day for played in national) for began in retired)

    def charges(self, person):
        """Each deduction, as (the day it is charged, hundredths)."""
        national, retired = self.comings_and_goings(person)
        charges = []
        for year in self.closed:
            end, lost = date(year, 12, 31), sum(amount for _day, amount in charges)
            federation, local = self.gross(person, date(year - 1, 12, 31))
            rank = title(federation, local, lost)
            if rank not in LIFE_MASTERS or self.died(person) <= end:
                continue
            cut = min((federation - lost - 1000_00 + 5) // 10, 100_00 if rank == "Grand Master" else 50_00)
            away = any(began <= end and not any(began < day <= end for day in national) for began in retired)
            charged_on = next((day for day in national if day > end), None) if away else end
            if cut > 0 and charged_on:
                charges.append((charged_on, cut))
        return charges

    def position(self, person, day):
        federation, local = self.gross(person, day)
        lost = sum(amount for when, amount in self.charges(person) if when <= day)
        return federation - lost, local, title(federation, local, lost)
