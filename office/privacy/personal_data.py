"""Everything that the register holds about one person, for them to take away."""

import datetime
import io
import zipfile
from collections.abc import Iterator
from pathlib import PurePath

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from awards.corrections.held import expires_on, held_awards
from awards.standings import statements
from awards.standings.event_results import score_in_words
from awards.standings.explanations import explain_corrections
from awards.standings.player_results import placings_of, records_of
from office.privacy.personal_tables import OFFICERS_WORK, SECTIONS, Section
from registry import access
from registry.exports.csv import to_csv
from registry.exports.tables import Cell, Report, ReportTable
from registry.exports.xlsx import to_xlsx
from registry.models.players import PERSONAL, Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.amounts import to_decimal

DETAILS = ("number", "name", "region", "club", "joined", "hidden", "form_private", *PERSONAL)
IN_HUNDREDTHS = ("hundredths", "total", "value")


def personal_data(actor: User, register: Register, player: Player) -> Report:
    access.require(access.is_self(actor, player) or access.is_secretariat(actor))
    records = list(records_of(player))
    accounts = list(User.objects.filter(player__in=records))
    lines = statements.as_table(register, statements.statement_lines(player), explain_corrections(player))
    results = [
        (each.revision.date, each.revision.name, each.place, each.entries, score_in_words(each), each.name)
        for each in placings_of(register, player)
    ]
    details = [(_label(Player, name), _cell(player, name)) for name in DETAILS if name != "photo"]
    details += [(_("Photo"), _("%s, in the ZIP download") % name) for name in _photos(player)]
    tables = [
        ReportTable([_("Detail"), _("Value")], details, _("Details")),
        ReportTable(lines.columns, lines.rows, _("Points")),
        _held(register, player),
        ReportTable([_("Date"), _("Event"), _("Place"), _("Entries"), _("Score"), _("Name")], results, _("Results")),
        *(_table(section, records, accounts) for section in SECTIONS),
        ReportTable([_("Kind of record"), _("Number")], list(_officers_work(accounts)), _("Records made or received")),
    ]
    return Report(_("Personal data"), [table for table in tables if table.rows], subtitle=player.number)


def archive_of(report: Report, player: Player) -> bytes:
    """Return a ZIP of the player's `personal_data`, in both formats, with their photos."""
    tables = [ReportTable(each.columns, list(each.rows), each.title) for each in report.tables]  # to be read twice
    report, buffer = Report(report.title, tables, report.subtitle), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("personal-data.xlsx", to_xlsx(report))
        archive.writestr("personal-data.csv", to_csv(report))
        for name, record in _photos(player).items():
            with record.photo.open("rb") as photo:
                archive.writestr(name, photo.read())
    return buffer.getvalue()


def _photos(player: Player) -> dict[str, Player]:
    """Return the records that have a photo, by the name that it takes in the archive."""
    stored = {each.photo.name: each for each in records_of(player).order_by("pk") if each.photo.name}
    kept = [(name, record) for name, record in stored.items() if record.photo.storage.exists(name)]
    return {f"photo-{count}{PurePath(name).suffix}": record for count, (name, record) in enumerate(kept, 1)}


def _held(register: Register, player: Player) -> ReportTable:
    rows = [
        (
            *(award.date, award.revision.name, register.point_types[award.point_type].label),
            *(to_decimal(award.hundredths), award.get_hold_display(), expires_on(award)),
        )
        for award in held_awards().filter(player=player)
    ]
    columns = [_("Date"), _("Event"), _("Type"), _("Points"), _("Why it is held"), _("Can be asked for until")]
    return ReportTable(columns, rows, _("Held points"))


def _rows_of(label: str, links: str, records: list[Player], accounts: list[User]) -> QuerySet:
    model, theirs = apps.get_model(label), Q(pk__in=[])
    for link in links.split():
        target = model
        for step in link.split("__"):
            target = target._meta.get_field(step).related_model
        theirs |= Q(**{f"{link}__in": accounts if target is User else records})
    rows: QuerySet = model._base_manager.filter(theirs).distinct().order_by("pk")
    return rows


def _table(section: Section, records: list[Player], accounts: list[User]) -> ReportTable:
    rows, names = _rows_of(section.model, section.links, records, accounts), section.fields.split()
    related = [field.name for field in rows.model._meta.fields if field.is_relation and field.name in names]
    return ReportTable(
        [_label(rows.model, name) for name in names],
        [[_cell(row, name) for name in names] for row in rows.prefetch_related(*related)],
        str(section.title),
    )


def _officers_work(accounts: list[User]) -> Iterator[tuple[str, int]]:
    for label, links in OFFICERS_WORK.items():
        if accounts and (count := (rows := _rows_of(label, links, [], accounts)).count()):
            yield capfirst(str(rows.model._meta.verbose_name)), count


def _label(model: type[Model], name: str) -> str:
    if name == "hundredths":
        return _("Amount")
    if name in ("region", "rank"):
        return str(capfirst(getattr(Register.current().federation.words, name)))
    return next(str(capfirst(field.verbose_name)) for field in model._meta.fields if field.name == name)


def _cell(row: Model, name: str) -> Cell:
    match value := getattr(row, f"get_{name}_display", lambda: getattr(row, name))():
        case datetime.datetime():
            return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
        case bool():
            return _("Yes") if value else _("No")
        case int() if name in IN_HUNDREDTHS:
            return to_decimal(value)
        case dict():
            return "; ".join(f"{label}: {before} → {after}" for label, (before, after) in value.items())
    return "" if value is None else str(value)
