"""The admin's tables of people, places and dated facts."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Field
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from portal.admin.resources import Sheets
from portal.admin.site import DatedFact, Editable, OfPlayers, ReadOnly
from registry.models.players import Player


class Players(Sheets, Editable, OfPlayers):
    """A new member, ID, name or region is a dated act with a page of its own, which `pages` leads to."""

    list_display = ("number", "name", "region", "club", "pages")
    list_select_related = ("region", "club")
    list_filter = ("hidden", "region")
    readonly_fields = ("pages", "number", "name", "region")
    exclude = ("photo",)
    autocomplete_fields = ("club",)
    player_path = "pk"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("Pages"))
    def pages(self, player: Player) -> str:
        links = [
            (reverse("public:player", args=[player.number]), _("Points")),
            (reverse("members:member", args=[player.pk]), _("Record")),
            (reverse("documents:card", args=[player.pk]), _("Card")),
        ]
        return format_html_join(" · ", '<a href="{}">{}</a>', links)


class Places(Editable):
    search_fields = ("name",)
    ordering = ("name",)


class Regions(Sheets, Places):
    list_display = ("name", "code", "zone", "active")
    list_select_related = ("zone",)


class Clubs(Sheets, Places):
    list_display = ("name", "code", "region", "town")
    list_select_related = ("region",)
    list_filter = ("region",)


class Affiliations(Editable):
    list_display = ("club", "starts", "ends")
    autocomplete_fields = ("club",)


class DuesPaid(DatedFact):
    list_display = ("player", "starts", "ends", "reason")


class Statuses(DatedFact):
    list_display = ("player", "kind", "starts", "ends", "reason")
    list_filter = ("kind",)


class FromThePolicy(DatedFact):
    """A grade or an achievement is one of those that the rulebooks name."""

    def formfield_for_dbfield(self, db_field: Field, request: Any, **kwargs: Any) -> forms.Field | None:
        policies = [edition.book.policy for edition in request.register.editions]
        offered = {
            "grade": {grade: grade for policy in policies for grade in policy.grades},
            "kind": {key: label for policy in policies for key, label in policy.honours.items()},
        }
        if db_field.name in offered:
            return forms.ChoiceField(label=str(db_field.verbose_name).capitalize(), choices=offered[db_field.name])
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class Grades(FromThePolicy):
    list_display = ("player", "grade", "starts", "reason")


class Honours(FromThePolicy):
    list_display = ("player", "kind", "date", "reason")


class Transfers(OfPlayers):
    list_display = ("player", "origin", "destination", "date")
    list_select_related = ("player", "origin", "destination")


class Appointments(ReadOnly):
    list_display = ("user", "role", "place", "starts", "ends")
    list_select_related = ("user", "zone", "region", "district", "club")
    list_filter = ("role",)


class AuditTrail(OfPlayers):
    list_display = ("at", "actor", "action", "player", "reason")
    list_select_related = ("actor", "player")
