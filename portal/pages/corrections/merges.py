"""Merging two records of one person, and parting them again."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import merges
from awards.models.corrections import Merge
from portal.middleware import SignedInRequest
from portal.pages.corrections.candidates import candidates_context
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import MergeForm, ReasonForm
from portal.pages.gates import secretariat_only
from portal.pages.paging import page_of
from registry.fees.dues import standing_of
from registry.models.players import Player
from registry.players.lookup import player_by_number


@secretariat_only
def merge_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, Merge.objects.select_related("kept", "duplicate", "actor"))
    return render(request, "corrections/merges.html", {"page": page})


@secretariat_only
def merge(request: SignedInRequest) -> HttpResponse:
    keep, duplicate = request.GET.get("keep", ""), request.GET.get("chosen") or request.GET.get("duplicate")
    form = MergeForm(request.POST or None, initial={"keep": keep, "duplicate": duplicate})
    context: dict[str, object] = {}
    if form.is_valid():
        records = [form.cleaned_data["keep"], form.cleaned_data["duplicate"]]
        context = {"records": records, "sides": [(each, standing_of(request.register, each)) for each in records]}
    elif kept := player_by_number(keep):
        context = candidates_context(request, kept.name, Player.objects.exclude(pk=kept.pk))
    page = CorrectionPage(
        _("Merge two records of one person"),
        _("Points, membership, discipline and the account go to the kept record. An event on both counts once."),
        _("Merge the records"),
        _("The records are merged."),
        reverse("corrections:merges"),
        "corrections/merge.html",
        context,
    )
    return preview_and_confirm(request, page, form, partial(merges.merge, request.user))


@secretariat_only
def unmerge(request: SignedInRequest, pk: int) -> HttpResponse:
    made = get_object_or_404(Merge, pk=pk)
    page = CorrectionPage(
        _("Undo the merge of %(duplicate)s into %(kept)s") % {"duplicate": made.duplicate, "kept": made.kept},
        _("Each gets back its own record, and the results and points that have been entered under its ID since."),
        _("Undo the merge"),
        _("The records are apart again."),
        reverse("corrections:merges"),
    )
    return preview_and_confirm(
        request, page, ReasonForm(request.POST or None), partial(merges.undo_merge, request.user, made)
    )
