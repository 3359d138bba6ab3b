"""Recording a death or a retirement, and undoing one."""

import datetime
from functools import partial

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import statuses
from awards.models.corrections import RetirementProposal
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import Page, answering, confirming, page_of
from portal.pages.corrections.forms import DatedForm, ReasonForm
from portal.pages.gates import officers_only, secretariat_only
from registry import access
from registry.access import Role
from registry.models.players import Player
from registry.models.records import Status
from registry.models.users import User

MANAGERS = (Role.REGION, Role.SECRETARIAT)
PER_PAGE = 50
managers_only = officers_only(*MANAGERS)


def proposals_for(user: User) -> QuerySet[RetirementProposal]:
    waiting = RetirementProposal.objects.filter(state=RetirementProposal.State.WAITING)
    return waiting.filter(access.scope(user, MANAGERS, via="player__")).select_related("player__region")


@managers_only
def death(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    access.require(access.may_manage(request.user, player))
    page = Page(
        _("Record the death of %s") % player,
        _("Sign-in and reminders stop, and the record is kept. Any award dated after the death is held."),
        _("Record the death"),
        _("The death is recorded."),
        page_of(player),
    )
    return confirming(
        request, page, DatedForm(request.POST or None), partial(statuses.record_death, request.user, player)
    )


@secretariat_only
def retire(request: SignedInRequest, pk: int) -> HttpResponse:
    player, region = get_object_or_404(Player, pk=pk), request.register.federation.words.region
    propose = partial(statuses.propose_retirement, request.user, player)

    def as_if_confirmed(day: datetime.date, reason: str) -> None:
        statuses.confirm_retirement([*statuses.confirmers(player), request.user][0], propose(day, reason))

    page = Page(
        _("Record the retirement of %s") % player,
        _("Year-end deductions stop from that date, once the player's %s has confirmed it.") % region,
        _("Ask the %s to confirm it") % region,
        _("The retirement now waits to be confirmed."),
        reverse("corrections:retirements"),
    )
    return confirming(request, page, DatedForm(request.POST or None), propose, as_if_confirmed)


@managers_only
def retirements(request: SignedInRequest) -> HttpResponse:
    page = Paginator(proposals_for(request.user), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "corrections/retirements.html", {"page": page})


@managers_only
def retirement(request: SignedInRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(RetirementProposal, pk=pk)
    access.require(access.may_manage(request.user, proposal.player))
    page = Page(
        _("Has %s retired?") % proposal.player,
        _("If the player returns to tournament play, the deductions that were missed are charged then."),
        _("Confirm the retirement"),
        _("The retirement is recorded."),
        reverse("corrections:retirements"),
        "corrections/retirement.html",
        {"proposal": proposal},
    )
    if proposal.state == proposal.State.WAITING and statuses.may_confirm(request.user, proposal.player):
        confirm = partial(statuses.confirm_retirement, request.user, proposal)
        return confirming(request, page, forms.Form({}), confirm)
    return render(request, page.template, {"page": page, **page.context})


@managers_only
def decline(request: SignedInRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(proposals_for(request.user), pk=pk)
    page = Page(
        _("%s has not retired") % proposal.player,
        _("Nothing changes on the player's record."),
        _("Decline the retirement"),
        _("The retirement is declined."),
        reverse("corrections:retirements"),
    )
    form = ReasonForm(request.POST or None)
    form.fields["reason"].help_text = ""
    return answering(request, page, form, partial(statuses.decline_retirement, request.user, proposal))


@secretariat_only
def undo(request: SignedInRequest, pk: int) -> HttpResponse:
    status = get_object_or_404(Status, pk=pk, kind__in=statuses.UNDONE_HERE)
    page = Page(
        _("Undo “%(status)s” for %(player)s") % {"status": status.get_kind_display(), "player": status.player},
        _("The record becomes what it would have been if this had never been entered."),
        _("Undo it"),
        _("It has been undone."),
        page_of(status.player),
    )
    return confirming(
        request, page, ReasonForm(request.POST or None), partial(statuses.undo_status, request.user, status)
    )
