"""Pleas and reclaims: making one, following it and deciding it."""

from functools import partial

from django import forms
from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from awards.corrections import claims
from awards.corrections.held import expires_on
from awards.models.corrections import Claim
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm, submit_without_preview
from portal.pages.corrections.forms import ReasonForm
from portal.pages.gates import refusals_on, secretariat_only, signed_in
from portal.pages.paging import page_of
from registry import access
from registry.fees.charges import is_settled
from registry.models.players import Player
from tournaments.models.events import Event


class EventsField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, obj: Event) -> str:
        return f"{obj.name}, {date_format(obj.date)}"


class ClaimForm(forms.Form):
    events = EventsField(Event.objects.none(), label=gettext_lazy("Events"), widget=forms.CheckboxSelectMultiple)
    grounds = forms.CharField(
        label=gettext_lazy("Your grounds"),
        help_text=gettext_lazy("Say why you were not registered or paid up when you played."),
        max_length=2000,
        widget=forms.Textarea({"rows": 4}),
    )

    def offer(self, player: Player) -> None:
        field = self.fields["events"]
        assert isinstance(field, EventsField)
        field.queryset = Event.objects.filter(posted__in=claims.claimable(player).values("revision")).order_by("date")


@secretariat_only
def claim_list(request: SignedInRequest) -> HttpResponse:
    """List the waiting claims, oldest first, and then the decided ones, newest first."""
    waited = Case(When(state=Claim.State.WAITING, then="pk")).asc(nulls_last=True)
    rows = Claim.objects.select_related("player", "charge").order_by(waited, "-pk")
    return render(request, "corrections/claims.html", {"page": page_of(request, rows)})


@signed_in
def ask(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    access.require(claims.may_claim(request.user, player))
    terms, form = claims.terms_of(request.register), ClaimForm(request.POST or None)
    form.offer(player)
    if form.is_valid():
        with refusals_on(form):
            made = claims.make_claim(
                request.user, player, list(form.cleaned_data["events"]), form.cleaned_data["grounds"]
            )
            messages.success(request, _("The %s has been sent.") % terms.word)
            return redirect("corrections:claim", made.pk)
    rows = [(award, expires_on(award)) for award in claims.claimable(player)]
    context = {
        "player": player,
        "terms": terms,
        "form": form,
        "rows": rows,
        "free": claims.already_granted(player).filter(posted__in=claims.claimable(player).values("revision")),
        "fee": request.register.fee_amount("claim"),
    }
    return render(request, "corrections/ask.html", context | {"today": request.register.today()})


@signed_in
def claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(Claim, pk=pk)
    access.require(access.may_see_private(request.user, claim.player))
    context = {
        "claim": claim,
        "terms": claims.terms_of(request.register),
        "paid": is_settled(claim.charge),
        "void": claims.void_events(claim),
        "obstacle": claims.obstacle_to_granting(claim) if claim.state == Claim.State.WAITING else "",
        "decides": access.is_secretariat(request.user),
    }
    return render(request, "corrections/claim.html", context)


@secretariat_only
def grant(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(Claim, pk=pk)
    void = ", ".join(event.name for event in claims.void_events(claim))
    except_void = _("Nothing is paid for %s, which is void, unless it is restored.") % void if void else ""
    page = CorrectionPage(
        _("Release the held points of %s") % claim.player,
        f"{_('They are posted on the days when they were won.')} {except_void}".strip(),
        _("Release the points"),
        f"{_('The points have been released.')} {except_void}".strip(),
        reverse("corrections:claim", args=[pk]),
    )
    return preview_and_confirm(
        request, page, ReasonForm(request.POST or None), partial(claims.grant_claim, request.user, claim)
    )


@secretariat_only
def refuse(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(Claim, pk=pk)
    page = CorrectionPage(
        _("Refuse the request of %s") % claim.player,
        _("The points stay held. A fee that has not been paid is dropped."),
        _("Refuse it"),
        _("The player has been told."),
        reverse("corrections:claim", args=[pk]),
    )
    return submit_without_preview(
        request, page, ReasonForm(request.POST or None), partial(claims.refuse_claim, request.user, claim)
    )
