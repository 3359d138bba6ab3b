"""The forms that change a member's record."""

import datetime
from functools import partial
from typing import Any

from django import forms
from django.core.files import File
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import secretariat_only, signed_in
from portal.pages.members.form_pages import day_field, edit_form_of, form_of, form_page, reason_field
from portal.pages.members.person_fields import person_fields, photo_field
from portal.pages.members.record import private_record
from registry import access
from registry.membership import details, discipline, numbers
from registry.models.facts import Status
from registry.models.players import Player


def record_page(player: Player) -> str:
    return reverse("members:member", args=[player.pk])


@signed_in
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    editable, own = details.editable_by(request.user, player), access.is_self(request.user, player)
    access.require(bool(editable))
    fields = person_fields(editable, player, own) | {"photo": photo_field()}
    if player.photo:
        fields["no_photo"] = forms.BooleanField(label=_("Remove the photo"), required=False)
    if not own:
        fields["reason"] = reason_field()

    @transaction.atomic
    def save(photo: File | None, no_photo: bool = False, **answers: Any) -> None:
        details.change_details(request.user, player, **answers)
        if photo or no_photo:
            details.change_photo(request.user, player, photo)

    form = edit_form_of(request, fields, forms.model_to_dict(player, editable))
    return form_page(request, form, save, record_page(player), title=_("Edit details"), lead=player)


@signed_in
def rename(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    access.require(access.may_manage(request.user, player))
    about = _("The old name can still be searched for, and old certificates stay valid.")
    fields = {
        "typed": forms.CharField(label=_("New name"), help_text=about, max_length=200, initial=player.name),
        "day": day_field(request.register, _("From")),
        "reason": reason_field(),
    }
    save = partial(details.change_name, request.user, player)
    return form_page(
        request, form_of(request, fields), save, record_page(player), title=_("Change the name"), lead=player
    )


@secretariat_only
def renumber(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    about = _("The old ID will still lead to this member, and is never given to another.")
    fields = {"typed": forms.CharField(label=_("New ID"), help_text=about, max_length=40), "reason": reason_field()}
    save = partial(numbers.renumber, request.user, player)
    return form_page(
        request, form_of(request, fields), save, record_page(player), title=_("Change the ID"), lead=player
    )


@signed_in
def penalise(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    access.require(bool(discipline.authority_over(request.user, player)))
    kinds = [(kind.value, kind.label) for kind in discipline.PENALTIES]
    about = _(
        "Points won while suspended or expelled are held, including those already posted. "
        "An expelled member holds no office."
    )
    fields = {
        "kind": forms.ChoiceField(label=_("Decision"), choices=kinds, widget=forms.RadioSelect, help_text=about),
        "starts": day_field(request.register, _("First day")),
        "ends": forms.DateField(label=_("Last day"), required=False),
        "reason": reason_field(),
    }
    save = partial(discipline.impose, request.user, player)
    return form_page(request, form_of(request, fields), save, record_page(player), title=_("Discipline"), lead=player)


@signed_in
def lift(request: SignedInRequest, pk: int) -> HttpResponse:
    penalty = get_object_or_404(Status, pk=pk)
    access.require(discipline.may_lift(request.user, penalty))
    about = _(
        "The penalty still applies on this day, so yesterday reinstates the member now. "
        "Leave it empty to quash the penalty, as if it had never been imposed."
    )
    served = min(request.register.today() - datetime.timedelta(days=1), penalty.ends or datetime.date.max)
    initial = served if served >= penalty.starts else None
    last_day = forms.DateField(label=_("Last day"), help_text=about, required=False, initial=initial)
    return form_page(
        request,
        form_of(request, {"last_day": last_day, "reason": reason_field()}),
        partial(discipline.lift, request.user, penalty),
        record_page(penalty.player),
        title=_("End or quash a penalty"),
        lead=f"{penalty.player}: {penalty}",
    )


@signed_in
def correct_penalty_dates(request: SignedInRequest, pk: int) -> HttpResponse:
    penalty = get_object_or_404(Status, pk=pk)
    access.require(discipline.may_lift(request.user, penalty))
    fields = {
        "starts": forms.DateField(label=_("First day"), help_text=_("Awards are held or released to match.")),
        "ends": forms.DateField(label=_("Last day"), help_text=_("Leave it empty if there is none."), required=False),
        "reason": reason_field(),
    }
    return form_page(
        request,
        edit_form_of(request, fields, forms.model_to_dict(penalty, ["starts", "ends"])),
        partial(discipline.correct_dates, request.user, penalty),
        record_page(penalty.player),
        title=_("Correct the dates of a penalty"),
        lead=f"{penalty.player}: {penalty}",
    )


@secretariat_only
def correct_joining(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    fields = forms.fields_for_model(Player, ["joined", "guest"]) | {"reason": reason_field()}
    if not (request.register.has.foreign_guests or player.guest):
        fields["guest"].widget, fields["guest"].disabled = forms.HiddenInput(), True
    fields["joined"].help_text = _("Leave it empty if it is not known. Awards are held or released to match.")
    return form_page(
        request,
        edit_form_of(request, fields, forms.model_to_dict(player, ["joined", "guest"])),
        partial(details.correct_joining, request.user, player),
        record_page(player),
        title=_("Correct the date of joining"),
        lead=player,
    )
