"""A plain model of one membership, which counts day by day. It uses nothing of the product."""

from dataclasses import dataclass, field
from datetime import date, timedelta

DAY = timedelta(days=1)
GOOD = ("In good standing", "In grace")
MEMBERS = (*GOOD, "Lapsed", "Suspended")


@dataclass
class Life:
    number: str
    name: str
    grace: int
    moves: list  # (first day, region's code)
    joined: date | None = None
    declined: bool = False
    owes_from: date | None = None
    periods: dict = field(default_factory=dict)  # what paid for it: (first day, last day)
    marks: dict = field(default_factory=dict)  # kind: (first day, last day)
    played: list = field(default_factory=list)
    has_a_past: bool = False  # so undoing the list that added them cannot remove them

    def paid(self, day):
        return any(first <= day <= last for first, last in self.periods.values())

    def unpaid(self, day):
        firsts = [self.owes_from or date.max, *(first for first, _last in self.periods.values())]
        return min(firsts) <= day and not self.paid(day)

    def lapsed(self, day):
        return self.unpaid(day) and not any(self.paid(day - back * DAY) for back in range(self.grace + 1))

    def marked(self, kind, day):
        first, last = self.marks.get(kind, (date.max, date.min))
        return first <= day <= last

    def registered(self, day):
        return not self.declined and (self.joined or day) <= day

    def state(self, day):
        for label, is_so in (
            ("Deceased", self.marked("deceased", day)),
            ("Expelled", self.marked("expelled", day)),
            ("Registration declined", self.declined),
            ("Not yet a member", not self.registered(day)),
            ("Suspended", self.marked("suspended", day)),
            ("Lapsed", self.lapsed(day)),
            ("In grace", self.unpaid(day)),
        ):
            if is_so:
                return label
        return "In good standing"

    def hold(self, day):
        for hold, is_so in (
            ("deceased", self.marked("deceased", day - DAY)),
            ("suspended", self.marked("suspended", day) or self.marked("expelled", day)),
            ("unregistered", not self.registered(day)),
            ("lapsed", self.lapsed(day)),
        ):
            if is_so:
                return hold
        return ""

    def paid_until(self, day):
        if self.unpaid(day):
            return max((last for _first, last in self.periods.values() if last < day), default=None)
        if not self.paid(day):  # nothing is known before the first period
            day = min((first for first, _last in self.periods.values()), default=None)
        while day and self.paid(day + DAY):
            day += DAY
        return day

    def owes(self, year, day):
        first = max(day, date(year, 1, 1))
        return not all(self.paid(first + n * DAY) for n in range((date(year, 12, 31) - first).days + 1))

    def buy(self, receipt, year, day):
        """A renewal covers its year from the day of payment, or from the last paid day if that is within the grace."""
        while not self.owes(year, day):
            year += 1
        new_year = date(year, 1, 1)
        first = max(day, new_year)
        while self.paid(first):
            first += DAY
        if self.unpaid(first) and not self.lapsed(first):
            while first > new_year and not self.paid(first - DAY):
                first -= DAY
        self.periods[receipt] = first, date(year, 12, 31)

    def region(self, day):
        return [code for first, code in self.moves if first <= day][-1]
