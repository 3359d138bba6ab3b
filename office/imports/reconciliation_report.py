"""A reconciliation laid out as tables, for the screen and for download."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from msgspec.structs import replace

from office.imports.kinds import KINDS
from office.imports.reconciliation import LeftOutRow, ReconciledTotal, ReconciliationFigures
from office.models.imports import ImportBatch, Reconciliation
from registry.exports.tables import Report, ReportTable, Row
from registry.models.players import Player
from registry.models.register import Register
from rulesets.amounts import plain, to_decimal


def reconciliation_report(
    register: Register, figures: ReconciliationFigures, signed: Reconciliation | None = None
) -> Report:
    region = capfirst(register.federation.words.region) if register.has_regions else _("Where")
    sides = [_("Sheets"), _("Portal"), _("Difference")]
    members = [
        (each.region or _("Not known"), each.sheets, each.portal, each.portal - each.sheets) for each in figures.members
    ]
    on_sheets = sum(each.sheets for each in figures.members)
    on_portal = sum(each.portal for each in figures.members)
    players = Player.objects.in_bulk(each.player for each in figures.ranks)
    ranks = [
        (players[each.player].number, players[each.player].name, each.on_sheet, each.on_portal, each.why)
        for each in figures.ranks
        if each.player in players
    ]
    files = [
        (batch.pk, batch.name, str(KINDS[batch.kind].title), batch.outcome.rejected, batch.outcome.overlap)
        for batch in ImportBatch.objects.filter(pk__in=figures.batches).defer("rejects", "made").order_by("pk")
    ]
    tables = [
        ReportTable(
            [region, *sides],
            members,
            _("Members"),
            _("The sheets' count includes rejected rows, and the portal's includes anyone registered since."),
            total=[_("All"), on_sheets, on_portal, on_portal - on_sheets] if members else (),
        ),
        ReportTable(
            [region, _("Type"), *sides],
            _points(register, figures.openings),
            _("Opening balances"),
            _("Each member's latest opening balance, rejected ones included, against the ledger on that day."),
        ),
        ReportTable(
            [region, _("Type"), *sides],
            _points(register, figures.awards),
            _("Dated history"),
            _("The awards on the sheets, rejected ones included, against those in the ledger."),
        ),
        ReportTable(
            [_("Import"), _("Row"), _("ID"), _("It states")],
            [(row.batch, row.place or _("Erased"), row.number, _stated(register, row)) for row in figures.rejected],
            _("Rejected rows"),
            _("Correct them and import them again. A row leaves this list once a later import has made it good."),
        ),
        ReportTable(
            [_("ID"), _("Name"), _("On the sheet"), _("On the portal"), _("Why")],
            ranks,
            _("%s that differ") % capfirst(register.federation.words.ranks),
        ),
        ReportTable(
            [_("Import"), _("File"), _("Holds"), _("Rows rejected"), _("Lines that overlapped")], files, _("Files")
        ),
    ]
    if not figures.counts_rejected:
        tables = [replace(table, note="") for table in tables if table.title != _("Rejected rows")]
    subtitle = _("Not signed")
    if signed:
        subtitle = _("Signed by %(name)s on %(day)s.") % {
            "name": signed.signed_by,
            "day": f"{signed.signed_at:%d %B %Y}",
        }
        subtitle = f"{subtitle} {signed.remarks}".strip()
    return Report(_("Reconciliation of the earlier records"), tables, subtitle)


def _stated(register: Register, row: LeftOutRow) -> str:
    amounts = [f"{plain(amount)} {register.point_types[key].label}" for key, amount in row.points.items() if amount]
    return ", ".join([*amounts, *[_("a figure that cannot be read")] * row.unreadable]) or _("No points")


def _points(register: Register, compared: list[ReconciledTotal]) -> list[Row]:
    totals = [
        ReconciledTotal(_("All"), key, sum(each.sheets for each in of_type), sum(each.portal for each in of_type))
        for key in register.point_types
        if (of_type := [each for each in compared if each.point_type == key])
    ]
    return [
        (
            each.region or _("Not known"),
            register.point_types[each.point_type].label,
            *map(to_decimal, (each.sheets, each.portal, each.portal - each.sheets)),
        )
        for each in (*compared, *totals)
    ]
