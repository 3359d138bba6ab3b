"""Compares the imported sheets with the register, by region and point type, for an officer to sign."""

import datetime
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from awards.ledger.openings import imported_lines, stated_openings
from awards.models.ledger import Line, StatedFigure
from office.imports.places import PlaceFinder, place_name_key
from office.imports.rank_differences import RankDifference, rank_differences
from office.imports.rejected_rows import RejectedRow, outstanding_rows
from office.models.imports import ImportBatch, ListedMember, Reconciliation
from registry import audit
from registry.access import require_secretariat
from registry.locking import Subject, locked
from registry.models.facts import Transfer
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal
from rulesets.result import id_key

Tally = Counter[tuple[str, str]]  # by region and point type; members have no type


class OpeningBalance(NamedTuple):
    """One member's opening balance of one type, and the region under which each side counts it."""

    on_sheet_in: str
    on_portal_in: str
    date: datetime.date
    batch: int
    stated: int
    in_ledger: int


class LeftOutRow(msgspec.Struct):
    batch: int
    place: str
    number: str
    points: dict[str, int]
    unreadable: bool


class ReconciledTotal(msgspec.Struct):
    region: str
    point_type: str
    sheets: int
    portal: int


class ReconciliationFigures(msgspec.Struct):
    batches: list[int]
    members: list[ReconciledTotal]
    openings: list[ReconciledTotal]
    awards: list[ReconciledTotal]
    ranks: list[RankDifference]
    rejected: list[LeftOutRow] = []
    counts_rejected: bool = False  # one signed under release 1 left most rejected rows out

    @property
    def differences(self) -> int:
        totals = (*self.members, *self.openings, *self.awards)
        return sum(each.sheets != each.portal for each in totals) + len(self.ranks)

    @property
    def unreadable(self) -> int:
        return sum(row.unreadable for row in self.rejected)

    @property
    def agree(self) -> bool:
        """Totals can agree by chance, or for want of a figure, so no row may be left out either."""
        return not (self.differences or self.rejected)


class RegionNames:
    """Gives the region under which to count a sheet's row: the sheet's, unless it has none or the member has moved."""

    def __init__(self) -> None:
        self.known = PlaceFinder().regions
        self.left = set(Transfer.objects.values_list("player", "origin"))

    def name(self, on_sheet: str, player: int | None, on_register: str | None) -> str:
        region = self.known.get(place_name_key(on_sheet))
        if not on_sheet or (region and (player, region.pk) in self.left):
            return on_register or ""
        return str(region or on_sheet)

    def of_row(self, row: RejectedRow) -> str:
        player = row.player
        return self.name(row.region, player.pk, str(player.region or "")) if player else self.name(row.region, None, "")


def imported_batches() -> list[int]:
    return sorted(ImportBatch.objects.imported().values_list("pk", flat=True))


def reconcile(register: Register) -> ReconciliationFigures:
    regions, rejected = RegionNames(), outstanding_rows(register)
    members, openings, awards = (list(_compared(*tally(regions, rejected))) for tally in (_members, _openings, _awards))
    left_out = [LeftOutRow(row.batch, row.place, row.number, row.points, row.unreadable) for row in rejected]
    return ReconciliationFigures(
        imported_batches(), members, openings, awards, rank_differences(register), left_out, counts_rejected=True
    )


def sign(actor: User, batches: list[int], remarks: str) -> Reconciliation:
    """Sign the reconciliation of `batches`, the imports that the officer saw. Any difference needs a remark."""
    require_secretariat(actor, _("Only the %(office)s can sign a reconciliation."))
    with locked(Subject.IMPORTS) as register:
        figures = reconcile(register)
        if not figures.batches:
            raise Refusal(_("Nothing has been imported yet."))
        if figures.batches != batches:
            raise Refusal(_("A file was imported or undone while you were reading. Look at the new figures first."))
        if not figures.agree and not remarks.strip():
            raise Refusal(_("The sheets and the portal differ. Say in your remarks why you accept that."))
        signed = Reconciliation.objects.create(
            batches=batches, figures=msgspec.to_builtins(figures), remarks=remarks.strip(), signed_by=actor
        )
        audit.record(actor, "Signed the reconciliation", signed, signed.remarks)
    return signed


def _compared(sheets: Tally, portal: Tally) -> Iterator[ReconciledTotal]:
    return (ReconciledTotal(*key, sheets[key], portal[key]) for key in sorted(sheets.keys() | portal.keys()))


def _members(regions: RegionNames, rejected: list[RejectedRow]) -> tuple[Tally, Tally]:
    listed = ListedMember.objects.filter(date=None).exclude(player=None).order_by("batch_id")
    rows = listed.values_list("player__key", "region", "player", "player__region__name")
    latest = {key: regions.name(region, player, own) for key, region, player, own in rows.iterator()}
    for at, row in enumerate(rejected):
        if row.is_member:
            latest.setdefault(row.player.key if row.player else id_key(row.number) or f"row {at}", regions.of_row(row))
    held = Player.objects.filter(merged_into=None, guest=False).values_list("region__name", flat=True)
    return Counter((name, "") for name in latest.values()), Counter((name or "", "") for name in held.iterator())


def _openings(regions: RegionNames, rejected: list[RejectedRow]) -> tuple[Tally, Tally]:
    """Tally each member's latest stated holding, and their ledger balance on the same day."""
    lines = Line.objects.filter(
        player=OuterRef("player"), point_type=OuterRef("point_type"), date__lte=OuterRef("date")
    )
    held = Coalesce(Subquery(lines.values("player").annotate(net=Sum("hundredths")).values("net")), 0)
    figures = stated_openings().annotate(held=held).order_by("date", "batch_id")
    rows = figures.values_list(
        "player", "point_type", "region", "player__region__name", "date", "batch_id", "hundredths", "held"
    )
    latest = {
        (player, point_type): OpeningBalance(
            regions.name(region, player, own), own or "", day, batch, stated, in_ledger
        )
        for player, point_type, region, own, day, batch, stated, in_ledger in rows.iterator()
        if day
    }
    sheets: Tally = Counter()
    for row in rejected:
        for point_type, hundredths in row.points.items() if row.is_opening else ():
            accepted = latest.get((row.player.pk, point_type)) if row.player else None
            if row.player and row.date and not (accepted and accepted.batch == row.batch):
                if not accepted or (accepted.date, accepted.batch) < (row.date, row.batch):
                    latest[row.player.pk, point_type] = _rejected_balance(regions, row, point_type)
            else:
                sheets[regions.of_row(row), point_type] += hundredths
    portal: Tally = Counter()
    for (_player, point_type), holding in latest.items():
        sheets[holding.on_sheet_in, point_type] += holding.stated
        portal[holding.on_portal_in, point_type] += holding.in_ledger
    return sheets, Counter({key: net for key, net in portal.items() if net})


def _rejected_balance(regions: RegionNames, row: RejectedRow, point_type: str) -> OpeningBalance:
    assert row.player and row.date
    lines = row.player.lines.filter(point_type=point_type, date__lte=row.date)
    held = lines.aggregate(net=Sum("hundredths", default=0))["net"]
    return OpeningBalance(
        regions.of_row(row), str(row.player.region or ""), row.date, row.batch, row.points[point_type], held
    )


def _awards(regions: RegionNames, rejected: list[RejectedRow]) -> tuple[Tally, Tally]:
    sheets: Tally = Counter()
    stated = StatedFigure.objects.filter(date=None)
    rows = stated.values_list("region", "player", "player__region__name", "point_type", "hundredths")
    for region, player, own, point_type, hundredths in rows.iterator():
        sheets[regions.name(region, player, own), point_type] += hundredths
    for row in rejected:
        for point_type, hundredths in () if row.is_opening else row.points.items():
            sheets[regions.of_row(row), point_type] += hundredths
    posted = imported_lines().values_list("player__region__name", "point_type").annotate(net=Sum("hundredths"))
    return sheets, Counter({(own or "", point_type): net for own, point_type, net in posted if net})
