"""What has changed since a renewal was asked for, for its payer and its collector to read before it is settled."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from registry.bulk import among
from registry.fees.dues import RENEWAL, year_bought
from registry.models.clubs import CollectedRenewal
from registry.models.fees import Charge
from registry.models.players import Player
from registry.models.register import Register
from registry.players.standing import PaidDays, memberships_on, paid_days


class _Renewal(NamedTuple):
    player: Player
    year: int


def cautions_for(register: Register, paid_on: Mapping[Charge, datetime.date]) -> dict[Charge, list[str]]:
    """Return the cautions for each of these charges, were it paid on that day, in a fixed number of queries."""
    renewals = _renewals_in([charge for charge in paid_on if charge.fee == RENEWAL and charge.is_open])
    ids = {each.player.pk for found in renewals.values() for each in found}
    memberships, paid = memberships_on(register, ids, register.today()), paid_days(ids)
    with_clubs = CollectedRenewal.objects.unsettled().filter(among(ids)).select_related("club")
    collected = {(row.player_id, row.year): row.club for row in with_clubs}
    own = Charge.objects.filter(among(ids), fee=RENEWAL, state=Charge.State.REPORTED)
    reported = set(own.values_list("player", "year"))
    cautions: dict[Charge, list[str]] = {charge: [] for charge in paid_on}
    for charge, found in renewals.items():
        day, so_far = paid_on[charge], dict[int, PaidDays]()
        for player, year in found:
            days = so_far.get(player.pk) or paid[player.pk]
            bought, membership = year_bought(days, year, day), memberships[player.pk]
            so_far[player.pk] = days.with_year(bought)
            if player.erased_at or not membership.is_member:
                text = _("%(player)s is no longer a member, so the dues for %(year)s may have to be handed back.")
            elif year < day.year:
                text = _("%(year)s is over, so the dues of %(player)s will count for %(bought)s.")
            elif bought != year:
                text = _("%(player)s is paid up for %(year)s without this, so it will count for %(bought)s.")
            elif charge.player_id and (player.pk, year) in collected:
                text = _("%(club)s has collected the dues of %(player)s for %(year)s. This would pay them twice.")
            elif not charge.player_id and (player.pk, year) in reported:
                text = _("%(player)s has also reported a payment of their own for %(year)s.")
            else:
                continue
            about = {"player": player, "year": year, "bought": bought, "club": collected.get((player.pk, year))}
            cautions[charge].append(text % about)
    return cautions


def _renewals_in(charges: list[Charge]) -> dict[Charge, list[_Renewal]]:
    renewals = defaultdict(list)
    for charge in charges:
        if charge.player and charge.year:
            renewals[charge].append(_Renewal(charge.player, charge.year))
    by_pk = {charge.pk: charge for charge in charges}
    rows = CollectedRenewal.objects.filter(among(by_pk, "charge_id")).select_related("player")
    for row in rows.order_by("year", "pk"):
        renewals[by_pk[row.charge_id or 0]].append(_Renewal(row.player, row.year))
    return renewals
