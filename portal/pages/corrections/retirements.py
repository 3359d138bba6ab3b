"""Proposing a retirement, and the region's answer."""

import datetime
from functools import partial

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import retirements
from awards.models.corrections import RetirementProposal
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm, submit_without_preview
from portal.pages.corrections.forms import DatedForm, ReasonForm
from portal.pages.gates import officers_only, secretariat_only
from portal.pages.paging import page_of
from registry import access
from registry.models.players import Player
from registry.models.users import User

managers_only = officers_only(*access.MANAGERS)


def proposals_for(user: User) -> QuerySet[RetirementProposal]:
    waiting = RetirementProposal.objects.filter(state=RetirementProposal.State.WAITING)
    return waiting.filter(access.scope(user, access.MANAGERS, via="player__")).select_related("player__region")


@secretariat_only
def retire(request: SignedInRequest, pk: int) -> HttpResponse:
    player, region = get_object_or_404(Player, pk=pk), request.register.federation.words.region
    propose = partial(retirements.propose_retirement, request.user, player)

    def as_if_confirmed(day: datetime.date, reason: str) -> None:
        retirements.confirm_retirement([*retirements.confirmers(player), request.user][0], propose(day, reason))

    page = CorrectionPage(
        _("Record the retirement of %s") % player,
        _("Year-end deductions stop from that date, once the player's %s has confirmed it.") % region,
        _("Ask the %s to confirm it") % region,
        _("The retirement now waits to be confirmed."),
        reverse("corrections:retirements"),
    )
    return preview_and_confirm(request, page, DatedForm(request.POST or None), propose, as_if_confirmed)


@managers_only
def retirement_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, proposals_for(request.user))
    return render(request, "corrections/retirements.html", {"page": page})


@managers_only
def retirement(request: SignedInRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(RetirementProposal, pk=pk)
    access.require(access.may_manage(request.user, proposal.player))
    page = CorrectionPage(
        _("Has %s retired?") % proposal.player,
        _("If the player returns to tournament play, the deductions that were missed are charged then."),
        _("Confirm the retirement"),
        _("The retirement is recorded."),
        reverse("corrections:retirements"),
        "corrections/retirement.html",
        {"proposal": proposal},
    )
    if proposal.state == proposal.State.WAITING and retirements.may_confirm(request.user, proposal.player):
        confirm = partial(retirements.confirm_retirement, request.user, proposal)
        return preview_and_confirm(request, page, forms.Form({}), confirm)
    return render(request, page.template, {"page": page, **page.context})


@managers_only
def decline(request: SignedInRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(proposals_for(request.user), pk=pk)
    page = CorrectionPage(
        _("%s has not retired") % proposal.player,
        _("Nothing changes on the player's record."),
        _("Decline the retirement"),
        _("The retirement is declined."),
        reverse("corrections:retirements"),
    )
    form = ReasonForm(request.POST or None)
    form.fields["reason"].help_text = ""
    return submit_without_preview(request, page, form, partial(retirements.decline_retirement, request.user, proposal))
