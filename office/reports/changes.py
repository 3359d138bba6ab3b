"""What happened to a place's members in a period: promotions, new members and transfers."""

from django.utils.translation import gettext as _

from awards.models.standings import RankChange
from office.reports.members import keys_of, region_names
from office.reports.scope import ReportScope, place_filter
from office.reports.storage import PlayerRow
from registry.exports.tables import ReportTable
from registry.models.facts import Transfer
from registry.players.standing import registered_on


def promotions(scope: ReportScope) -> ReportTable:
    players, regions = scope.players_on(scope.ends), region_names()
    known = RankChange.objects.filter(recorded_at__lte=scope.moment).exclude(voided_at__lte=scope.moment)
    found = known.filter(kind=RankChange.Kind.PROMOTION, date__range=scope.period, player__in=keys_of(players))
    homes = dict(players.filter(pk__in=found.values("player")).values_list("pk", "region_then"))
    fields = ("player", "player__number", "player__name", "player__club__name", "title", "date")
    rows = [
        PlayerRow(pk, [number, name, regions[homes[pk]], *rest])
        for pk, number, name, *rest in found.values_list(*fields)
    ]
    who = [scope.word("member_id"), _("Name")]
    columns = [*who, scope.word("region"), _("Club"), scope.word("rank"), _("Attained on")]
    if not scope.register.has_regions:
        del columns[len(who)]
        for row in rows:
            del row[len(who)]
    return ReportTable(columns, rows, _("Promotions"))


def new_members(scope: ReportScope) -> ReportTable:
    found = scope.players_on(scope.ends).filter(registered_on(scope.ends), joined__range=scope.period, merged_into=None)
    fields = ("pk", "number", "name", "club__name", "joined")
    rows = [PlayerRow(pk, cells) for pk, *cells in found.order_by("joined", "pk").values_list(*fields)]
    return ReportTable([scope.word("member_id"), _("Name"), _("Club"), _("Joined")], rows, _("New members"))


def transfers(scope: ReportScope) -> ReportTable:
    found = Transfer.objects.filter(place_filter(scope.place, "origin") | place_filter(scope.place, "destination"))
    fields = ("player", "player__number", "player__name", "origin__name", "destination__name", "date")
    rows = [PlayerRow(pk, cells) for pk, *cells in found.filter(date__range=scope.period).values_list(*fields)]
    return ReportTable([scope.word("member_id"), _("Name"), _("From"), _("To"), _("Date")], rows, _("Transfers"))
