"""Registering as an online organiser, and the secretariat's list of those who have."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only, refusals_on
from portal.pages.paging import page_of
from registry import access
from tournaments.models.calendar import OnlineOrganiser
from tournaments.permissions import SENDERS
from tournaments.sanctions import online

A_PAGE = 40


class OrganiserForm(forms.Form):
    def __init__(self, request: SignedInRequest) -> None:
        super().__init__(request.POST or None, initial={"name": str(request.user)})
        periods = online.open_half_years(request.register)
        self.fields["name"] = forms.CharField(label=_("Name under which you run events"), max_length=200)
        self.fields["day"] = forms.TypedChoiceField(
            label=_("Half-year"),
            choices={first.isoformat(): f"{date_format(first)} – {date_format(last)}" for first, last in periods},
            coerce=forms.DateField().clean,
        )


@officers_only(*SENDERS)
def organisers(request: SignedInRequest) -> HttpResponse:
    if not online.is_offered(request.register):
        raise Http404
    form = OrganiserForm(request)
    if form.is_valid():
        with refusals_on(form):
            charge = online.register_organiser(request.user, **form.cleaned_data).charge
            return redirect(charge or "calendar:organisers")
    listed = OnlineOrganiser.objects.select_related("user", "charge")
    if not access.is_secretariat(request.user):
        listed = listed.filter(user=request.user)
    context = {
        "form": form,
        "fee": request.register.fee_amount(online.FEE) or 0,
        "page": page_of(request, listed, A_PAGE),
    }
    return render(request, "calendar/organisers.html", context)
