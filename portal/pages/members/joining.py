"""The public's three steps to register, and a director's pages for registering newcomers and guests at an event."""

import uuid
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from portal.middleware import Request, SignedInRequest
from portal.pages.gates import officers_only, refusals_on
from portal.pages.limits import rate_limited
from portal.pages.members.form_pages import form_of, region_field
from portal.pages.members.person_fields import person_fields, photo_field
from portal.pages.website.texts import page_sections
from registry.fees.dues import REGISTRATION
from registry.membership import joining
from registry.models.applications import Application
from registry.models.places import Region
from registry.models.register import Register
from registry.models.website import SitePage
from registry.players.search import find_players


def search(request: Request) -> HttpResponse:
    """Let an applicant check whether they are already registered. It shows only what the public search does."""
    name = request.GET.get("name", "").strip()[:200]
    context = {"name": name, "found": find_players(name, limit=8) if name else [], **_terms(request.register)}
    return render(request, "members/join_search.html", context)


@rate_limited("join")
def apply(request: Request) -> HttpResponse:
    fields = _applicant_fields(request.register, own=True)
    fields["born"].required = True
    fields["mobile"].help_text = _("Give this or an email address.")
    form = form_of(request, fields, {"name": request.GET.get("name", "")})
    if form.is_valid() and not (form.cleaned_data["email"] or form.cleaned_data["mobile"]):
        form.add_error("mobile", _("Give a mobile number or an email address, so that we can reach you."))
    if form.is_valid():
        with refusals_on(form):
            photo = form.cleaned_data.pop("photo")
            return redirect(joining.apply(Application(**form.cleaned_data), photo))
    notice = page_sections(request.register, SitePage.Name.PRIVACY)
    return render(
        request, "members/join_details.html", {"form": form, "privacy_notice": notice, **_terms(request.register)}
    )


@never_cache
def progress(request: Request, token: uuid.UUID) -> HttpResponse:
    return render(request, "members/join_progress.html", {"application": get_object_or_404(Application, token=token)})


@officers_only(*joining.RECRUITERS)
def on_the_spot(request: SignedInRequest) -> HttpResponse:
    register = request.register
    fields = _applicant_fields(register, own=False)
    if joining.regions_recruited_by(request.user).count() < Region.objects.count():
        fields["region"].help_text = _("Of residence or of work. A newcomer from outside your own applies online.")
    if register.fee_amount(REGISTRATION):
        fields["reference"] = forms.CharField(
            label=_("How the fee was paid"),
            help_text=_("The payment's reference, or who has the cash."),
            max_length=100,
            required=not register.edition.book.policy.temporary_id_pattern,
        )
    if request.method == "POST":
        fields["distinct"] = forms.BooleanField(label=_("This is somebody else"), required=False)
    home = next((office for office in request.user.offices if office.place), None)
    region = home and home.home_region
    form = form_of(request, fields, {"region": region, "club": home and home.club_id} if region else {})
    form.order_fields(["distinct", "name", "region", "reference"])
    if form.is_valid():
        with refusals_on(form):
            answers = form.cleaned_data
            extras = {name: answers.pop(name) for name in ("photo", "reference", "distinct") if name in answers}
            return redirect(joining.register_on_the_spot(request.user, Application(**answers), **extras))
    notice = page_sections(register, SitePage.Name.PRIVACY)
    return render(request, "members/spot.html", {"form": form, "privacy_notice": notice, **_terms(register)})


@officers_only(*joining.RECRUITERS)
def guest(request: SignedInRequest) -> HttpResponse:
    form = form_of(request, person_fields(["name", "country"], own=False))
    form.fields["name"].help_text, form.fields["country"].required = "", True
    if form.is_valid():
        with refusals_on(form):
            added = joining.add_guest(request.user, **form.cleaned_data)
            messages.success(request, _("Enter %(name)s in results as %(number)s.") % vars(added))
            return redirect("members:guest")
    limit = request.register.edition.book.policy.foreign_tournaments
    return render(request, "members/guest.html", {"form": form, "limit": limit})


def _applicant_fields(register: Register, own: bool) -> dict[str, forms.Field]:
    return {
        "token": forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4),
        **person_fields(["name"], own=own),
        "region": region_field(register, help_text=_("Of residence or of work.")),
        **person_fields(["club", "born", "sex", "mobile", "email", "address", "online_name"], own=own),
        "photo": photo_field(),
    }


def _terms(register: Register) -> dict[str, Any]:
    return {"fee": register.fee_amount(REGISTRATION), "notice": register.edition.book.policy.register_days_before}
