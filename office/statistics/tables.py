"""The statistics as tables, for the page and its download, with the definition of each figure."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from office.reports.scope import place_key
from office.statistics.ages import FEWEST, AgeBand
from office.statistics.counting import Statistics, YearCounts
from registry.exports.tables import Cell, ReportTable
from registry.fees.dues import has_dues
from registry.models.places import Club, Region
from registry.models.register import Register
from rulesets.amounts import nearest


class Statistic(NamedTuple):
    title: Promise
    value: Callable[[YearCounts], Decimal | None]
    definition: Promise


def tables_of(seats: int) -> Decimal:
    return Decimal(seats) / 4


def percentage(part: int, whole: int) -> Decimal | None:
    return Decimal(nearest(Fraction(part, whole), 1000)).scaleb(-1) if whole else None


FIGURES = {
    "active": Statistic(
        gettext_lazy("Active players"),
        lambda counts: Decimal(counts.active),
        gettext_lazy(
            "People on the register who played in at least one event, whether or not they won points. Each counts "
            "once in every place where they played, so places do not add up. Guests and unknown names are left out."
        ),
    ),
    "events": Statistic(
        gettext_lazy("Events"),
        lambda counts: Decimal(counts.events),
        gettext_lazy(
            "Posted results, by their date and their host. A corrected event counts once. Void events, results "
            "that await approval, and imported points with no result are left out."
        ),
    ),
    "tables": Statistic(
        gettext_lazy("Tables"),
        lambda counts: tables_of(counts.seats),
        gettext_lazy("One for each team, two pairs or four individuals. An event of several sessions counts once."),
    ),
    "members": Statistic(
        gettext_lazy("Members"),
        lambda counts: Decimal(counts.members),
        gettext_lazy(
            "On the last day of the year, or today. Hidden and suspended members count, and merged records count "
            "as one. A club's are those whose home club it is now, since earlier clubs are not recorded."
        ),
    ),
    "joiners": Statistic(
        gettext_lazy("Joiners"),
        lambda counts: Decimal(counts.joiners),
        gettext_lazy("Those whose date of joining is in the year. A member with no such date is never a joiner."),
    ),
    "returned": Statistic(
        gettext_lazy("Came back"),
        lambda counts: Decimal(counts.returned),
        gettext_lazy("Those who had left before the year began, and were members again at its end."),
    ),
    "leavers": Statistic(
        gettext_lazy("Leavers"),
        lambda counts: Decimal(counts.leavers),
        gettext_lazy("Members and joiners who by the year's end had died, been expelled or had their details erased."),
    ),
    "retention": Statistic(
        gettext_lazy("Retention %"),
        lambda counts: percentage(counts.stayed, counts.members_before),
        gettext_lazy("Of the members as the year began, the share who were still members, anywhere, at its end."),
    ),
    "played_again": Statistic(
        gettext_lazy("Played again %"),
        lambda counts: percentage(counts.played_again, counts.active_before),
        gettext_lazy("Of the year before's active players, the share who played in the same place this year."),
    ),
}


def definitions(register: Register) -> list[tuple[str, str]]:
    more = {}
    if has_dues(register):
        more["members"] = _("Lapsed members are left out.")
        more["leavers"] = _("Those who had lapsed count too. In the present year, some of them will still renew.")
    ages = _(
        "Members as the year began whose date of birth is known, by their age at its end. Bands are joined, or a "
        "place or a year is left out, if a band would hold fewer than %s people or everybody, or if so few could "
        "be found by subtracting one table from another."
    )
    figures = [(str(each.title), f"{each.definition} {more.get(key, '')}".strip()) for key, each in FIGURES.items()]
    return [*figures, (_("Age bands"), ages % FEWEST)]


def band_title(band: AgeBand) -> str:
    if band.oldest is None:
        return f"{band.youngest}+"
    if band.youngest is None:
        return _("Under %s") % (band.oldest + 1)
    return f"{band.youngest}–{band.oldest}"


def year_title(statistics: Statistics, year: int) -> str:
    return _("%s so far") % year if year == statistics.day.year else str(year)


def cells(counts: YearCounts) -> list[Cell]:
    return [each.value(counts) for each in FIGURES.values()]


def by_year(statistics: Statistics, place: str) -> ReportTable:
    rows = [[year_title(statistics, year), *cells(statistics.of(place, year))] for year in reversed(statistics.years)]
    return ReportTable([_("Year"), *_titles()], rows, _("By year"))


def by_place(statistics: Statistics, year: int, places: Iterable[Region | Club], kind: str) -> ReportTable:
    rows = [[place.name, *cells(statistics.of(place_key(place), year))] for place in places]
    return ReportTable([kind, *_titles()], rows, f"{kind}, {year_title(statistics, year)}")


def age_bands(statistics: Statistics, wanted: Iterable[tuple[str, str, int]]) -> ReportTable:
    """`wanted` gives each place's name and key, and a year."""
    rows: list[list[Cell]] = [
        [name, year, band_title(band), band.count]
        for name, key, year in wanted
        for band in statistics.of(key, year).ages
    ]
    return ReportTable([_("Place"), _("Year"), _("Age"), _("Members")], rows, _("Age bands"))


def _titles() -> list[str]:
    return [str(each.title) for each in FIGURES.values()]
