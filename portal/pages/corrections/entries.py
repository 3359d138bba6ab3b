"""Ad hoc entries and merges: making them, listing them and taking them back."""

from decimal import Decimal
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import adjustments, merges
from awards.models.corrections import Adjustment, Merge
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import Page, confirming
from portal.pages.corrections.forms import EntryForm, MergeForm, ReasonForm
from portal.pages.gates import secretariat_only
from registry.models.players import Player

PER_PAGE = 50


@secretariat_only
def entries(request: SignedInRequest) -> HttpResponse:
    page = Paginator(Adjustment.objects.select_related("player", "actor"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "corrections/entries.html", {"page": page})


@secretariat_only
def enter(request: SignedInRequest) -> HttpResponse:
    def correct(players: list[Player], points: Decimal, reason: str, **entered: Any) -> None:
        adjustments.adjust(request.user, players, adjustments.Entered(hundredths=int(points * 100), **entered), reason)

    page = Page(
        _("Enter points"),
        _("For an award that no scale or table gives, and for an adjustment. To mend a result, amend it instead."),
        _("Enter the points"),
        _("The points have been entered."),
        reverse("corrections:entries"),
    )
    return confirming(
        request, page, EntryForm(request.register, request.POST or None, initial=request.GET.dict()), correct
    )


@secretariat_only
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(Adjustment, pk=pk)
    page = Page(
        _("Withdraw “%(entry)s” from %(player)s") % {"entry": entry, "player": entry.player},
        _("Both the entry and its withdrawal stay on the statement."),
        _("Withdraw the entry"),
        _("The entry is withdrawn."),
        reverse("corrections:entries"),
    )
    return confirming(
        request, page, ReasonForm(request.POST or None), partial(adjustments.withdraw, request.user, entry)
    )


@secretariat_only
def merge_list(request: SignedInRequest) -> HttpResponse:
    page = Paginator(Merge.objects.select_related("kept", "duplicate", "actor"), PER_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "corrections/merges.html", {"page": page})


@secretariat_only
def merge(request: SignedInRequest) -> HttpResponse:
    form = MergeForm(request.POST or None, initial=request.GET.dict())
    page = Page(
        _("Merge two records of one person"),
        _("Points, membership, discipline and the account go to the kept record. An event on both counts once."),
        _("Merge the records"),
        _("The records are merged."),
        reverse("corrections:merges"),
        "corrections/merge.html",
        {"records": [form.cleaned_data["keep"], form.cleaned_data["duplicate"]] if form.is_valid() else []},
    )
    return confirming(request, page, form, partial(merges.merge, request.user))


@secretariat_only
def unmerge(request: SignedInRequest, pk: int) -> HttpResponse:
    made = get_object_or_404(Merge, pk=pk)
    page = Page(
        _("Part %(duplicate)s from %(kept)s") % {"duplicate": made.duplicate, "kept": made.kept},
        _("Each gets back its own record, and the results that have been posted under its ID since."),
        _("Undo the merge"),
        _("The records are apart again."),
        reverse("corrections:merges"),
    )
    return confirming(request, page, ReasonForm(request.POST or None), partial(merges.undo_merge, request.user, made))
