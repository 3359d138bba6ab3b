"""One member's dues: renewing, and the periods that are paid up."""

from functools import partial

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only, signed_in
from portal.pages.members.form_pages import day_field, edit_form_of, form_of, form_page, reason_field
from portal.pages.members.record import private_record
from registry import access
from registry.fees import dues, renewals
from registry.models.facts import Dues
from registry.models.fees import Charge


@signed_in
def of_member(request: SignedInRequest, pk: int) -> HttpResponse:
    require_dues(request)
    player, register = private_record(request, pk), request.register
    form = form_of(request, {"year": forms.IntegerField()})
    if form.is_valid():
        with refusals_on(request):
            return redirect(renewals.renewal_charge(request.user, player, form.cleaned_data["year"]))
    standing = dues.standing_of(register, player)
    collected = player.collected_renewals.unsettled().filter(year__in=standing.payable_years).select_related("club")
    context = {
        "player": player,
        "standing": standing,
        "collected": collected,
        "years": [year for year in standing.payable_years if year not in {row.year for row in collected}],
        "amount": register.fee_amount(dues.RENEWAL),
        "to_region": register.edition.book.policy.fees[dues.RENEWAL].owed_to == "region",
        "open": player.charges.filter(fee=dues.RENEWAL, state__in=Charge.OPEN).first(),
        "may_renew": access.is_self(request.user, player) or access.may_manage(request.user, player),
        "is_secretariat": access.is_secretariat(request.user),
    }
    return render(request, "members/dues.html", context)


@secretariat_only
def state_period(request: SignedInRequest, pk: int) -> HttpResponse:
    require_dues(request)
    player = private_record(request, pk)
    about = _("No receipt is issued. Points that were held in this period for a lapse are restored.")
    fields = {
        "starts": day_field(request.register, _("From"), about),
        "ends": forms.DateField(label=_("Paid until")),
        "reason": reason_field(),
    }
    save, back = partial(renewals.state_period, request.user, player), reverse("members:dues", args=[pk])
    return form_page(request, form_of(request, fields), save, back, title=_("Record a paid-up period"), lead=player)


@secretariat_only
def correct_period(request: SignedInRequest, pk: int) -> HttpResponse:
    period = get_object_or_404(Dues, pk=pk)
    about = _("Only for a date that was wrong: awards are held or released to match. A renewal is a new period.")
    fields = {
        "starts": forms.DateField(label=_("From"), help_text=_("Leave it empty if it is not known."), required=False),
        "ends": forms.DateField(label=_("Paid until"), help_text=about),
        "reason": reason_field(),
    }
    return form_page(
        request,
        edit_form_of(request, fields, forms.model_to_dict(period, ["starts", "ends"])),
        partial(renewals.correct_period, request.user, period),
        _dues_page(request, period),
        title=_("Correct a paid-up period"),
        lead=f"{period.player}: {period}",
    )


@secretariat_only
def strike_period(request: SignedInRequest, pk: int) -> HttpResponse:
    period = get_object_or_404(Dues, pk=pk)
    return form_page(
        request,
        form_of(request, {"reason": reason_field()}),
        partial(renewals.strike_period, request.user, period),
        _dues_page(request, period),
        title=_("Strike out a paid-up period"),
        lead=f"{period.player}: {period}",
    )


def _dues_page(request: SignedInRequest, period: Dues) -> str:
    """Return the member's dues page, or their record if the federation has no dues but has imported periods."""
    return reverse("members:dues" if dues.has_dues(request.register) else "members:member", args=[period.player_id])


def require_dues(request: SignedInRequest) -> None:
    if not dues.has_dues(request.register):
        raise Http404
