"""Exports the whole register: sheets that can be imported again, every table as it is, and the uploads."""

import io
import json
import re
import zipfile
from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Case, DateField, F, Model, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast, Coalesce

from awards.logs.balances import balance_sheet
from awards.models.ledger import Line
from awards.models.standings import RankChange
from registry import audit
from registry.access import require_secretariat
from registry.bulk import batches
from registry.exports.csv import csv_lines
from registry.exports.tables import Cell, ReportTable
from registry.models.facts import Honour, Status
from registry.models.jobs import Job
from registry.models.notices import Notice
from registry.models.places import Club, Region
from registry.models.players import FormerNumber, Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.lookup import players_by_number
from registry.players.standing import DAY, paid_until
from registry.uploaded_files import named_files
from rulesets.amounts import to_decimal
from rulesets.result import id_key

# Each sheet's headings, as an import reads them, and where their values are.
REGION_COLUMNS = {"Name": "name", "Code": "code", "Zone": "zone__name"}
CLUB_COLUMNS = {
    **{"Club": "name", "Code": "code", "Region": "region__name", "District": "district__name"},
    **{"Town": "town", "Website": "website"},
    **{"Address": "address", "Playing days": "playing_days", "Public contact": "contact"},
}
MEMBER_COLUMNS = {
    **{"ID": "number", "Name": "name", "Region": "region__name", "Club": "club__name", "Email": "email"},
    **{"Mobile": "mobile", "Address": "address", "Hidden": "hidden_mark"},
    **{"Born": "born", "Sex": "sex", "Country": "country", "BBO name": "online_name"},
    **{"Joined": "joined", "Paid until": "paid_until", "Status": "status", "Status date": "status_date"},
}
# Leave out anything that could be used to sign in. Notices and jobs can hold one-time links.
SECRET_FIELDS = re.compile("password|secret|token|hash|digest")
LEFT_OUT = (Job, Notice)


def with_marks(players: QuerySet[Player]) -> QuerySet[Player]:
    """Adds the annotations that `MEMBER_COLUMNS` names."""
    marks = (
        Status.objects.filter(player=OuterRef("pk"), ends=None).exclude(kind=Status.Kind.CENSURED).order_by("-starts")
    )
    return players.filter(merged_into=None).annotate(
        hidden_mark=Case(When(hidden=True, then=Value("yes"))),
        # A list has no other way to say that the registration fee is owed.
        paid_until=Coalesce(paid_until(Register.current().today()), Cast(F("owes_from") - DAY, DateField())),
        status=Subquery(marks.values("kind")[:1]),
        status_date=Subquery(marks.values("starts")[:1]),
    )


def export_everything(actor: User, register: Register) -> Iterator[bytes]:
    """Stream the whole register as a ZIP archive."""
    require_secretariat(actor)
    audit.record(actor, "Exported the whole register", register)
    return _zipped(_files(register))


def _files(register: Register) -> Iterator[tuple[str, Iterator[bytes]]]:
    lines = Line.objects.order_by("pk").values_list(
        "player__number", "date", "point_type", "label", "kind", "hundredths"
    )
    titles = RankChange.objects.filter(kind=RankChange.Kind.RECORDED, voided_at=None)
    sheets = {
        "regions": _sheet(Region.objects.all(), REGION_COLUMNS),
        "clubs": _sheet(Club.objects.all(), CLUB_COLUMNS),
        "members": _sheet(with_marks(Player.objects.order_by("key")), MEMBER_COLUMNS),
        "numbers": ReportTable(("ID", "Old ID"), _old_numbers()),
        "titles": _sheet(titles, {"ID": "player__number", "Title": "title", "Date": "date"}),
        "honours": _sheet(Honour.objects.all(), {"ID": "player__number", "Honour": "kind", "Date": "date"}),
        "history": ReportTable(
            ("ID", "Date", "Type", "Event", "Posted as", "Points"),
            ((*line[:-1], to_decimal(line[-1])) for line in lines.iterator()),
        ),
        "balances": balance_sheet(register, register.today()),
    }
    models = [
        model for app in settings.OUR_APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)
    ]
    models = [model for model in models if model not in LEFT_OUT and not model._meta.proxy]
    sheets |= {f"tables/{model._meta.db_table}": _as_stored(model) for model in models}
    for name, table in sheets.items():
        yield f"{name}.csv", _encoded(table)
    for name in sorted(named_files()):
        if default_storage.exists(name):
            with default_storage.open(name) as file:
                yield f"uploads/{name}", file.chunks()


def _sheet(records: QuerySet[Any], columns: Mapping[str, str]) -> ReportTable:
    return ReportTable(list(columns), records.values_list(*columns.values()).iterator())


def _old_numbers() -> Iterator[tuple[str, str]]:
    """Yield each (current ID, old ID). Merged records' IDs are included, since their ledger lines still use them."""
    merged = Player.objects.exclude(merged_into=None).values_list("number", flat=True)
    numbers = [*FormerNumber.objects.values_list("number", flat=True), *merged]
    holders = players_by_number(numbers)
    return ((holders[id_key(number)].number, number) for number in numbers)


def _as_stored(model: type[Model]) -> ReportTable:
    columns = [field.attname for field in model._meta.concrete_fields if not SECRET_FIELDS.search(field.name)]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator()
    return ReportTable(columns, ([_cell(value) for value in row] for row in rows))


def _cell(value: Any) -> Cell:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    cell: Cell = json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value
    return cell


def _encoded(table: ReportTable) -> Iterator[bytes]:
    yield BOM_UTF8  # without it, Excel garbles every name outside ASCII
    for lines in batches(csv_lines(table)):
        yield "".join(lines).encode()


class _Pipe(io.RawIOBase):
    """A write-only buffer. It cannot seek, so `zipfile` never goes back over bytes that were already sent."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: Any) -> int:
        self.written += data
        return len(data)

    def drain(self) -> bytes:
        data, self.written = bytes(self.written), bytearray()
        return data


def _zipped(files: Iterator[tuple[str, Iterator[bytes]]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in files:
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    yield pipe.drain()
    yield pipe.drain()
