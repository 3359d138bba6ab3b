"""Renewing: by the member, by an officer for many members at once, or by stating a paid-up period."""

import datetime
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager

from django.db import transaction
from django.utils.translation import gettext as _

from registry import access, audit
from registry.fees import payments
from registry.fees.charges import may_collect, raise_charge
from registry.fees.dues import DAY, RENEWAL, DuesStanding, has_paid_for, standing_of
from registry.locking import lock_players, locked_row
from registry.models.facts import Dues
from registry.models.fees import Charge
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.facts import recheck_holds
from registry.players.roster import require_live, require_not_own
from registry.wording import worded
from rulesets.refusal import Finding, Refusal

RENEWAL_SEASON = 60 * DAY
OWES_THIS_YEAR = "owes-this-year"


def renewal_charge(actor: User, player: Player, year: int) -> Charge:
    """Return the member's open renewal charge, set to this year, or raise one if there is none."""
    access.require(access.is_self(actor, player) or access.may_manage(actor, player))
    with locked_row(player) as register:
        if year not in _standing_to_renew(register, player).payable_years:
            raise Refusal(_("%(player)s has no dues to pay for %(year)s.") % {"player": player, "year": year})
        if row := player.collected_renewals.unsettled().filter(year=year).first():
            message = _("%(club)s has collected the dues of %(player)s for %(year)s, and will send them on.")
            raise Refusal(message % {"club": row.club, "player": player, "year": year})
        if charge := player.charges.filter(fee=RENEWAL, state__in=Charge.OPEN).select_for_update(no_key=True).first():
            if charge.state == Charge.State.REPORTED and charge.year not in (None, year):
                message = _(
                    "%(player)s has reported a payment for %(year)s, which must first be confirmed or sent back."
                )
                raise Refusal(message % {"player": player, "year": charge.year})
            charge.year = year
            charge.save()
        elif not (charge := raise_charge(register, RENEWAL, player=player, year=year)):
            raise Refusal(worded(_("The %(office)s has not yet set the amount of the dues.")))
        return charge


def record_renewals(
    actor: User,
    players: Iterable[Player],
    year: int,
    paid_on: datetime.date,
    reference: str = "",
    years_if_owing: Collection[int] = (),
) -> list[Charge]:
    """Record a paid renewal for each member, all or none. Members who have already paid for that year are skipped.

    Next year's dues do not cover the rest of this one. If some members still owe this year, the officer must say what
    they have paid for, in `years_if_owing`.
    """
    players, receipted = list(players), []
    with transaction.atomic():
        lock_players(player.pk for player in players)
        register, standings = Register.current(), {}
        for player in players:
            access.require(access.may_manage(actor, player), _("%s is not one of your members.") % player.number)
            standings[player] = _standing_to_renew(register, player)
        owing = [player for player in players if year in standings[player].payable_years]
        behind = [player for player in owing if standings[player].leaves_gap(year)]
        if behind and not years_if_owing:
            message = _(
                "Nothing was recorded. %(names)s: not paid to the end of %(this)s, and the dues for %(next)s do not "
                "cover that. Say which year has been paid for."
            )
            said = {"names": ", ".join(map(str, behind)), "this": year - 1, "next": year}
            raise Refusal(Finding(OWES_THIS_YEAR, message % said))
        for player in players:
            for each in sorted(years_if_owing) if player in behind else [year]:
                if player in owing or not has_paid_for(player, each, register.today()):
                    receipted.append(_record_renewal(actor, player, each, paid_on, reference))
    return receipted


def _record_renewal(actor: User, player: Player, year: int, paid_on: datetime.date, reference: str) -> Charge:
    charge = renewal_charge(actor, player, year)
    if not may_collect(actor, charge):
        message = _(
            "Nothing was recorded. The renewal of %(player)s is with %(payee)s, which must confirm it or send it back."
        )
        raise Refusal(message % {"player": player, "payee": charge.region or Register.current().name})
    # A member who has reported the payment has already said when it was made.
    payments.confirm(actor, charge, "" if charge.reference else reference, charge.paid_on or paid_on)
    return charge


def _standing_to_renew(register: Register, player: Player) -> DuesStanding:
    standing = standing_of(register, player)
    if not (player.is_live and standing.is_member):
        raise Refusal(_("%s is not a member who can renew.") % player)
    return standing


def state_period(actor: User, player: Player, starts: datetime.date | None, ends: datetime.date, reason: str) -> Dues:
    """Record dues paid outside the portal, or an honorary membership. With no first day it covers all earlier days."""
    with _changing_dues(actor, player):
        require_live(player)
        _require_in_order(starts, ends)
        if player.dues.filter(starts=starts, ends=ends).exists():
            raise Refusal(_("That period is on record already."))
        period = Dues.objects.create(player=player, starts=starts, ends=ends, reason=audit.require_reason(reason))
        audit.record(actor, "Recorded a paid-up period", period, reason, _dates_changed(Dues(), starts, ends))
        _recheck_from(actor, player, starts)
    return period


def correct_period(actor: User, period: Dues, starts: datetime.date | None, ends: datetime.date, reason: str) -> None:
    """Correct a period whose dates were entered wrongly. A later renewal is a new period, not a correction."""
    with _changing_dues(actor, period.player):
        period = _stored_unless_bought(period)
        _require_in_order(starts, ends)
        reason = audit.require_reason(reason)
        if not (changes := _dates_changed(period, starts, ends)):
            return
        audit.record(actor, "Corrected a paid-up period", period, reason, changes)
        moved = [period.ends, ends] + ([period.starts, starts] if starts != period.starts else [])
        period.starts, period.ends, period.reason = starts, ends, reason
        period.save()
        _recheck_from(actor, period.player, min(day or datetime.date.min for day in moved))


def strike_period(actor: User, period: Dues, reason: str) -> None:
    with _changing_dues(actor, period.player):
        period = _stored_unless_bought(period)
        audit.record(actor, f"Struck out the dues until {period.ends}", period, audit.require_reason(reason))
        period.delete()
        _recheck_from(actor, period.player, period.starts)


def _changing_dues(actor: User, player: Player) -> AbstractContextManager[Register]:
    """Lock the player for a change of dues. Only the secretariat may, since it can release held points."""
    access.require_secretariat(actor)
    require_not_own(actor, player)
    return locked_row(player)


def _stored_unless_bought(period: Dues) -> Dues:
    stored = Dues.objects.filter(pk=period.pk).first()
    if stored is None:
        raise Refusal(_("That period has been struck out."))
    if stored.was_bought:
        raise Refusal(_("This period was bought by a payment. Cancel that payment instead."))
    return stored


def _require_in_order(starts: datetime.date | None, ends: datetime.date) -> None:
    if starts and ends < starts:
        raise Refusal(_("The period ends before it starts."))


def _dates_changed(period: Dues, starts: datetime.date | None, ends: datetime.date) -> dict[str, tuple[object, object]]:
    dates = {"From": (period.starts, starts), "Paid until": (period.ends, ends)}
    return {label: (old, new) for label, (old, new) in dates.items() if old != new}


def _recheck_from(actor: User, player: Player, day: datetime.date | None) -> None:
    recheck_holds(actor, player, day or datetime.date.min, _("The record of dues was corrected."))
