"""Imports zones, regions, districts and clubs with django-import-export. Each row is saved by `save_place`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from import_export import fields, resources, results, widgets
from import_export.admin import ImportMixin
from import_export.formats.base_formats import Format
from tablib import Dataset  # type: ignore[import-untyped]

from office.imports.places import PlaceFinder, place_name_key
from office.sheets import places as sheets
from office.sheets.context import SheetContext
from office.sheets.options import Options
from portal.middleware import SignedInRequest
from registry import access
from registry.membership import places
from registry.membership.places import Place
from registry.models.places import Affiliation, Club, District, Region, Zone
from registry.models.register import Register
from rulesets.refusal import Refusal

MOST_ROWS = 2_000  # the library holds the file in memory, and imports it within one request
WHERE = "Where"  # an added column: the row's place in the user's file
ImportRow = dict[str, Any]


def find_place(candidates: Iterable[Any], text: str) -> Any:
    """Find a place by name or code, ignoring case and spacing. Return None if there is none."""
    key = place_name_key(text)
    found = [
        each for each in candidates if key in (place_name_key(each.name), place_name_key(getattr(each, "code", "")))
    ]
    if key and len(found) > 1:
        raise ValidationError(_('More than one place on the list is called "%s".') % text)
    return found[0] if key and found else None


def merged_already(name: str, kept: Place) -> ValidationError:
    return ValidationError(_("%(name)s is on the list as %(kept)s.") % {"name": name, "kept": kept})


class PlaceWidget(widgets.ForeignKeyWidget):
    """The name of another place, which must be on the list already."""

    def __init__(self, model: type[Place]) -> None:
        super().__init__(model, "name")

    def clean(self, value: str, row: ImportRow | None = None, **kwargs: Any) -> Any:
        candidates = self.model.objects.all()
        if self.model is District and row and row.get("Region"):
            candidates = candidates.filter(region=find_place(Region.objects.all(), row["Region"]))
        found = find_place(candidates, value or "")
        if value and not found:
            raise ValidationError(_('"%s" is not on the list. Correct its spelling, or add it first.') % value)
        return found


class PlaceResource(resources.ModelResource):
    read_rows: ClassVar[Callable[[SheetContext], Iterator[Any]]]

    class Meta:
        clean_model_instances = True
        skip_unchanged = True

    @classmethod
    def read_file(cls, data: bytes) -> Dataset:
        """Uses the readers of "Moving in", so that the same headings and layouts are understood."""
        register = Register.current()
        sheet = SheetContext(data, register.editions, Options(), register.today())
        rows = list(islice(cls.read_rows(sheet), MOST_ROWS + 1))
        if len(rows) > MOST_ROWS:
            raise Refusal(_('This file has more than %s rows. Import it under "Moving in".') % f"{MOST_ROWS:,}")
        if sheet.problems.errors:
            hint = _('To state a date order, or which column is which, import the file under "Moving in".')
            raise Refusal(" ".join([*map(str, sheet.problems.errors[:20]), hint]))
        dataset = Dataset(headers=[WHERE, *(field.column_name for field in cls.fields.values())])
        for row in rows:
            dataset.append([capfirst(row.record.place), *(getattr(row, name) for name in cls.fields)])
        dataset.warnings = sheet.problems.warnings
        return dataset

    def before_import(self, dataset: Dataset, **kwargs: Any) -> None:
        self.actor, self.reason = kwargs["user"], _("Imported from %s") % kwargs.get("file_name", _("a file"))
        self.finder = PlaceFinder()  # knows the names that places had before a merge

    def get_instance(self, instance_loader: object, row: ImportRow) -> Any:
        return find_place(self._meta.model.objects.all(), row["Name"])

    def import_field(
        self, field: fields.Field, instance: Place, row: ImportRow, is_m2m: bool = False, **kwargs: Any
    ) -> None:
        """Import a cell, unless it is empty or only another spelling of the place's name."""
        cell = row.get(field.column_name)
        if cell and not (field.attribute == "name" and place_name_key(cell) == place_name_key(instance.name)):
            super().import_field(field, instance, row, is_m2m, **kwargs)

    def do_instance_save(self, instance: Any, is_create: bool) -> None:
        model = type(instance)
        stored = model() if is_create else model.objects.get(pk=instance.pk)
        details = {name: getattr(instance, name) for name in places.FIELDS[model]}
        try:
            places.save_place(self.actor, stored, self.reason, **details)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        instance.pk = stored.pk

    def after_import(self, dataset: Dataset, result: results.Result, **kwargs: Any) -> None:
        """Adds what the template shows. The library's row numbers leave out titles, headings and empty rows."""
        result.warnings = getattr(dataset, "warnings", [])
        for row in result.invalid_rows:
            where = dataset[WHERE][row.number - 1] if WHERE in dataset.headers else row.number
            row.messages = [
                f"{where}: {text}" if name == "__all__" else f"{where}, {name}: {text}"
                for name, texts in row.error_dict.items()
                for text in texts
            ]


class ZoneResource(PlaceResource):
    read_rows = sheets.read_zones
    name = fields.Field("name", "Name")

    class Meta:
        model, fields = Zone, ("name",)


class RegionResource(PlaceResource):
    read_rows = sheets.read_regions
    name = fields.Field("name", "Name")
    code = fields.Field("code", "Code")
    zone = fields.Field("zone", "Zone", PlaceWidget(Zone))

    class Meta:
        model, fields = Region, ("name", "code", "zone")

    def get_instance(self, instance_loader: object, row: ImportRow) -> Any:
        for name in (row["Name"], row.get("Code", "")):
            if (key := place_name_key(name)) in self.finder.former_regions:
                raise merged_already(name, self.finder.regions[key])
        return find_place(Region.objects.all(), row.get("Code", "")) or super().get_instance(instance_loader, row)


class DistrictResource(PlaceResource):
    read_rows = sheets.read_districts
    name = fields.Field("name", "District")
    region = fields.Field("region", "Region", PlaceWidget(Region))

    class Meta:
        model, fields = District, ("name", "region")

    def get_instance(self, instance_loader: object, row: ImportRow) -> Any:
        region = self.fields["region"].clean(row)
        return find_place(District.objects.filter(region=region), row["District"])


class ClubResource(PlaceResource):
    read_rows = sheets.read_clubs
    name = fields.Field("name", "Club")
    code = fields.Field("code", "Code")
    region = fields.Field("region", "Region", PlaceWidget(Region))
    district = fields.Field("district", "District", PlaceWidget(District))
    town = fields.Field("town", "Town")
    address = fields.Field("address", "Address")
    playing_days = fields.Field("playing_days", "Playing days")
    contact = fields.Field("contact", "Public contact")
    website = fields.Field("website", "Website")
    affiliated = fields.Field(column_name="Affiliated")

    class Meta:
        model, fields = Club, ("name", "code", "region", "district", *places.CLUB_DETAILS, "affiliated")

    def get_instance(self, instance_loader: object, row: ImportRow) -> Any:
        """Find the club within its region, since two regions may each have a club of the same name."""
        name, region = row["Club"], self.fields["region"].clean(row)
        if not self.finder.listed_club(name, region) and (kept := self.finder.merged_club(name, region)):
            raise merged_already(name, kept)
        if not region:
            return find_place(Club.objects.all(), name)
        return find_place(region.clubs.all(), name) or find_place(Club.objects.filter(region=None), name)

    def before_import_row(self, row: ImportRow, **kwargs: Any) -> None:
        self.first_day = None

    def after_init_instance(self, instance: Club, new: bool, row: ImportRow, **kwargs: Any) -> None:
        """As under "Moving in", the date counts only for a club that has no affiliation on record."""
        if new or not instance.affiliations.exists():
            self.first_day = row.get("Affiliated")

    def skip_row(self, *args: Any, **kwargs: Any) -> bool:
        return not self.first_day and bool(super().skip_row(*args, **kwargs))

    def after_save_instance(self, instance: Club, row: ImportRow, **kwargs: Any) -> None:
        if self.first_day:
            places.set_affiliation(self.actor, Affiliation(club=instance), self.first_day, None, self.reason)

    def after_import_row(self, row: ImportRow, row_result: results.RowResult, **kwargs: Any) -> None:
        row_result.diff[-1] = self.first_day or ""


class ImportsPlaces(ImportMixin):
    import_resource: ClassVar[type[PlaceResource]]
    import_template_name = "admin/import_places.html"
    import_export_change_list_template = "admin/import_export/change_list_import_export.html"
    skip_admin_log = True  # `save_place` writes the audit trail

    def has_import_permission(self, request: SignedInRequest) -> bool:
        return access.is_secretariat(request.user)

    def get_import_resource_classes(self, request: SignedInRequest) -> list[type[PlaceResource]]:
        return [self.import_resource]

    def get_import_formats(self) -> list[type[Format]]:
        class Sheet(Format):
            create_dataset = self.import_resource.read_file

            def __init__(self, encoding: str | None = None) -> None:
                """Ignore `encoding`, since the reader works it out."""

            def get_title(self) -> str:
                return _("workbook or CSV")

        return [Sheet]

    def add_data_read_fail_error_to_form(self, form: forms.Form, error: Exception) -> None:
        if not isinstance(error, Refusal):
            raise error
        form.add_error("import_file", str(error))

    def get_import_data_kwargs(self, **kwargs: Any) -> dict[str, Any]:
        return {"rollback_on_validation_errors": True}

    def process_import(self, request: SignedInRequest, **kwargs: Any) -> HttpResponse:
        try:
            response: HttpResponse = super().process_import(request, **kwargs)
        except FileNotFoundError:
            messages.info(request, _("That file has been dealt with already. Nothing more was imported."))
            return redirect("../")
        return response

    def add_success_message(self, result: results.Result, request: SignedInRequest) -> None:
        if result.has_errors() or result.has_validation_errors():
            messages.error(request, _("Nothing was imported: the list changed after the preview. Send the file again."))
        else:
            super().add_success_message(result, request)
