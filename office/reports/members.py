"""Who was on the register at the end of a period, with what points and rank."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from awards.ledger.holdings import NOTHING, holdings, ranking_edition
from office.reports.scope import ReportScope
from office.reports.storage import PlayerRow
from registry.bulk import batches
from registry.exports.tables import Cell, ReportTable
from registry.models.places import Region
from registry.models.players import Player
from registry.players.facts import deaths
from registry.players.standing import registered_on
from rulesets.ranks import Holding


class ReportedMember(NamedTuple):
    pk: int
    number: str
    name: str
    region: str
    club: str | None
    holding: Holding
    rank: str


def keys_of(players: QuerySet[Player]) -> Collection[int]:
    """Return the players' keys as a subquery, which avoids the database's limit on parameters."""
    return cast(Collection[int], players.values("pk"))


def region_names() -> dict[int | None, str]:
    return {None: "", **{region.pk: region.name for region in Region.objects.all()}}


def members_with_holdings(
    scope: ReportScope, players: QuerySet[Player], also: Collection[int] = ()
) -> list[ReportedMember]:
    """Return the members by name, with holding and rank.

    Guests, declined applicants, merged records and later members are listed only if they have points or are in `also`.
    """
    died, regions = deaths(), region_names()
    columns = ("pk", "number", "name", "region_then", "club__name", "merged_into", "registered")
    players = players.annotate(registered=registered_on(scope.ends))
    members = []
    for batch in batches(players.order_by("search_name", "pk").values_list(*columns)):
        held = holdings([pk for pk, *_rest in batch], scope.ends, scope.cut_off)
        for pk, number, name, region, club, merged, registered in batch:
            holding = held.get(pk, NOTHING)
            if (registered and not merged) or pk in also or any(holding.points.values()):
                rank = ranking_edition(scope.register, scope.ends, died.get(pk)).rank(holding)
                members.append(ReportedMember(pk, number, name, regions[region], club, holding, rank.title))
    return members


def point_types_to_show(scope: ReportScope, amounts: Iterable[Mapping[str, int]]) -> list[str]:
    """The point types that count towards the total, and any other that appears."""
    seen = {key for points in amounts for key, hundredths in points.items() if hundredths}
    counted = {key for key, kind in scope.edition.book.point_types.items() if kind.weight}
    return [key for key in scope.register.point_types if key in seen | counted]


def totals_and_ranks(scope: ReportScope, players: QuerySet[Player], title: str, note: str = "") -> ReportTable:
    members, edition = members_with_holdings(scope, players), scope.edition
    types = point_types_to_show(scope, (member.holding.points for member in members))

    def figures(points: Mapping[str, int]) -> list[Cell]:
        return [*(scope.amount(points.get(key, 0), key) for key in types), scope.amount(edition.total(points))]

    who = [scope.word("member_id"), _("Name"), scope.word("region"), _("Club")]
    columns = [*who, *map(scope.label, types), scope.word("total"), scope.word("rank")]
    rows = [PlayerRow(m.pk, [m.number, m.name, m.region, m.club, *figures(m.holding.points), m.rank]) for m in members]
    sums = {key: sum(member.holding.points.get(key, 0) for member in members) for key in types}
    return ReportTable(columns, rows, title, note, [_("Total"), None, None, None, *figures(sums), None])
