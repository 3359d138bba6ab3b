"""An edition's clauses on membership, fees, quotas and dates: everything that is not an award or a rank."""

import calendar
from fractions import Fraction
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from rulesets.datafiles import About, Data, a_count
from rulesets.result import Form

Hold = Literal["unregistered", "lapsed", "suspended"]


class Fee(Data, frozen=True):
    """A fee. Scales may name any key.

    The portal itself charges `registration`, `renewal`, `affiliation`, `claim`, `card` and `online-organiser`.
    """

    label: str
    clause: str
    # None: the book leaves it to the federation.
    amount: Annotated[Fraction | None, About("amount", decimals=2, optional=True)] = None
    owed_to: Literal["federation", "region"] = "federation"
    periods_start_in: Annotated[
        tuple[int, ...], About("month that starts", least=1, most=12, order="rising", each="period")
    ] = ()

    def objection(self) -> str:
        months = self.periods_start_in
        return "two periods cannot start in one month" if len(set(months)) < len(months) else ""


class Quota(Data, frozen=True):
    text: str
    clause: str
    scales: tuple[str, ...]
    host: Literal["club", "district", "region"]
    period: Literal["week", "year"]
    most: Annotated[int, a_count("most events", least=1)]
    each_form: bool = False  # pairs and teams are counted apart
    at_least_one_of: tuple[Form, ...] = ()
    notice_days: Annotated[int, About("days of notice", most=730)] = 0

    def figure_name(self) -> str:
        return "-".join((*self.scales, self.period))

    def amended(self) -> Self:
        apart = ", counting pairs and teams apart" if self.each_form else ""
        among = f", with {' and '.join(self.at_least_one_of)} among them" if self.at_least_one_of else ""
        notice = f" The notice needed is {self.notice_days} days." if self.notice_days else ""
        kinds = " or ".join(self.scales).replace("-", " ")
        most = f"The most {kinds} events that one host may hold in a {self.period} is {self.most}"
        return replace(self, text=f"{most}{apart}{among}.{notice}")


class Claims(Data, frozen=True):
    """The terms for claiming held points. They expire at the end of the year after the one in which they were won."""

    word: str
    clause: str
    fee_per: Literal["claim", "award"]
    year_starts_in: Annotated[int, About("month in which the year starts", least=1, most=12)] = 1
    most_tournaments: Annotated[int | None, About("most tournaments", least=1, most=1000, optional=True)] = None
    needs_dues_cleared: bool = False


class Deadline(Data, frozen=True):
    text: str
    clause: str
    role: str
    dates: Annotated[tuple[tuple[int, int], ...], About("", least=1, most=31, each="date", parts=("month", "day"))]

    def objection(self) -> str:
        common_year = 2001
        wrong = [
            (month, day) for month, day in self.dates if month > 12 or day > calendar.monthrange(common_year, month)[1]
        ]
        return "; ".join(f"not every year has a day {day} in month {month}" for month, day in wrong)


class Limit(Data, frozen=True):
    value: int
    clause: str


class Policy(Data, frozen=True):
    holds: dict[Hold, str] = {}  # why a member's award is held, with the clause
    fees: Annotated[dict[str, Fee], About("Fees")] = {}
    claims: Annotated[Claims | None, About("Claims for held points")] = None
    quotas: Annotated[tuple[Quota, ...], About("Quotas")] = ()
    deadlines: Annotated[tuple[Deadline, ...], About("Deadlines")] = ()
    reports: tuple[Literal["half-yearly", "club-returns", "club-list", "wbf", "zonal-copy", "declaration"], ...] = ()
    honours: dict[str, str] = {}  # achievements that ranks or grades depend on: key -> label
    grades: tuple[str, ...] = ()  # lowest first
    junior_under: Annotated[Limit | None, About("Age that a junior is under", least=1, most=100)] = None
    foreign_tournaments: Annotated[Limit | None, a_count("Tournaments that a foreign guest may play")] = None
    query_months: Annotated[Limit | None, About("Months in which to query an award", least=1, most=120)] = None
    register_days_before: Annotated[Limit | None, About("Days before a tournament by which to register", most=365)] = (
        None
    )
    temporary_id_pattern: str = ""  # with the fields {region}, {date} and {serial}
    affiliation_clause: str = ""
    prospectus: str = ""
