"""The kinds of sheet that can be imported, in the order in which an office would bring them in."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from awards.moving_in.history import History, Openings
from awards.moving_in.members import Members
from awards.moving_in.particulars import Honours, Numbers, Titles
from awards.moving_in.places import Clubs, Regions
from awards.moving_in.plan import Plan
from registry.fees.dues import has_dues
from registry.models.register import Register
from registry.sheets.headings import Layout
from registry.sheets.members import members_layout
from registry.sheets.options import Options
from registry.sheets.particulars import honours_layout, numbers_layout, titles_layout
from registry.sheets.places import clubs_layout, regions_layout
from registry.sheets.points import points_layout
from registry.sheets.reading import Reading

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


ALTERNATIVES = {"first_name", "middle_name", "surname", "year", "total"}  # fields that a template does without


class Kind(NamedTuple):
    title: "StrPromise"
    about: "StrPromise"
    plan: type[Plan]
    layout: Callable[[Reading], Layout]
    not_in_template: tuple[str, ...] = ()

    @property
    def has_points(self) -> bool:
        return issubclass(self.plan, History)

    def layout_for(self, register: Register) -> Layout:
        return self.layout(Reading(b"", register.editions, Options(), register.today()))

    def template(self, register: Register) -> list[str]:
        fields = self.layout_for(register).fields
        left_out = {*ALTERNATIVES, *self.not_in_template, *({"zone", "district"} - set(register.federation.roles))}
        left_out |= set() if has_dues(register) else {"paid_until"}
        return [field.label for name, field in fields.items() if re.sub(":.*", ":", name) not in left_out]


KINDS = {
    "regions": Kind(_("Regions"), _("Their names and codes."), Regions, regions_layout),
    "clubs": Kind(_("Clubs"), _("Names, places and dates of affiliation."), Clubs, clubs_layout),
    "players": Kind(_("Members"), _("IDs, names, contact details and standing."), Members, members_layout),
    "numbers": Kind(_("Old numbers"), _("Earlier and temporary IDs, which go on working."), Numbers, numbers_layout),
    "openings": Kind(
        _("Opening balances"),
        _("What each member held at the end of a day."),
        Openings,
        partial(points_layout, openings=True),
        not_in_template=("type", "points", "event", "kind"),
    ),
    "history": Kind(
        _("Dated history"),
        _("Old awards, as they were recorded."),
        History,
        partial(points_layout, openings=False),
        not_in_template=("type:", "region", "rank"),
    ),
    "titles": Kind(_("Old titles"), _("Each title, with the day it was gained."), Titles, titles_layout),
    "honours": Kind(_("Honours"), _("National wins and representation."), Honours, honours_layout),
}


def kinds_for(register: Register) -> dict[str, Kind]:
    has_honours = any(edition.book.policy.honours for edition in register.editions)
    return {key: kind for key, kind in KINDS.items() if has_honours or kind.plan is not Honours}
