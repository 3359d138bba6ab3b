"""The admin's tables of dated facts: dues, statuses, grades and achievements."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Field
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from awards.closings import grading
from awards.corrections import deaths, honours, statuses
from portal.admin.exports import export_resource
from portal.admin.people import PLAYER_COLUMNS
from portal.admin.site import KindsInUse, Link, PlayerFactAdmin, player_links
from registry.fees import renewals
from registry.fees.dues import has_dues
from registry.membership import discipline
from registry.models.facts import Dues, Grade, Honour, Status
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal


class DuesAdmin(PlayerFactAdmin):
    """A period that a payment bought is read-only: cancel the payment, from the member's record."""

    list_display = ("player", "starts", "ends", "reason")
    fields = ("player", "starts", "ends")
    resource_classes = [
        export_resource(Dues, PLAYER_COLUMNS | {"From": "starts", "Paid until": "ends", "Reason": "reason"})
    ]

    def is_used(self, register: Register) -> bool:
        return has_dues(register)

    def may_change(self, actor: User, row: Dues) -> bool:
        return not row.was_bought

    def add(self, actor: User, reason: str, **values: Any) -> Dues:
        return renewals.state_period(actor, reason=reason, **values)

    def change(self, actor: User, stored: Dues, reason: str, **values: Any) -> None:
        renewals.correct_period(actor, stored, reason=reason, **values)

    def remove(self, actor: User, row: Dues, reason: str) -> None:
        renewals.strike_period(actor, row, reason)


class StatusAdmin(PlayerFactAdmin):
    list_display = ("player", "kind", "starts", "ends", "reason")
    list_filter = (("kind", KindsInUse),)
    fields = ("player", "kind", "starts", "ends")
    fixed_fields = ("player", "kind")
    resource_classes = [
        export_resource(
            Status, PLAYER_COLUMNS | {"Status": "kind", "From": "starts", "Until": "ends", "Reason": "reason"}
        )
    ]

    def formfield_for_choice_field(self, db_field: Field, request: Any, **kwargs: Any) -> Any:
        about = _("A retirement must be confirmed, so it is recorded on the player's own page, under Corrections.")
        offered = [(kind.value, kind.label) for kind in Status.Kind if kind != Status.Kind.RETIRED]
        errors = {"invalid_choice": about}
        hint = about if request.register.has.retirement else ""
        return db_field.formfield(choices=[("", "---------"), *offered], help_text=hint, error_messages=errors)

    def may_change(self, actor: User, row: Status) -> bool:
        return row.kind not in discipline.PENALTIES or discipline.may_lift(actor, row)

    def add(self, actor: User, reason: str, **values: Any) -> Status:
        if values["kind"] in discipline.PENALTIES:
            if not discipline.authority_over(actor, values["player"]):
                raise Refusal(str(_("This is your own record, so a colleague must decide.")))
            return discipline.impose(actor, reason=reason, **values)
        statuses.require_no_end(values["ends"])
        return deaths.record_death(actor, values["player"], values["starts"], reason)

    def change(self, actor: User, stored: Status, reason: str, **values: Any) -> None:
        service = discipline if stored.kind in discipline.PENALTIES else statuses
        service.correct_dates(actor, stored, reason=reason, **values)

    def remove(self, actor: User, row: Status, reason: str) -> None:
        if row.kind in discipline.PENALTIES:
            discipline.lift(actor, row, None, reason)
        else:
            statuses.undo_status(actor, row, reason)


class GradeAdmin(PlayerFactAdmin):
    """A grade from a yearly grading is read-only: the committee's decision sets it aside."""

    list_display = ("player", "grade", "starts", "reason")
    fields = ("player", "grade", "starts")
    resource_classes = [
        export_resource(Grade, PLAYER_COLUMNS | {"Grade": "grade", "From": "starts", "Reason": "reason"})
    ]

    def is_used(self, register: Register) -> bool:
        return register.has.grades

    def formfield_for_dbfield(self, db_field: Field, request: Any, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "grade":
            grades = request.register.edition.book.policy.grades
            return forms.ChoiceField(label=_("Grade"), choices={grade: grade for grade in grades})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def links(self, row: Grade) -> Iterable[Link]:
        yield from player_links(row.player)
        if grading.grading_terms(Register.current()):
            yield reverse("closings:set-grade", args=[row.player_id]), _("Change the grade")

    def has_add_permission(self, request: Any) -> bool:
        return super().has_add_permission(request) and bool(grading.grading_terms(request.register))

    def may_change(self, actor: User, row: Grade) -> bool:
        return not grading.follows_a_close(row)

    def add(self, actor: User, reason: str, **values: Any) -> Grade:
        return grading.set_grade(actor, reason=reason, **values)

    def change(self, actor: User, stored: Grade, reason: str, **values: Any) -> Grade:
        self.remove(actor, stored, reason)
        return self.add(actor, reason, player=stored.player, **values)

    def remove(self, actor: User, row: Grade, reason: str) -> None:
        grading.remove_grade(actor, row, reason)


class HonourAdmin(PlayerFactAdmin):
    """A win in a posted result is read-only: correct the result."""

    list_display = ("player", "kind", "date", "reason")
    fields = ("player", "kind", "date")
    resource_classes = [
        export_resource(Honour, PLAYER_COLUMNS | {"Honour": "kind", "Date": "date", "Reason": "reason"})
    ]

    def is_used(self, register: Register) -> bool:
        return register.has.honours

    def formfield_for_dbfield(self, db_field: Field, request: Any, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "kind":
            return forms.ChoiceField(label=_("Achievement"), choices=honours.honour_labels(request.register))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def links(self, row: Honour) -> Iterable[Link]:
        yield reverse("closings:achievements", args=[row.player_id]), _("Achievements")
        if honours.follows_an_event(row):
            yield reverse("public:event", args=[row.source.removeprefix("event:")]), _("The result")

    def may_change(self, actor: User, row: Honour) -> bool:
        return not honours.follows_an_event(row)

    def add(self, actor: User, reason: str, **values: Any) -> Honour:
        return honours.record_honour(actor, reason=reason, **values)

    def change(self, actor: User, stored: Honour, reason: str, **values: Any) -> None:
        honours.correct_honour(actor, stored, reason=reason, **values)

    def remove(self, actor: User, row: Honour, reason: str) -> None:
        honours.remove_honour(actor, row, reason)
