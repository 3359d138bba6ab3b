"""Which field each column of a sheet holds, from its heading or from an officer's mapping."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from registry.parsing.words import fold
from rulesets.federation import Federation

NUMBERED = re.compile(r"Column \d+")  # stands for the heading in a sheet that has none
REMARK = re.compile(r"[(（\[].*")


class SheetField(NamedTuple):
    label: str
    wordings: str = ""  # separated by commas; where a sheet has two of them, the earlier wins


class Layout(NamedTuple):
    """One kind of sheet. A table is of that kind when it has a field from each group of `needs`."""

    fields: Mapping[str, SheetField]
    needs: Sequence[Sequence[str]]  # the first group identifies a row

    def lacking(self, columns: Mapping[str, int]) -> list[str]:
        return [self.fields[group[0]].label for group in self.needs if columns.keys().isdisjoint(group)]


class Columns(NamedTuple):
    headings: Sequence[str]
    places: dict[str, int]  # field -> index
    doubled: list[str]  # headings that appear on two columns

    def unread(self) -> list[str]:
        return [heading for index, heading in enumerate(self.headings) if heading and index not in self.places.values()]


class Headings:
    def __init__(self, layout: Layout, mapping: Mapping[str, str]) -> None:
        self.meanings: dict[str, tuple[int, str]] = {}  # folded heading -> its wording's priority, and the field
        for name, field in layout.fields.items():
            for choice, wording in enumerate([field.label, *field.wordings.split(",")]):
                self.meanings.setdefault(fold(wording), (choice, name))
        self.meanings |= {fold(heading): (-1, name) for heading, name in mapping.items()}
        self.meanings.pop("", None)

    def meaning(self, heading: str) -> tuple[int, str]:
        """Return a heading's priority (lowest wins) and field.

        A remark in brackets, as in `Points (Red)`, is ignored unless it is known.
        """
        whole, bare = fold(heading), fold(REMARK.sub("", heading))
        choice, name = self.meanings.get(bare, (0, ""))
        return self.meanings.get(whole) or self.meanings.get(whole[len(bare) :]) or (choice + 100, name)

    def columns(self, headings: Sequence[str]) -> Columns:
        places: dict[str, int] = {}
        doubled = []
        for (choice, name), index in sorted((self.meaning(heading), index) for index, heading in enumerate(headings)):
            if name in places and self.meaning(headings[places[name]])[0] == choice:
                doubled.append(headings[index])
            elif name:
                places.setdefault(name, index)
        return Columns(headings, places, doubled)


def id_field(federation: Federation) -> SheetField:
    owners = (federation.short_name, "player", "member", "membership", "mem", "registration", "reg", "regn", "mp")
    owned = [f"{owner} {word}" for word in ("id", "number", "no", "num", "code") for owner in owners]
    return SheetField("ID", ",".join([federation.words.member_id, *owned, "id number, id no, number, 會員編號, 編號"]))


def rank_field(federation: Federation) -> SheetField:
    return SheetField(federation.words.rank.capitalize(), RANK_WORDINGS)


def region_field(federation: Federation) -> SheetField:
    words = (federation.words.region, "region", "state", "union", "province")
    wordings = ",".join(f"{word}, {word} name, {word} code, {word} association, {word} assn" for word in words)
    return SheetField(federation.words.region.capitalize(), wordings)


NAME = SheetField(
    "Name",
    "full name, player name, player's name, member name, member's name, name of player, name of member, player, "
    "member, 姓名, नाम",
)
DATE = SheetField(
    "Date", "event date, date of event, award date, date awarded, date played, played, dated, on, dt, 日期"
)
OLD_ID = SheetField(
    "Old ID", "old ids, old member id, old number, old no, previous id, former id, temporary number, temp no, temp id"
)
RANK_WORDINGS = "rank, title, rank name, current rank, master rank, mp rank"
