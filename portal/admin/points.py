"""The admin's read-only tables: results, the ledger, and what derives from it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from awards.models.ledger import Line, Posting
from awards.models.standings import RankChange, Standing
from portal.admin.exports import export_resource
from portal.admin.people import PLAYER_COLUMNS
from portal.admin.site import Link, ReadOnlyAdmin, SearchByPlayer
from rulesets.amounts import to_decimal
from tournaments.models.events import Event, Revision

EVENT_COLUMNS = {"Date": "date", "Event": "name", "Scale": "scale_key"}


class EventAdmin(ReadOnlyAdmin):
    list_display = ("date", "name", "code", "scale_key", "region", "club")
    list_select_related = ("region", "club")
    search_fields = ("name", "=code")
    exclude = ("edition_key",)
    resource_classes = [export_resource(Event, EVENT_COLUMNS | {"Code": "code", "Region": "region", "Club": "club"})]

    def links(self, row: Event) -> Iterable[Link]:
        return [(revision.path, revision) for revision in row.revisions.only("event", "name", "number")]


class RevisionAdmin(ReadOnlyAdmin):
    list_display = ("date", "name", "number", "state", "author", "approved_by")
    list_select_related = ("author", "approved_by")
    list_filter = ("state",)
    search_fields = ("name",)
    exclude = ("file", "highest_rank", "edition_key")
    resource_classes = [
        export_resource(
            Revision,
            EVENT_COLUMNS | {"Revision": "number", "State": "state", "Sent by": "author", "Approved by": "approved_by"},
        )
    ]

    def links(self, row: Revision) -> Iterable[Link]:
        return [(row.path, _("The result"))]

    def get_export_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        revisions: QuerySet[Revision] = super().get_export_queryset(request)
        return revisions.defer("stored_result")


class PostingAdmin(ReadOnlyAdmin):
    list_display = ("recorded_at", "source", "actor", "reason")
    list_select_related = ("actor",)
    search_fields = ("source__exact",)
    resource_classes = [
        export_resource(
            Posting,
            {"Posting": "pk", "When": "recorded_at", "Source": "source", "Officer": "actor", "Reason": "reason"},
        )
    ]

    def links(self, row: Posting) -> Iterable[Link]:
        return [(row.revision.path, _("The result"))] if row.revision else []


class LineAdmin(SearchByPlayer):
    list_display = ("date", "player", "point_type", "points", "kind", "label", "posting_id")
    fields = ("pages", "player", "date", "point_type", "points", "kind", "label", "how", "posting")
    resource_classes = [
        export_resource(
            Line,
            PLAYER_COLUMNS
            | {"Date": "date", "Type": "point_type", "Points": "hundredths"}
            | {"Posted as": "kind", "Event": "label", "Posting": "posting_id"},
            points="hundredths",
        )
    ]

    @admin.display(description=_("Points"))
    def points(self, line: Line) -> Decimal:
        return to_decimal(line.hundredths)

    @admin.display(description=_("Working"))
    def how(self, line: Line) -> str:
        return "\n".join(f"{step.text} {step.clause}" for step in line.steps)


class StandingAdmin(SearchByPlayer):
    list_display = ("player", "points", "title")
    fields = ("pages", *list_display)
    ordering = ("-log_key", "player_id")
    resource_classes = [export_resource(Standing, PLAYER_COLUMNS | {"Total": "total", "Rank": "rank"}, points="total")]

    @admin.display(description=_("Total"))
    def points(self, standing: Standing) -> Decimal:
        return to_decimal(standing.total)

    @admin.display(description=_("Title"))
    def title(self, standing: Standing) -> str:
        return standing.rank


class RankChangeAdmin(SearchByPlayer):
    list_display = ("date", "player", "title", "kind", "voided_at")
    exclude = ("edition",)
    list_filter = ("kind",)
    resource_classes = [
        export_resource(
            RankChange,
            PLAYER_COLUMNS
            | {"Date": "date", "Title": "title", "Kind": "kind", "Rulebook": "edition", "Voided": "voided_at"},
        )
    ]
