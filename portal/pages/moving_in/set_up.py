"""The guided set-up: the federation's details, its fees, and the way to each list that the portal needs."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from awards.moving_in import set_up
from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.moving_in.set_up_forms import DetailsForm, FeesForm, StepForm
from registry.access import appointments_on
from registry.models.places import Club, Region

STEPS = {
    "moving_in:set-up": _("Name and logo"),
    "moving_in:fees": _("Fees"),
    "moving_in:lists": _("Clubs and staff"),
    "moving_in:overview": _("Your records"),
}


class Listed(NamedTuple):
    title: str
    size: int
    page: str
    import_kind: str = ""


@secretariat_only
def details(request: SignedInRequest) -> HttpResponse:
    return _ask(request, DetailsForm, step=0)


@secretariat_only
def fees(request: SignedInRequest) -> HttpResponse:
    return _ask(request, FeesForm, step=1)


@secretariat_only
def lists(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        set_up.finish(request.user)
        return redirect("moving_in:overview")
    staff = appointments_on(request.register.today()).values("user").distinct().count()
    listed = [
        Listed(
            capfirst(request.register.federation.words.regions), Region.objects.count(), "members:regions", "regions"
        ),
        Listed(str(_("Clubs")), Club.objects.count(), "members:clubs", "clubs"),
        Listed(str(_("Staff")), staff, "members:staff"),
    ]
    return render(request, "moving_in/set_up.html", {"steps": STEPS, "step": 2, "lists": listed})


def _ask(request: SignedInRequest, form_class: type[StepForm], step: int) -> HttpResponse:
    form = form_class(request.register, *([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        with refusals_on(form):
            form.save(request.user)
            messages.success(request, _("Saved."))
            return redirect(list(STEPS)[step + 1])
    return render(request, "moving_in/set_up.html", {"steps": STEPS, "step": step, "form": form})
