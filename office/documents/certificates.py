"""Certificates of rank and of grade, on A4 landscape. Each is numbered when it is first asked for."""

import datetime
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec import Struct

from awards.models.closings import Close, CloseSnapshot
from awards.models.standings import RankChange
from awards.standings.rank_history import rank_held_on
from office.documents.cards import may_print
from office.documents.letterhead import letterhead_of
from office.documents.typeset import Letterhead, Link, typeset
from office.models.documents import Certificate
from registry import access, audit
from registry.locking import Subject, locked
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.wording import worded
from rulesets.refusal import Refusal


class PrintedCertificate(Struct, frozen=True):
    """A certificate's text, printed in the order: `heading`, the federation, `certifies`, `name`, `attained`,
    `rank`.
    """

    heading: str
    certifies: str
    name: str
    attained: str
    rank: str
    number: str
    dated: str
    link: Link


def certificate_pdf(certificate: PrintedCertificate, letterhead: Letterhead) -> bytes:
    return typeset("certificate", letterhead, certificate=certificate)


# A rank brought forward with an opening balance gets no certificate, since its date is unknown.
CERTIFIED = (RankChange.Kind.PROMOTION, RankChange.Kind.RECORDED)
LONG_DATE = "j F Y"


@dataclass(frozen=True)
class Attainment:
    """A rank or grade reached on a day, for which a certificate can be issued."""

    attained_on: datetime.date
    title: str
    # Not compared, since voiding and restoring an event gives the same promotion a new row.
    promotion_id: int | None = field(default=None, compare=False)
    close_id: int | None = None

    @classmethod
    def of(cls, certificate: Certificate) -> "Attainment":
        return cls(certificate.attained_on, certificate.title, certificate.promotion_id, certificate.close_id)

    @property
    def key(self) -> str:
        return f"rank-{self.promotion_id}" if self.promotion_id else f"grade-{self.close_id}"


def attainments(player: Player) -> list[Attainment]:
    """Return the ranks and grades that the player can have certified, newest first. A grade counts when it changes."""
    if player.erased_at:
        return []
    promotions = player.rank_changes.filter(kind__in=CERTIFIED, voided_at=None)
    found = [Attainment(row.date, row.title, promotion_id=row.pk) for row in promotions]
    grades = dict(CloseSnapshot.objects.filter(player=player, replaced_at=None).values_list("close", "grade"))
    held: dict[str, str] = {}
    for close in Close.objects.committed():
        grade = grades.get(close.pk, "")
        if close.terms.certifies and grade and grade != held.get(close.key):
            found.append(Attainment(close.date, grade, close_id=close.pk))
        held[close.key] = grade
    return sorted(found, key=lambda attained: attained.attained_on, reverse=True)


def is_good(certificate: Certificate) -> bool:
    return Attainment.of(certificate) in attainments(certificate.player) or bool(held_since(certificate))


def held_since(certificate: Certificate) -> datetime.date | None:
    """If the register shows the certificate's rank on the certificate's day, return the day on which it began."""
    if certificate.close_id or certificate.player.erased_at:
        return None
    held = rank_held_on(certificate.player_id, certificate.attained_on)
    return held.date if held and held.title == certificate.title else None


def issue_certificate(actor: User, player: Player, key: str) -> Certificate:
    """Return the certificate for an attainment, creating and numbering it on the first request."""
    access.require(may_print(actor, player))
    with locked(Subject.CERTIFICATES):
        attained = next((attained for attained in attainments(player) if attained.key == key), None)
        if attained is None:
            raise Refusal(worded(_("The register does not show this %(rank)s. It may have been corrected.")))
        if earlier := [each for each in player.certificates.all() if Attainment.of(each) == attained]:
            return earlier[-1]
        number = (Certificate.objects.aggregate(last=Max("number"))["last"] or 0) + 1
        certificate = player.certificates.create(**vars(attained), number=number)
        audit.record(actor, f"Issued certificate {number}", certificate)
        return certificate


def print_certificate(actor: User, register: Register, certificate: Certificate) -> bytes:
    player, words = certificate.player, register.federation.words
    access.require(may_print(actor, player))
    if not is_good(certificate):
        raise Refusal(_("%s is void, because the record behind it was corrected.") % certificate)
    if Attainment.of(certificate) not in attainments(player):
        raise Refusal(_("%s is good, but is not printed again, because its date was corrected.") % certificate)
    day = date_format(certificate.attained_on, LONG_DATE)
    attained = _("(%(label)s %(number)s) attained on %(day)s the %(rank)s of")
    rank = certificate.close.terms.grade.lower() if certificate.close else words.rank
    face = PrintedCertificate(
        heading=_("Certificate of %s") % rank.title(),
        certifies=_("This is to certify that"),
        name=player.name,
        attained=attained % {"label": words.member_id, "number": player.number, "day": day, "rank": rank},
        rank=certificate.title,
        number=str(certificate),
        dated=_("Dated %s") % day,
        link=Link(certificate.link),
    )
    return certificate_pdf(face, letterhead_of(register))
