"""The guided set-up: the federation's own details, then the way to each list that the portal needs."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from awards.moving_in import set_up
from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from registry.access import appointments_on
from registry.models.places import Club, Region
from registry.models.register import Register

DETAILS = ("name", "email", "signatory", "signatory_title", "self_approval")
MOST_LOGO_BYTES = 5 * 2**20


class Step(NamedTuple):
    title: str
    state: str
    done: bool
    page: str
    import_kind: str = ""


class DetailsForm(forms.Form):
    logo = forms.FileField(
        label=gettext_lazy("Logo"), required=False, help_text=gettext_lazy("PNG or JPEG. It goes on pages and cards.")
    )

    def __init__(self, register: Register, *args: Any) -> None:
        super().__init__(*args, initial=forms.model_to_dict(register, DETAILS))
        self.fields = forms.fields_for_model(Register, DETAILS) | self.fields
        self.order_fields(["name", "logo"])

    def clean_logo(self) -> object:
        if (logo := self.cleaned_data["logo"]) and logo.size > MOST_LOGO_BYTES:
            raise forms.ValidationError(_("That file is larger than the limit of 5 MB."))
        return logo


@secretariat_only
def details(request: SignedInRequest) -> HttpResponse:
    form = DetailsForm(request.register, *([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        with refusals_on(form):
            if logo := form.cleaned_data.pop("logo"):
                set_up.change_logo(request.user, logo)
            set_up.change_details(request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("moving_in:set-up-lists")
    return render(request, "moving_in/set_up.html", {"form": form})


@secretariat_only
def lists(request: SignedInRequest) -> HttpResponse:
    register = request.register
    regions, clubs, listed = Region.objects.count(), Club.objects.count(), _("%s on the list.")
    unset = [fee.label for key, fee in register.edition.book.policy.fees.items() if register.fee_amount(key) is None]
    fees = [_("No amount yet for: %s.") % ", ".join(unset)] if unset else [_("Every fee has its amount.")]
    if not register.payment_details:
        fees.append(_("Members cannot see how to pay until there are bank details."))
    staff = appointments_on(register.today()).values("user").distinct().count()
    steps = [
        Step(capfirst(register.federation.words.regions), listed % regions, regions > 0, "members:regions", "regions"),
        Step(_("Clubs"), listed % clubs, clubs > 0, "members:clubs", "clubs"),
        Step(_("Fees"), " ".join(fees), bool(register.payment_details), "members:fee_settings"),
        Step(_("Staff"), _("%s in office, counting you.") % staff, staff > 1, "members:staff"),
    ]
    return render(request, "moving_in/set_up_lists.html", {"steps": steps})


@require_POST
@secretariat_only
def finish(request: SignedInRequest) -> HttpResponse:
    set_up.finish(request.user)
    return redirect("moving_in:overview")
