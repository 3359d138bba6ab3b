"""The structs for `book.yaml`, which every edition has."""

import datetime
from fractions import Fraction
from typing import Annotated, Literal

from rulesets.datafiles import Data, a_count
from rulesets.facts import Fact
from rulesets.federation import Role
from rulesets.policy import Policy
from rulesets.ranks import Conversion, RankRow
from rulesets.result import Form
from rulesets.shapes import SHAPES, USUAL_SHAPES, Shape, ShapeKey


class PointType(Data, frozen=True):
    label: str
    clause: str
    weight: Fraction = Fraction(1)  # in the total; 0 keeps the type outside it
    decimals: Literal[0, 2] = 2


class Scale(Data, frozen=True):
    title: str
    clause: str
    forms: tuple[Form, ...]
    pays: tuple[str, ...]  # point types
    host: Literal["club", "district", "region", "federation"]
    route: tuple[Role, ...] = ()  # who forwards a result before the secretariat approves it
    needs: dict[Form, tuple[str, ...]] = {}  # facts that are refused when missing
    uses: tuple[str, ...] = ()  # optional facts that it also reads
    level: str = ""
    sanction: bool = False
    capitation: str = ""  # the key of a fee
    director_class: str = ""  # the lowest class that may direct it
    membership_compulsory: bool = False
    hosts_members_only: bool = False  # only members of the host region may play
    in_instalments: bool = False  # an interim result pays for the matches or nights so far
    ranking_points: bool = False
    barred_grades: tuple[str, ...] = ()
    most_players: Annotated[int | None, a_count("most players in a team", least=4)] = None
    winners_honour: str = ""  # the honour that its winners receive
    shapes: dict[Form, tuple[ShapeKey, ...]] = {}  # how it may be played; a form that is left out has the usual ones

    def shapes_for(self, form: Form) -> list[Shape]:
        return [SHAPES[key] for key in self.shapes.get(form, USUAL_SHAPES[form])]


class Reading(Data, frozen=True):
    """Our interpretation of a rule that is missing, damaged or contradictory. One with `choices` is a setting."""

    text: str
    clause: str = ""
    choices: dict[str, str] = {}  # value -> meaning; the first is the default


class TableSpec(Data, frozen=True):
    """Describes a table that the rulebook cites but does not print, and that the federation uploads."""

    title: str
    clause: str
    columns: tuple[str, ...]
    help: str


class PrintedTable(Data, frozen=True):
    """Figures laid out for the rules page."""

    title: str
    clause: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Book(Data, frozen=True):
    key: str
    title: str
    citation: str  # the short name written before a clause
    point_types: dict[str, PointType]
    scales: dict[str, Scale]
    ranks: tuple[RankRow, ...]  # lowest first
    in_force_from: datetime.date = datetime.date.min
    readings: dict[str, Reading] = {}
    facts: tuple[Fact, ...] = ()  # beyond the standard ones
    tables: dict[str, TableSpec] = {}
    policy: Policy = Policy()
    log_order: str = ""  # explains the log's order to readers, where it is not by total
    conversions: dict[str, Conversion] = {}
    team_formats: dict[str, str] = {}  # those that forms offer, in this book's words; by default all

    def __post_init__(self) -> None:
        named = {kind for scale in self.scales.values() for kind in scale.pays}
        named |= {kind for row in self.ranks for kind in row.minimums}
        if unknown := named - {*self.point_types, "total"}:
            raise ValueError(f"unknown point types: {', '.join(sorted(unknown))}")


class Table(Data, frozen=True):
    """One version of an uploaded table. A row maps each column to its cell, as `Edition.clean_table` gave it."""

    label: str
    rows: tuple[dict[str, str], ...]
