"""Renewals that a club collects, and sends on as one payment. `payments` settles that like any other charge."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from registry import audit
from registry.fees.charges import cancel_if_unpaid, raise_charge
from registry.fees.dues import RENEWAL, has_dues, standing_of
from registry.fees.payments import lock_charges
from registry.locking import lock_players
from registry.models.clubs import CollectedRenewal
from registry.models.fees import Charge
from registry.models.places import Club, Region
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.clubs import require_may_run
from registry.players.roster import members
from registry.wording import worded
from rulesets.refusal import Finding, Refusal


def payments_of(club: Club) -> QuerySet[Charge]:
    return Charge.objects.filter(pk__in=club.collected_renewals.values("charge")).select_related("region")


@transaction.atomic
def collect(actor: User, club: Club, paid: Iterable[tuple[Player, int]]) -> int:
    """Note that these home members have handed the club their dues for these years, all or none."""
    require_may_run(actor, club)
    register, paid = Register.current(), sorted(set(paid), key=lambda each: (each[1], each[0].pk))
    if not (has_dues(register) and (amount := register.fee_amount(RENEWAL))):
        raise Refusal(worded(_("The %(office)s has not yet set the amount of the dues.")))
    if not paid:
        raise Refusal(_("Tick the members who have paid."))
    lock_players(player.pk for player, _year in paid)
    for player, year in paid:
        if not club.players.filter(pk=player.pk).exists():
            raise Refusal(_("%s renews through their home club.") % player.number)
        years = list(player.collected_renewals.unsettled().values_list("year", flat=True))
        if year in years:
            raise Refusal(_("The dues of %(player)s for %(year)s have been collected.") % _about(player, year))
        if obstacle := _obstacle(register, player, year, years):
            raise Refusal(obstacle)
        row = club.collected_renewals.create(player=player, year=year, hundredths=amount, collected_on=register.today())
        audit.record(actor, f"{club} collected the dues for {year}", row)
    return len(paid)


@transaction.atomic
def take_off(actor: User, row: CollectedRenewal) -> None:
    """Take a renewal off the club's list, because it was ticked in error or the money was handed back."""
    require_may_run(actor, row.club)
    lock_players([row.player_id])
    if not CollectedRenewal.objects.unsent().filter(pk=row.pk).exists():
        raise Refusal(_("That renewal is no longer waiting to be sent on."))
    audit.record(actor, f"{row.club} took the dues for {row.year} off its list", row)
    row.delete()


@transaction.atomic
def send_on(actor: User, club: Club) -> list[Charge]:
    """Raise one charge for all that the club holds. It takes several only if the members owe different regions."""
    require_may_run(actor, club)
    register, unsent = Register.current(), club.collected_renewals.unsent()
    lock_players(locked := list(unsent.values_list("player", flat=True)))
    if not (rows := list(unsent.filter(player__in=locked).select_related("player__region"))):
        raise Refusal(_("There is nothing to send on."))
    years = defaultdict(list)
    for player, year in CollectedRenewal.objects.unsettled().filter(player__in=locked).values_list("player", "year"):
        years[player].append(year)
    if obstacles := [text for row in rows if (text := _obstacle(register, row.player, row.year, years[row.player_id]))]:
        advice = _("Nothing was sent on. Take these off the list first.")
        raise Refusal([Finding("cannot-renew", text) for text in (*dict.fromkeys(obstacles), advice)])
    to_regions = has_dues(register) and register.edition.book.policy.fees[RENEWAL].owed_to == "region"
    by_payee: defaultdict[Region | None, list[CollectedRenewal]] = defaultdict(list)
    for row in rows:
        by_payee[row.player.region if to_regions else None].append(row)
    return [_raise_payment(actor, register, club, payee, owed) for payee, owed in by_payee.items()]


@transaction.atomic
def withdraw(actor: User, club: Club, charge: Charge) -> None:
    """Cancel a payment that the club has not made yet. Its renewals go back on the club's list."""
    require_may_run(actor, club)
    lock_charges([charge])
    if not payments_of(club).filter(pk=charge.pk, state=Charge.State.DUE).exists():
        raise Refusal(_("Only a payment that has not been made can be withdrawn."))
    cancel_if_unpaid(charge)
    audit.record(actor, "Withdrew a payment of renewals", club)


def _raise_payment(
    actor: User, register: Register, club: Club, payee: Region | None, rows: list[CollectedRenewal]
) -> Charge:
    count, total = len({row.player_id for row in rows}), sum(row.hundredths for row in rows)
    about = ngettext("%s member", "%s members", count) % count
    if not (charge := raise_charge(register, RENEWAL, payer=club.name, region=payee, amount=total, about=about)):
        raise Refusal(_("The rulebook now in force has no dues."))
    CollectedRenewal.objects.filter(pk__in=[row.pk for row in rows]).update(charge=charge)
    audit.record(actor, f"Sent on the renewals of {about}", club)
    return charge


def _obstacle(register: Register, player: Player, year: int, collected_years: Sequence[int]) -> str:
    """Say why the club cannot pay this year's dues for the player, if it cannot."""
    standing = standing_of(register, player)
    if not members(register).filter(pk=player.pk).exists():
        message = _("%(player)s is not a member who can renew.")
    elif year < register.today().year:
        message = _("%(year)s is over, so %(player)s can no longer pay for it. Tick a later year, or hand it back.")
    elif collected_years.count(year) > 1:  # as when two records are merged
        message = _("The dues of %(player)s for %(year)s were collected twice.")
    elif year not in standing.payable_years:
        message = _("%(player)s has no dues to pay for %(year)s.")
    elif player.charges.filter(fee=RENEWAL, year=year, state=Charge.State.REPORTED).exists():
        message = _("%(player)s has reported a payment of their own for %(year)s.")
    elif standing.leaves_gap(year) and year - 1 not in collected_years:
        message = _("%(player)s still owes the year before %(year)s, and would stay lapsed. Collect that year too.")
    else:
        return ""
    return message % _about(player, year)


def _about(player: Player, year: int) -> dict[str, object]:
    return {"player": player, "year": year}
