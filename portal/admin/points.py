"""The admin's tables of results, the ledger and what derives from it. None can be changed here."""

from decimal import Decimal

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from awards.models.ledger import Line
from awards.models.standings import Standing
from portal.admin.site import OfPlayers, ReadOnly
from rulesets.amounts import to_decimal


class Events(ReadOnly):
    list_display = ("date", "name", "code", "scale_key", "region", "club")
    list_select_related = ("region", "club")
    search_fields = ("name", "=code")


class Revisions(ReadOnly):
    list_display = ("date", "name", "number", "state", "author", "approved_by")
    list_select_related = ("author", "approved_by")
    list_filter = ("state",)
    search_fields = ("name",)
    exclude = ("file",)


class Postings(ReadOnly):
    list_display = ("recorded_at", "source", "actor", "reason")
    list_select_related = ("actor",)
    search_fields = ("source__exact",)


class Lines(OfPlayers):
    list_display = ("date", "player", "point_type", "points", "kind", "label", "posting_id")
    fields = ("player", "date", "point_type", "points", "kind", "label", "how", "posting")

    @admin.display(description=_("Points"))
    def points(self, line: Line) -> Decimal:
        return to_decimal(line.hundredths)

    @admin.display(description=_("Working"))
    def how(self, line: Line) -> str:
        return "\n".join(f"{step.text} {step.clause}" for step in line.steps)


class Log(OfPlayers):
    list_display = fields = ("player", "points", "rank")
    ordering = ("-log_key", "player_id")

    @admin.display(description=_("Total"))
    def points(self, standing: Standing) -> Decimal:
        return to_decimal(standing.total)


class RankHistory(OfPlayers):
    list_display = ("date", "player", "title", "kind", "edition", "voided_at")
    list_filter = ("kind",)
