"""What the hosts in an officer's care have used of each quota."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only
from portal.pages.paging import page_of
from registry import access
from registry.fees.dues import DAY
from registry.models.places import Club, Region
from rulesets.policy import Quota
from tournaments.sanctions.quotas import QuotaHolder, holder_of, period_of, usage

A_PAGE = 40


class QuotaDayForm(forms.Form):
    day = forms.DateField(required=False, label=_("Show the period that holds"))


@officers_only()
def quotas(request: SignedInRequest, number: int = 1) -> HttpResponse:
    form, offered = QuotaDayForm(request.GET), request.register.edition.book.policy.quotas
    if not 0 < number <= len(offered):
        raise Http404
    day = (form.is_valid() and form.cleaned_data["day"]) or request.register.today()
    quota = offered[number - 1]
    page = page_of(request, _holders(request, quota), A_PAGE)
    first, last = period_of(quota, day)
    scales = request.register.edition.book.scales
    context = {
        "form": form,
        "tabs": [", ".join(scales[key].title for key in each.scales) for each in offered],
        "number": number,
        "quota": quota,
        "period": (first, last),
        "neighbours": ((first - DAY).isoformat(), (last + DAY).isoformat()),
        "page": page,
        "allowances": usage(quota, day, list(page)),
    }
    return render(request, "calendar/quotas.html", context)


def _holders(request: SignedInRequest, quota: Quota) -> list[QuotaHolder]:
    offices = access.offices(request.user)
    places: list[tuple[Region | None, Club | None]]
    if quota.host == "region":
        places = [(region, None) for region in Region.objects.all()]
    else:
        places = [(club.region, club) for club in Club.objects.select_related("region", "district")]
    covered = (holder_of(quota, *place) for place in places if any(access.covers(each, *place) for each in offices))
    return sorted({holder for holder in covered if holder}, key=lambda holder: (holder.name, holder.pk))
