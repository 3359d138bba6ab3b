"""The secretariat's list of held awards."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from awards.corrections.held import UNIDENTIFIED, expired_filter, expires_on, held_awards, payable_awards
from awards.models.results import Unpaid
from awards.posting.holds import MEMBERSHIP, STATUS
from portal.middleware import SignedInRequest
from portal.pages.gates import secretariat_only
from portal.pages.paging import page_of


class HeldFilter(forms.Form):
    show = forms.ChoiceField(
        label=gettext_lazy("Show"),
        choices=[
            ("", gettext_lazy("Still payable")),
            (",".join(UNIDENTIFIED), gettext_lazy("With no player")),
            (",".join(STATUS), gettext_lazy("Needing a ruling")),
            (",".join(MEMBERSHIP), gettext_lazy("Lapsed or not registered")),
            (Unpaid.WITHHELD, gettext_lazy("Withheld")),
            (Unpaid.DUPLICATE, gettext_lazy("A second place in one event")),
            ("expired", gettext_lazy("Lost for good")),
        ],
        required=False,
    )


@secretariat_only
def held(request: SignedInRequest) -> HttpResponse:
    form = HeldFilter(request.GET)
    if not request.register.has.membership_holds:
        shown = form.fields["show"].widget
        shown.choices = [choice for choice in shown.choices if choice[0] not in (",".join(MEMBERSHIP), "expired")]
    show = form.cleaned_data["show"] if form.is_valid() else ""
    if show == "expired":
        rows = held_awards().filter(expired_filter(request.register))
    elif show:
        rows = held_awards().filter(hold__in=show.split(",")).exclude(expired_filter(request.register))
    else:
        rows = payable_awards(request.register)
    page = page_of(request, rows)
    context = {"form": form, "page": page, "rows": [(award, expires_on(award)) for award in page]}
    return render(request, "corrections/held.html", context | {"today": request.register.today()})
