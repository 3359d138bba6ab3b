"""Raising a charge, and who may see it or collect it."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

import segno
from django.db.models import Q, QuerySet

from registry import access
from registry.access import Visitor
from registry.fees.dues import REGISTRATION, RENEWAL
from registry.models.fees import Charge
from registry.models.places import Region
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.amounts import plain

COLLECTORS = access.MANAGERS


def raise_charge(
    register: Register,
    fee: str,
    *,
    player: Player | None = None,
    user: User | None = None,
    payer: str = "",
    region: Region | None = None,
    quantity: int = 1,
    amount: int | None = None,
    about: str = "",
    year: int | None = None,
) -> Charge | None:
    """Create a charge, or return None if the fee has no amount. The caller checks permission.

    The payer is a player, an account or a name. A fee that the book gives to a region goes to `region`, or the
    player's. `about` follows the fee's label on the receipt, and holds no personal details. `amount`, in hundredths,
    replaces the register's.
    """
    terms = register.edition.book.policy.fees.get(fee)
    each = register.fee_amount(fee) if amount is None else amount
    if terms is None or not (hundredths := (each or 0) * quantity):
        return None
    home = region or (player.region if player else None)
    return Charge.objects.create(
        fee=fee,
        label=(f"{terms.label}: {about}" if about else terms.label)[:300],
        hundredths=hundredths,
        year=year,
        region=home if terms.owed_to == "region" else None,
        player=player,
        user=user,
        payer=payer[:200],
    )


def is_settled(charge: Charge | None) -> bool:
    """Whether the charge is paid or waived. None, where nothing was owed, counts as settled."""
    return charge is None or charge.is_settled


def cancel_if_unpaid(charge: Charge | None) -> None:
    """Cancel an unpaid charge whose purpose was withdrawn. One with a payment reported is left for an officer."""
    if charge and Charge.objects.filter(pk=charge.pk, state=Charge.State.DUE).update(state=Charge.State.CANCELLED):
        charge.state = Charge.State.CANCELLED


def may_collect(user: Visitor, charge: Charge) -> bool:
    return access.holds_office_over(user, COLLECTORS, charge.region)


def is_own_renewal(user: Visitor, charge: Charge) -> bool:
    """Whether an officer must leave this to a colleague, since the day of payment decides which awards are held."""
    own = charge.fee in (REGISTRATION, RENEWAL) and charge.player is not None and access.is_self(user, charge.player)
    if charge.fee == RENEWAL and not charge.player_id and user.is_authenticated and user.player_id:
        own = charge.collected.filter(player=user.player_id).exists()
    return own and not Register.current().self_approval


def collected_by(user: Visitor) -> QuerySet[Charge]:
    return Charge.objects.filter(access.scope(user, COLLECTORS)).select_related("player", "user", "region")


def owed_by(user: User) -> QuerySet[Charge]:
    own = Q(user=user) | Q(player=user.player) if user.player else Q(user=user)
    return Charge.objects.filter(own, state__in=Charge.OPEN)


@dataclass(frozen=True)
class Instructions:
    payee: str
    bank_details: str
    note: str  # for the payer to quote, so that the payment can be found on a statement
    address: str
    link: str  # opens a payment app

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.link, error="m").svg_data_uri(scale=5, light="white")


def instructions_for(register: Register, charge: Charge) -> Instructions:
    payee, note = charge.region or register, f"{register.federation.short_name} fee {charge.pk}"
    address = payee.payment_address if register.federation.payment_code == "upi" else ""
    terms = {"pa": address, "pn": payee.name, "am": plain(charge.hundredths), "cu": "INR", "tn": note}
    link = "upi://pay?" + urlencode(terms, safe="@", quote_via=quote) if address else ""
    return Instructions(payee.name, payee.payment_details, note, address, link)
