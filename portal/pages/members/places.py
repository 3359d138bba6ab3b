"""The officers' lists of clubs, districts and regions, and each club's affiliation."""

from decimal import Decimal
from functools import partial
from typing import Any, cast

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only
from portal.pages.members.form_pages import edit_form_of, form_page, reason_field, region_field, regions_of
from portal.pages.paging import page_of
from registry import access, audit
from registry.membership import places
from registry.membership.places import LIST_KEEPERS, Place
from registry.models.places import Affiliation, Club, District, Region, Zone
from rulesets.amounts import to_decimal

KINDS: dict[str, type[Place]] = {"club": Club, "district": District, "region": Region, "zone": Zone}


@officers_only(*access.SECRETARIES)
def clubs(request: SignedInRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    found = places.clubs_of(request.user, request.register.today()).filter(name__icontains=text).order_by("name", "pk")
    context = {"page": page_of(request, found), "q": text, "may_add": access.offices(request.user, *LIST_KEEPERS)}
    return render(request, "members/clubs.html", context)


@officers_only(*access.SECRETARIES)
def club(request: SignedInRequest, pk: int) -> HttpResponse:
    today = request.register.today()
    club = get_object_or_404(places.clubs_of(request.user, today), pk=pk)
    context = {
        "club": club,
        "may_edit": places.editable_by(request.user, club),
        "may_merge": access.is_secretariat(request.user),
        "may_affiliate": places.may_affiliate(request.user, club),
        "officers": access.appointments_on(today).filter(club=club),
        "page": page_of(request, audit.trail_of(club)),
    }
    return render(request, "members/club.html", context)


@officers_only(*LIST_KEEPERS)
def regions(request: SignedInRequest) -> HttpResponse:
    secretariat = access.is_secretariat(request.user)
    context = {
        "regions": regions_of(request.user).select_related("zone").prefetch_related("districts"),
        "zones": Zone.objects.all() if secretariat else None,
        "is_secretariat": secretariat,
        "has_fees": bool(request.register.edition.book.policy.fees),
    }
    return render(request, "members/regions.html", context)


@officers_only(*access.KEEPERS)
def edit(request: SignedInRequest, kind: str, pk: int | None = None) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    model, register, own_regions = KINDS[kind], request.register, regions_of(request.user)
    place = cast(Place, get_object_or_404(model, pk=pk)) if pk else model()
    if not pk and isinstance(place, Club | District):
        access.require(own_regions.exists() or access.is_secretariat(request.user))
        place.region = own_regions[0]
    access.require(bool(editable := places.editable_by(request.user, place)))
    fields = forms.fields_for_model(
        model, [name for name in editable if name not in {"website", *register.lacking_fields}]
    )
    if "website" in editable:
        fields["website"] = forms.URLField(label=_("Website"), max_length=200, required=False, assume_scheme="https")
    if "region" in fields:
        fields["region"] = region_field(register, own_regions)
    if "district" in fields:
        districts = District.objects.filter(region__in=own_regions)
        fields["district"] = forms.ModelChoiceField(districts, label=_("District"), required=False)
    if pk:
        fields["reason"] = reason_field()
    back = reverse("members:regions")
    if kind == "club":
        back = reverse("members:club", args=[pk]) if pk else reverse("members:clubs")
    word = register.federation.words.region if kind == "region" else kind
    return form_page(
        request,
        edit_form_of(request, fields, forms.model_to_dict(place, editable) if pk else {}),
        partial(places.save_place, request.user, place),
        back,
        title=place.name or _("New %s") % word,
        page=page_of(request, audit.trail_of(place)) if pk and kind != "club" else None,
    )


@officers_only(*LIST_KEEPERS)
def affiliation(request: SignedInRequest, pk: int, period_pk: int | None = None) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    access.require(places.may_affiliate(request.user, club))
    period = get_object_or_404(club.affiliations, pk=period_pk) if period_pk else Affiliation(club=club)
    fields = forms.fields_for_model(Affiliation, ["starts", "ends"]) | {"reason": reason_field()}
    fields["starts"].help_text = _("Once any period is on record, a game counts only if it was played within one.")
    if places.AFFILIATION_FEE in request.register.edition.book.policy.fees:
        usual = None if period_pk else request.register.fee_amount(places.AFFILIATION_FEE)
        fields["fee"] = forms.DecimalField(
            label=_("Fee to collect (%s)") % request.register.federation.currency,
            help_text=_("It joins the fees that are owed to you. Confirm its payment there, and it has a receipt."),
            initial=usual and to_decimal(usual),
            required=False,
            min_value=Decimal(0),
            max_digits=10,
            decimal_places=2,
        )

    def save(fee: Decimal | None = None, **said: Any) -> None:
        places.set_affiliation(request.user, period, fee=int((fee or 0) * 100), **said)

    form = edit_form_of(request, fields, forms.model_to_dict(period))
    return form_page(request, form, save, reverse("members:club", args=[pk]), title=_("Affiliation"), lead=club)
