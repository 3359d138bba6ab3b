"""Merging a region or a club into another: choosing the one to keep, the preview, and confirming."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from office.place_merges import MergeablePlace, merge_places, preview_merge
from portal.middleware import SignedInRequest
from portal.pages.clubs.fields import PlaceField
from portal.pages.clubs.redirects import PLACES
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.members.form_pages import form_of, reason_field
from registry.models.places import Club


@secretariat_only
def merge(request: SignedInRequest, kind: str, pk: int) -> HttpResponse:
    if kind not in PLACES:
        raise Http404
    duplicate: MergeablePlace = get_object_or_404(PLACES[kind].with_merged, pk=pk)  # type: ignore[assignment]
    if duplicate.merged_into_id:  # as after the back button, which must not offer to merge the kept one away
        kept = type(duplicate).objects.get(pk=duplicate.merged_into_id)
        messages.info(request, _("%(place)s has been merged into %(kept)s.") % {"place": duplicate, "kept": kept})
        return redirect(_page_of(kept))
    others = PLACES[kind].objects.exclude(pk=pk).select_related("region" if kind == "club" else "zone")
    choice = PlaceField(others, label=_("The one to keep"))
    form, summary = form_of(request, {"kept": choice, "reason": reason_field()}), None
    if form.is_valid():
        kept, reason = form.cleaned_data["kept"], form.cleaned_data["reason"]
        with refusals_on(form):
            if "confirm" in request.POST:
                merge_places(request.user, duplicate, kept, reason, request.POST["confirm"])
                messages.success(request, _("%(old)s is now part of %(kept)s.") % {"old": duplicate, "kept": kept})
                return redirect(_page_of(kept))
            summary = preview_merge(request.user, duplicate, kept)
    context = {
        "form": form,
        "duplicate": choice.label_from_instance(duplicate),
        "kept": summary and choice.label_from_instance(kept),
        "summary": summary,
        "moved": summary and sorted(summary.moved.items()),
        "back": _page_of(duplicate),
    }
    return render(request, "clubs/merge.html", context)


def _page_of(place: MergeablePlace) -> str:
    return reverse("members:club", args=[place.pk]) if isinstance(place, Club) else reverse("members:regions")
