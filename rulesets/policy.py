"""An edition's clauses on membership, fees, quotas and dates: everything that is not an award or a rank."""

from fractions import Fraction
from typing import Literal

from rulesets.datafiles import Data
from rulesets.result import Form

Hold = Literal["unregistered", "lapsed", "suspended"]


class Fee(Data, frozen=True):
    """The portal knows `registration`, `renewal`, `affiliation`, `claim`, `card` and `online-organiser`.

    Scales name other keys.
    """

    label: str
    clause: str
    amount: Fraction | None = None  # None: the book leaves it to the federation
    owed_to: Literal["federation", "region"] = "federation"
    periods_start_in: tuple[int, ...] = ()  # months, for a fee that is paid by the period


class Quota(Data, frozen=True):
    text: str
    clause: str
    scales: tuple[str, ...]
    host: Literal["club", "district", "region"]
    period: Literal["week", "year"]
    most: int
    each_form: bool = False  # pairs and teams are counted apart
    at_least_one_of: tuple[Form, ...] = ()
    notice_days: int = 0


class Claims(Data, frozen=True):
    """How held points are won back. They expire at the end of the year after the one in which they were won."""

    word: str
    clause: str
    fee_per: Literal["claim", "award"]
    year_starts_in: int = 1
    most_tournaments: int | None = None
    needs_dues_cleared: bool = False


class Deadline(Data, frozen=True):
    text: str
    clause: str
    role: str
    dates: tuple[tuple[int, int], ...]  # month, day


class Limit(Data, frozen=True):
    value: int
    clause: str


class Policy(Data, frozen=True):
    holds: dict[Hold, str] = {}  # why a member's award is held, with the clause
    fees: dict[str, Fee] = {}
    claims: Claims | None = None
    quotas: tuple[Quota, ...] = ()
    deadlines: tuple[Deadline, ...] = ()
    reports: tuple[Literal["half-yearly", "club-returns", "club-list", "wbf", "zonal-copy", "declaration"], ...] = ()
    honours: dict[str, str] = {}  # achievements that ranks or grades depend on: key -> label
    grades: tuple[str, ...] = ()  # lowest first
    junior_under: Limit | None = None
    foreign_tournaments: Limit | None = None
    query_months: Limit | None = None
    register_days_before: Limit | None = None
    temporary_id_pattern: str = ""  # with the fields {region}, {date} and {serial}
    affiliation_clause: str = ""
    prospectus: str = ""
