"""The admin's tables of zones, regions, districts, clubs and affiliations."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django.db.models import URLField
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from office.export import CLUB_COLUMNS, REGION_COLUMNS
from portal.admin.exports import export_resource
from portal.admin.place_imports import ClubResource, DistrictResource, ImportsPlaces, RegionResource, ZoneResource
from portal.admin.site import REGION, Link, ServiceAdmin
from registry.membership import places
from registry.membership.places import Place
from registry.models.places import Affiliation, Club, District, Region, Zone
from registry.models.register import Register
from registry.models.users import User
from registry.wording import worded_lazy


class PlaceAdmin(ImportsPlaces, ServiceAdmin):
    search_fields = ("name",)
    ordering = ("name",)
    formfield_overrides = {URLField: {"assume_scheme": "https"}}

    def links(self, row: Place) -> Iterable[Link]:
        return [(reverse("members:place", args=[row._meta.model_name, row.pk]), _("Details"))]

    def add(self, actor: User, reason: str, **values: Any) -> Place:
        place: Place = self.model()
        if isinstance(place, Club | District) and "region" not in values:  # it is not asked where there is only one
            values["region"] = Region.objects.get()
        places.save_place(actor, place, reason, **values)
        return place

    def change(self, actor: User, stored: Place, reason: str, **values: Any) -> None:
        places.save_place(actor, stored, reason, **values)


class ZoneAdmin(PlaceAdmin):
    fields = places.FIELDS[Zone]
    import_resource = ZoneResource
    resource_classes = [export_resource(Zone, {"Name": "name"})]

    def is_used(self, register: Register) -> bool:
        return register.has.zones


class RegionAdmin(PlaceAdmin):
    fields = places.FIELDS[Region]
    list_display = ("name", "code", "zone", "active")
    list_select_related = ("zone",)
    import_resource = RegionResource
    resource_classes = [export_resource(Region, REGION_COLUMNS)]

    def __init__(self, *args: Any) -> None:
        """Name the table in the federation's word. A copy is renamed, since migrations read the model's own name."""
        super().__init__(*args)
        self.opts = copy(self.opts)
        self.opts.verbose_name, self.opts.verbose_name_plural = REGION, worded_lazy("%(regions)s")

    def get_changelist_instance(self, request: Any) -> Any:
        changelist = super().get_changelist_instance(request)
        changelist.opts, changelist.title = self.opts, capfirst(str(self.opts.verbose_name_plural))
        return changelist

    def get_model_perms(self, request: Any) -> dict[str, bool]:
        return super().get_model_perms(request) if request.register.has_regions else {}


class DistrictAdmin(PlaceAdmin):
    fields = places.FIELDS[District]
    list_display = ("name", "region")
    list_select_related = ("region",)
    import_resource = DistrictResource
    resource_classes = [export_resource(District, {"District": "name", "Region": "region__name"})]

    def is_used(self, register: Register) -> bool:
        return register.has.districts


class ClubAdmin(PlaceAdmin):
    fields = places.FIELDS[Club]
    list_display = ("name", "code", "region", "town")
    list_select_related = ("region", "district")
    list_filter = ("region",)
    import_resource = ClubResource
    resource_classes = [export_resource(Club, CLUB_COLUMNS)]


class AffiliationAdmin(ServiceAdmin):
    list_display = fields = ("club", "starts", "ends")
    list_select_related = fixed_fields = autocomplete_fields = ("club",)
    resource_classes = [export_resource(Affiliation, {"Club": "club", "From": "starts", "Until": "ends"})]

    def links(self, row: Affiliation) -> Iterable[Link]:
        return [(reverse("members:club", args=[row.club_id]), _("Club"))]

    def add(self, actor: User, reason: str, **values: Any) -> Affiliation:
        period = Affiliation(club=values.pop("club"))
        self.change(actor, period, reason, **values)
        return period

    def change(self, actor: User, stored: Affiliation, reason: str, **values: Any) -> None:
        places.set_affiliation(actor, stored, reason=reason, **values)
