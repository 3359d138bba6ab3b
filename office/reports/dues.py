"""Who is in arrears, what was received, and what is still to collect. A region sees its own money alone."""

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from office.reports.lists import members_on
from office.reports.members import region_names
from office.reports.scope import ReportScope, place_filter
from office.reports.storage import PlayerRow
from registry.exports.tables import ReportTable, Row
from registry.models.fees import Charge
from registry.players.standing import MemberState, unpaid_on
from rulesets.amounts import to_decimal


def dues_and_arrears(scope: ReportScope) -> list[ReportTable]:
    return [_arrears(scope), _received(scope), _uncollected(scope)]


def _arrears(scope: ReportScope) -> ReportTable:
    day, regions = min(scope.ends, scope.register.today()), region_names()
    fields = ("pk", "number", "name", "region_then", "club__name", "paid_until", "member_state")
    owing = members_on(scope).filter(unpaid_on(day)).values_list(*fields)
    rows = [
        PlayerRow(pk, [number, name, regions[region], club, until, str(MemberState(state).label)])
        for pk, number, name, region, club, until, state in owing
    ]
    columns = [scope.word("member_id"), _("Name"), scope.word("region"), _("Club"), _("Paid until"), _("Standing")]
    return ReportTable(columns, rows, _("Members in arrears"))


def _received(scope: ReportScope) -> ReportTable:
    paid = Charge.objects.filter(place_filter(scope.place), state=Charge.State.PAID, paid_on__range=scope.period)
    by_fee = paid.values_list("region__name", "fee").order_by("region__name", "fee")
    sums = by_fee.annotate(Count("pk"), Sum("hundredths"))
    labels = {key: fee.label for edition in scope.register.editions for key, fee in edition.book.policy.fees.items()}
    rows: list[Row] = [
        [payee or scope.register.name, labels.get(fee, fee), count, to_decimal(amount)]
        for payee, fee, count, amount in sums
    ]
    payments = sum(count for _payee, _fee, count, _hundredths in sums)
    received = sum(hundredths for _payee, _fee, _count, hundredths in sums)
    total = [_("Total"), None, payments, to_decimal(received)]
    return ReportTable(
        [_("Received by"), _("Fee"), _("Payments"), _amount(scope)], rows, _("Fees received"), total=total
    )


def _uncollected(scope: ReportScope) -> ReportTable:
    raised = Charge.objects.filter(place_filter(scope.place), raised_at__date__lte=scope.ends)
    unpaid = raised.filter(Q(state__in=Charge.OPEN) | Q(state=Charge.State.PAID, paid_on__gt=scope.ends))
    charges, rows = unpaid.select_related("player", "user", "region"), []
    for charge in charges:
        player, payee = charge.player, str(charge.region or scope.register)
        who = [player.number, player.name] if player else [None, charge.payer_name]
        about = charge.player_id or (charge.user.player_id if charge.user else None)
        rows.append(PlayerRow(about, [*who, charge.label, payee, to_decimal(charge.hundredths)]))
    columns = [scope.word("member_id"), _("Name"), _("Fee"), _("Owed to"), _amount(scope)]
    total = [_("Total"), None, None, None, to_decimal(sum(charge.hundredths for charge in charges))]
    return ReportTable(columns, rows, _("Fees still to collect"), total=total)


def _amount(scope: ReportScope) -> str:
    return _("Amount (%s)") % scope.register.federation.currency.strip()
