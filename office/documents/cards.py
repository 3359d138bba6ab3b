"""Issuing, drawing and cancelling membership cards, at the size of a bank card (ISO/IEC 7810 ID-1)."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from msgspec import Struct

from awards.ledger.holdings import NOTHING
from awards.models.standings import Standing
from office.documents.letterhead import letterhead_of, picture_of
from office.documents.typeset import Detail, Letterhead, Link, Picture, typeset
from office.models.documents import Card
from registry import access, audit
from registry.access import Visitor
from registry.fees.charges import raise_charge
from registry.locking import locked_row
from registry.models.facts import Status
from registry.models.fees import Charge
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.roster import live_records, may_keep
from registry.players.standing import memberships_on
from rulesets.refusal import Refusal

A_SHEET = 10


class PrintedCard(Struct, frozen=True):
    name: str
    rank: str
    details: Sequence[Detail]  # up to four, such as the ID, the region and the validity
    link: Link
    photo: Picture | None = None
    warning: str = ""  # printed in place of the rank if the card is not valid when printed


def card_pdf(card: PrintedCard, letterhead: Letterhead) -> bytes:
    return typeset("card", letterhead, cards=[card], sheet=False)


def card_sheet_pdf(cards: Sequence[PrintedCard], letterhead: Letterhead) -> bytes:
    """Draw cards ten to an A4 page, to be cut out."""
    return typeset("card", letterhead, len(cards) > A_SHEET, cards=cards, sheet=True)


FEE = "card"
CARDS_AT_ONCE = 100


def may_print(user: Visitor, player: Player) -> bool:
    return access.is_self(user, player) or may_keep(user, player)


def cardholders() -> QuerySet[Player]:
    dead = Status.objects.filter(kind=Status.Kind.DECEASED).values("player")
    return live_records().filter(guest=False, declined=False).exclude(pk__in=dead)


def cardholders_under(officer: User) -> QuerySet[Player]:
    return cardholders().filter(access.scope(officer, access.KEEPERS))


def print_card(actor: User, register: Register, player: Player) -> bytes:
    access.require(may_print(actor, player))
    if not cardholders().filter(pk=player.pk).exists():
        raise Refusal(_("Only a present, registered member has a card."))
    if owes_fee(actor, register, player):
        raise Refusal(_("There is a fee for a card. Order yours under “Card and certificates” on your desk."))
    return card_pdf(_printed_cards(register, [player])[0], letterhead_of(register))


def print_club_cards(actor: User, register: Register, club: Club, first: int = 1) -> bytes:
    """Print up to `CARDS_AT_ONCE` cards for the officer's members of a club, by name, starting at number `first`."""
    members = cardholders_under(actor).filter(club=club).select_related("region", "club").order_by("search_name", "pk")
    access.require(1 <= first <= members.count(), _("There are no such cards for you to print."))
    players = members[first - 1 : first - 1 + CARDS_AT_ONCE]
    return card_sheet_pdf(_printed_cards(register, players), letterhead_of(register))


def owes_fee(user: Visitor, register: Register, player: Player) -> bool:
    """Whether the member must pay the card fee before printing their own card. Officers can always print it."""
    return (
        bool(register.fee_amount(FEE))
        and not may_keep(user, player)
        and not any(charge.is_settled for charge in player.charges.filter(fee=FEE))
    )


def order_card(actor: User, player: Player) -> Charge | None:
    access.require(may_print(actor, player))
    with locked_row(player) as register:
        ordered = player.charges.filter(fee=FEE).exclude(state=Charge.State.CANCELLED).first()
        return ordered or raise_charge(register, FEE, player=player)


def cancel_card(actor: User, player: Player) -> bool:
    """Invalidate every copy of the player's card, and return whether they had one. The next has a new QR code."""
    access.require(may_print(actor, player))
    if cancelled := player.cards.filter(cancelled_at=None).update(cancelled_at=timezone.now()):
        audit.record(actor, "Cancelled the membership card", player)
    return bool(cancelled)


def is_good(register: Register, card: Card) -> bool:
    return (
        card.cancelled_at is None
        and cardholders().filter(pk=card.player_id).exists()
        and memberships_on(register, [card.player_id], register.today())[card.player_id].is_good
    )


def _printed_cards(register: Register, holders: Iterable[Player]) -> list[PrintedCard]:
    players = list(holders)
    cards, words, unranked = _cards_of(players), register.federation.words, register.edition.rank(NOTHING).title
    ranks = dict(Standing.objects.filter(player__in=players).values_list("player", "rank"))
    memberships = memberships_on(register, [player.pk for player in players], register.today())
    not_valid = _("Not valid on %s") % date_format(register.today())
    printed = []
    for player in players:
        region = player.region if register.has_regions else None
        places = [(capfirst(words.region), region), (_("Club"), player.club)]
        until = memberships[player.pk].paid_until
        details = [
            (words.member_id, player.number),
            *((str(label), place.name) for label, place in places if place),
            (_("Valid until"), date_format(until)) if until else (_("Valid"), _("While in good standing")),
        ]
        rank, link = ranks.get(player.pk, unranked), Link(cards[player.pk].link)
        warning = "" if memberships[player.pk].is_good else not_valid
        printed.append(PrintedCard(player.name, rank, details, link, picture_of(player.photo), warning))
    return printed


def _cards_of(players: list[Player]) -> dict[int, Card]:
    live = Card.objects.filter(player__in=players, cancelled_at=None)
    carded = set(live.values_list("player", flat=True))
    Card.objects.bulk_create((Card(player=p) for p in players if p.pk not in carded), ignore_conflicts=True)
    return {card.player_id: card for card in live}
