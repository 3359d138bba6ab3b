"""The kinds of sheet that can be imported, in the order in which an office would bring them in."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from office.imports.history import HistoryImport, OpeningsImport
from office.imports.member_facts import HonourImport, NumberSheetImport, TitleImport
from office.imports.members import MemberImport
from office.imports.places import ClubImport, RegionImport
from office.imports.plan import ImportPlan
from office.sheets.context import SheetContext
from office.sheets.headings import Layout
from office.sheets.member_facts import honours_layout, numbers_layout, titles_layout
from office.sheets.members import members_layout
from office.sheets.options import Options
from office.sheets.places import clubs_layout, regions_layout
from office.sheets.points import points_layout
from registry.fees.dues import has_dues
from registry.models.register import Register
from registry.wording import worded_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise, StrPromise


# Alternative fields, which the downloadable templates leave out.
ALTERNATIVES = {
    "first_name",
    "middle_name",
    "surname",
    "address_2",
    "address_3",
    "year",
    "total",
    "tournament_code",
    "event_code",
}


def lacking_columns(register: Register) -> set[str]:
    """The columns that are read if a sheet has them, but that this federation is not offered."""
    used = {"region": register.has_regions, "paid_until": has_dues(register)}
    return register.lacking_fields | {name for name, wanted in used.items() if not wanted}


class ImportKind(NamedTuple):
    title: "StrOrPromise"
    about: "StrPromise"
    plan: type[ImportPlan]
    layout: Callable[[SheetContext], Layout]
    not_in_template: tuple[str, ...] = ()

    @property
    def has_points(self) -> bool:
        return issubclass(self.plan, HistoryImport)

    def layout_for(self, register: Register) -> Layout:
        return self.layout(SheetContext(b"", register.editions, Options(), register.today()))

    def template(self, register: Register) -> list[str]:
        fields = self.layout_for(register).fields
        left_out = {*ALTERNATIVES, *self.not_in_template, *lacking_columns(register)}
        return [field.label for name, field in fields.items() if re.sub(":.*", ":", name) not in left_out]


KINDS = {
    "regions": ImportKind(
        capfirst(worded_lazy("%(regions)s")), _("Their names and codes."), RegionImport, regions_layout
    ),
    "clubs": ImportKind(_("Clubs"), _("Names, places and dates of affiliation."), ClubImport, clubs_layout),
    "players": ImportKind(
        _("Members"), _("IDs, names, contact details and standing."), MemberImport, members_layout, ("town",)
    ),
    "numbers": ImportKind(
        _("Old numbers"), _("Earlier and temporary IDs, which go on working."), NumberSheetImport, numbers_layout
    ),
    "openings": ImportKind(
        _("Opening balances"),
        _("What each member held at the end of a day."),
        OpeningsImport,
        partial(points_layout, openings=True),
        not_in_template=("type", "points", "event", "kind"),
    ),
    "history": ImportKind(
        _("Dated history"),
        _("Old awards, as they were recorded."),
        HistoryImport,
        partial(points_layout, openings=False),
        not_in_template=("type:", "region", "rank"),
    ),
    "titles": ImportKind(_("Old titles"), _("Each title, with the day it was gained."), TitleImport, titles_layout),
    "honours": ImportKind(_("Honours"), _("National wins and representation."), HonourImport, honours_layout),
}


def kinds_for(register: Register) -> dict[str, ImportKind]:
    return {key: kind for key, kind in KINDS.items() if register.has.honours or kind.plan is not HonourImport}
