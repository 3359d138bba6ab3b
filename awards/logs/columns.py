"""The figures that a log shows, on a page and in a download."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from awards.logs.filters import TOTAL
from awards.logs.listing import LogListing, LogRow
from registry.exports.tables import Cell, ReportTable
from rulesets.amounts import to_decimal


class LogColumn(NamedTuple):
    key: str  # in `LogRow.points`
    label: str


def columns_of(listing: LogListing) -> list[LogColumn]:
    """The figure that orders the log comes last."""
    if listing.close:
        return [LogColumn(listing.log.kind, listing.close.terms.figure)]
    types = listing.edition.book.point_types
    shown = [key for key in listing.register.point_types if key in types or key == listing.log.kind]
    columns = [LogColumn(key, listing.register.point_types[key].label) for key in shown]
    columns.append(LogColumn(TOTAL, listing.register.federation.words.total))
    return sorted(columns, key=lambda column: column.key == listing.log.kind)


def ordering_columns(listing: LogListing) -> list[LogColumn]:
    """The figures that put the log in order: every type of points, where the rulebook does not order by the total."""
    log, columns = listing.log, columns_of(listing)
    by_rulebook = listing.edition.book.log_order and log.kind == TOTAL and not log.since
    return columns[:-1] if by_rulebook else columns[-1:]


def rank_heading(listing: LogListing) -> str:
    return (listing.close and listing.close.terms.grade) or capfirst(listing.register.federation.words.rank)


def as_table(listing: LogListing) -> ReportTable:
    words, columns = listing.register.federation.words, columns_of(listing)
    headings = [_("Position"), capfirst(words.member_id), _("Name"), capfirst(words.region), _("Club")]

    def cells(row: LogRow) -> list[Cell]:
        player, amounts = row.player, (to_decimal(row.points.get(column.key, 0)) for column in columns)
        return [
            row.position,
            player.number,
            player.name,
            str(row.region or ""),
            str(player.club or ""),
            row.rank,
            *amounts,
        ]

    headings += [rank_heading(listing), *(column.label for column in columns)]
    unprinted = [] if listing.register.has_regions else [capfirst(words.region)]
    return ReportTable(headings, map(cells, listing), unprinted=unprinted)
