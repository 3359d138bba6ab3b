"""The admin's tables of players, their offices and transfers, and the audit trail."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from office.export import MEMBER_COLUMNS, with_marks
from portal.admin.exports import export_resource
from portal.admin.site import AdminReasonForm, Link, ReadOnlyAdmin, SearchByPlayer, ServiceAdmin, player_links
from portal.pages.members.person_fields import person_fields
from registry.access import OPERATOR
from registry.membership import details
from registry.models.audit import AuditEntry
from registry.models.facts import Transfer
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import Appointment, User

PLAYER_COLUMNS = {"ID": "player__number", "Name": "player__name"}
DETAILS = (*details.CONTACT, *details.ELIGIBILITY)


class PlayerForm(AdminReasonForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(person_fields([name for name in DETAILS if name in self.fields], self.instance, own=False))


class PlayerAdmin(ServiceAdmin, SearchByPlayer):
    """A new member, ID, name or region has a page of its own."""

    form = PlayerForm
    list_display = ("number", "name", "region", "club", "pages")
    list_select_related = ("region", "club")
    list_filter = ("hidden", "region")
    fixed_fields = ("number", "name", "region")
    fields = (*fixed_fields, *DETAILS, "joined", "guest")
    player_path = "pk"
    resource_classes = [export_resource(Player, MEMBER_COLUMNS)]

    def links(self, row: Player) -> Iterable[Link]:
        return [*player_links(row), (reverse("documents:card", args=[row.pk]), _("Card"))]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def may_change(self, actor: User, row: Player) -> bool:
        return row.is_live

    def change(self, actor: User, stored: Player, reason: str, **values: Any) -> None:
        joined, guest = values.pop("joined"), values.pop("guest", stored.guest)
        details.change_details(actor, stored, reason, **values)
        if (joined, guest) != (stored.joined, stored.guest):
            details.correct_joining(actor, stored, joined, guest, reason)

    def get_export_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return with_marks(super().get_export_queryset(request))

    def get_urls(self) -> list[URLPattern]:
        """Redirect the old import addresses to "Moving in", where a member list is checked, reconciled and can be
        undone.
        """

        @self.admin_site.admin_view
        def moved(request: HttpRequest) -> HttpResponse:
            return redirect("imports:upload", "players")

        return [path("import/", moved), path("process_import/", moved), *super().get_urls()]


class TransferAdmin(SearchByPlayer):
    list_display = ("player", "origin", "destination", "date")
    list_select_related = ("player", "origin", "destination")
    resource_classes = [
        export_resource(Transfer, PLAYER_COLUMNS | {"From": "origin", "To": "destination", "Date": "date"})
    ]

    def is_used(self, register: Register) -> bool:
        return register.has_regions


class OfficeFilter(admin.SimpleListFilter):
    title, parameter_name = _("office"), "role__exact"

    def lookups(self, request: Any, model_admin: Any) -> list[tuple[str, str]]:
        return list(request.register.federation.roles.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(role=self.value()) if self.value() else queryset


class AppointmentAdmin(ReadOnlyAdmin):
    list_display = ("user", "office", "place", "starts", "ends")
    fields = ("pages", *list_display, "director_class")
    list_select_related = ("user", "zone", "region", "district", "club")
    list_filter = (OfficeFilter,)
    resource_classes = [
        export_resource(
            Appointment, {"Officer": "user", "Office": "role", "Place": "place", "From": "starts", "Until": "ends"}
        )
    ]

    @admin.display(description=_("Office"))
    def office(self, row: Appointment) -> str:
        return row.title

    def links(self, row: Appointment) -> Iterable[Link]:
        return [] if row.user.username == OPERATOR else [(reverse("members:office", args=[row.pk]), _("Office"))]


class AuditEntryAdmin(SearchByPlayer):
    list_display = ("at", "actor", "action", "player", "reason")
    list_select_related = ("actor", "player")
    resource_classes = [
        export_resource(
            AuditEntry, {"When": "at", "Officer": "actor", "Action": "action", **PLAYER_COLUMNS, "Reason": "reason"}
        )
    ]
