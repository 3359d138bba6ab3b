"""The kinds of sheet that can be imported, in the order in which an office would bring them in."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from awards.moving_in.history import History, Openings
from awards.moving_in.members import Members
from awards.moving_in.particulars import Honours, Numbers, Titles
from awards.moving_in.places import Clubs, Regions
from awards.moving_in.plan import Plan
from registry.sheets.headings import Layout
from registry.sheets.members import members_layout
from registry.sheets.particulars import honours_layout, numbers_layout, titles_layout
from registry.sheets.places import clubs_layout, regions_layout
from registry.sheets.points import points_layout
from registry.sheets.reading import Reading

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Kind(NamedTuple):
    title: "StrPromise"
    about: "StrPromise"
    plan: type[Plan]
    layout: Callable[[Reading], Layout]

    @property
    def has_points(self) -> bool:
        return issubclass(self.plan, History)


KINDS = {
    "regions": Kind(_("Regions"), _("Names, codes and zones."), Regions, regions_layout),
    "clubs": Kind(_("Clubs"), _("Names, places and dates of affiliation."), Clubs, clubs_layout),
    "players": Kind(_("Members"), _("IDs, names, contact details, paid-up dates and marks."), Members, members_layout),
    "numbers": Kind(
        _("Old numbers"), _("Earlier and temporary IDs, so that they still work."), Numbers, numbers_layout
    ),
    "openings": Kind(
        _("Opening balances"), _("What each member held on a day."), Openings, partial(points_layout, openings=True)
    ),
    "history": Kind(
        _("Dated history"), _("Old awards, as they were recorded."), History, partial(points_layout, openings=False)
    ),
    "titles": Kind(_("Old titles"), _("Each title, with the day it was gained."), Titles, titles_layout),
    "honours": Kind(_("Honours"), _("National wins and representation."), Honours, honours_layout),
}
