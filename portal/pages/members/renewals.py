"""Recording many renewals at once."""

import re

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only, refusals_on
from portal.pages.members.dues import require_dues
from portal.pages.members.fees import payment_fields
from portal.pages.members.form_pages import form_of
from portal.pages.paging import page_of
from registry import access
from registry.fees import dues, renewals
from registry.fees.charges import COLLECTORS
from registry.fees.renewals import RENEWAL_SEASON
from registry.membership.places import clubs_of
from registry.models.players import Player
from registry.players.lookup import players_by_number
from registry.players.roster import members
from registry.players.standing import memberships_on, paid_for
from rulesets.refusal import Refusal
from rulesets.result import id_key


@officers_only(*COLLECTORS)
def in_bulk(request: SignedInRequest) -> HttpResponse:
    require_dues(request)
    register, today = request.register, request.register.today()
    usual = (today + RENEWAL_SEASON).year
    filters = forms.Form({"year": usual} | request.GET.dict())
    years = [(year, str(year)) for year in (today.year, today.year + 1)]
    filters.fields["year"] = forms.TypedChoiceField(label=_("Year"), choices=years, coerce=int, required=False)
    clubs = clubs_of(request.user, today)
    filters.fields["club"] = forms.ModelChoiceField(clubs, label=_("Club"), required=False, empty_label=_("All"))
    filters.is_valid()
    year, club = filters.cleaned_data.get("year") or usual, filters.cleaned_data.get("club")
    about = _("Paste them from your list, with a comma or a new line between each.")
    pasted = forms.CharField(
        label=_("More IDs"), help_text=about, widget=forms.Textarea, max_length=20_000, required=False
    )
    form = form_of(request, {"pasted": pasted, **payment_fields(register, required=False)})
    if year > today.year:
        form.fields["years_if_owing"] = _years_field(today.year)
        form.order_fields(["years_if_owing"])
    ticked = request.POST.getlist("number")
    if form.is_valid():
        with refusals_on(form):
            players = _named([*ticked, *re.split(r"[,;\t\r\n]", form.cleaned_data.pop("pasted"))])
            charges = renewals.record_renewals(request.user, players, year, **form.cleaned_data)
            count = len(charges)
            text = ngettext("%s renewal recorded, with its receipt.", "%s renewals recorded, with receipts.", count)
            messages.success(request, text % count)
            if passed_over := len(players) - len({charge.player_id for charge in charges}):
                messages.info(request, _("Passed over, as paid already: %s.") % passed_over)
            return redirect(request.get_full_path())
    owing = members(register).filter(access.scope(request.user, COLLECTORS), Q(club=club) if club else Q())
    page = page_of(request, owing.exclude(paid_for(year, today)).select_related("club").order_by("search_name", "pk"))
    memberships = memberships_on(register, [player.pk for player in page], today)
    rows = [(player, memberships[player.pk]) for player in page]
    context = {"filters": filters, "form": form, "page": page, "rows": rows, "year": str(year), "ticked": ticked}
    return render(request, "members/renewals.html", context | {"amount": register.fee_amount(dues.RENEWAL)})


def _years_field(this: int) -> forms.Field:
    """Ask what members who still owe this year have paid for, since next year's dues leave them lapsed until then."""
    years = {"this": this, "next": this + 1}
    choices = {
        "": _("Stop, and tell me who they are"),
        f"{this}": _("%(this)s only") % years,
        f"{this},{this + 1}": _("Both %(this)s and %(next)s: two receipts") % years,
        f"{this + 1}": _("%(next)s only: lapsed until 1 January") % years,
    }
    return forms.TypedChoiceField(
        label=_("If any of them still owes %(this)s, they have paid for") % years,
        choices=choices,
        coerce=lambda typed: [int(year) for year in typed.split(",")],
        required=False,
    )


def _named(typed: list[str]) -> list[Player]:
    numbers = [number.strip() for number in typed if number.strip()]
    found = players_by_number(numbers)
    if unknown := [number for number in numbers if id_key(number) not in found]:
        raise Refusal(_("Nothing was recorded, since nobody has these IDs: %s.") % ", ".join(unknown))
    if not numbers:
        raise Refusal(_("Tick the members who have paid, or paste their IDs."))
    return list(dict.fromkeys(found[id_key(number)] for number in numbers))
