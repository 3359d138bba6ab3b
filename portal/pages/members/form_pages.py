"""Helpers for a page that is one form, and the fields that most such forms have."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portal.middleware import Request
from portal.pages.edit_forms import EditForm
from portal.pages.gates import refusals_on
from registry import access
from registry.models.places import Region
from registry.models.register import Register
from registry.models.users import User

Fields = Mapping[str, forms.Field]


def form_of(request: Request, fields: Fields, initial: Mapping[str, Any] | None = None) -> forms.Form:
    return _build(forms.Form, request, fields, initial or {})


def edit_form_of(request: Request, fields: Fields, stored: Mapping[str, Any]) -> forms.Form:
    """Return a form filled in with stored values. It is refused if they change while it is open."""
    return _build(EditForm, request, fields, stored)


def _build(form_class: type[forms.Form], request: Request, fields: Fields, initial: Mapping[str, Any]) -> forms.Form:
    sent = request.method == "POST"
    form = form_class(request.POST if sent else None, request.FILES if sent else None, initial=dict(initial))
    form.fields.update(fields)
    for field in form.fields.values():
        if isinstance(field.widget, forms.Textarea):
            field.widget.attrs["rows"] = 3
    return form


def form_page(
    request: Request,
    form: forms.Form,
    save: Callable[..., object],
    back: str,
    template: str = "members/form.html",
    done: str = "",
    **context: Any,
) -> HttpResponse:
    """Show a form and, when it is valid, call `save` with its values and redirect to `back`.

    A refusal shows on the form.
    """
    if form.is_valid():
        with refusals_on(form):
            save(**form.cleaned_data)
            messages.success(request, done or _("Saved."))
            return redirect(back)
    return render(request, template, {"form": form, "back": back, **context})


def reason_field(required: bool = True) -> forms.CharField:
    about = _("Kept on record, with your name.")
    return forms.CharField(label=_("Reason"), help_text=about, max_length=2_000, required=required)


def day_field(register: Register, label: str, help_text: str = "") -> forms.DateField:
    return forms.DateField(label=label, help_text=help_text, initial=register.today())


def regions_of(user: User) -> QuerySet[Region]:
    """Return the regions whose clubs and districts the user may edit."""
    own = [office.region_id for office in access.offices(user, access.Role.REGION) if office.region_id]
    return Region.objects.all() if access.is_secretariat(user) else Region.objects.filter(pk__in=own)


def region_field(register: Register, regions: QuerySet[Region] | None = None, **options: Any) -> forms.ModelChoiceField:
    """Build a region field. If it is required and there is only one region, it is hidden and preset."""
    regions = Region.objects.all() if regions is None else regions
    options.setdefault("label", capfirst(register.federation.words.region))
    field = forms.ModelChoiceField(regions, **options)
    if field.required and regions.count() == 1:
        field.initial, field.disabled, field.widget = regions.get(), True, forms.HiddenInput()
    return field


def date_order_field() -> forms.ChoiceField:
    choices = [
        ("", gettext_lazy("Day first, and ask if one is doubtful")),
        ("dmy", gettext_lazy("Day, month, year: 31/12/05")),
        ("mdy", gettext_lazy("Month, day, year: 12/31/05")),
        ("ymd", gettext_lazy("Year, month, day: 05/12/31")),
    ]
    return forms.ChoiceField(label=gettext_lazy("Order of dates"), choices=choices, required=False)
