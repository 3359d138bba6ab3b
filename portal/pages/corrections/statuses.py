"""Recording a death, and undoing or correcting a death or a retirement."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections import deaths, statuses
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import DatedForm, ReasonForm
from portal.pages.corrections.retirements import managers_only
from portal.pages.gates import secretariat_only
from registry import access
from registry.models.facts import Status
from registry.models.players import Player
from registry.wording import worded


@managers_only
def death(request: SignedInRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    access.require(access.may_manage(request.user, player))
    page = CorrectionPage(
        _("Record the death of %s") % player,
        _("Sign-in and reminders stop, and the record is kept. Any award dated after the death is held."),
        _("Record the death"),
        partial(_said_of_death, _("The death is recorded."), player),
        player.get_absolute_url(),
    )
    return preview_and_confirm(
        request, page, DatedForm(request.POST or None), partial(deaths.record_death, request.user, player)
    )


@secretariat_only
def undo(request: SignedInRequest, pk: int) -> HttpResponse:
    status = get_object_or_404(Status, pk=pk, kind__in=statuses.UNDONE_HERE)
    page = CorrectionPage(
        _("Undo “%(status)s” for %(player)s") % {"status": status.get_kind_display(), "player": status.player},
        _("The record becomes what it would have been if this had never been entered."),
        _("Undo it"),
        _("It has been undone."),
        status.player.get_absolute_url(),
    )
    return preview_and_confirm(
        request, page, ReasonForm(request.POST or None), partial(statuses.undo_status, request.user, status)
    )


@secretariat_only
def correct_dates(request: SignedInRequest, pk: int) -> HttpResponse:
    status = get_object_or_404(Status, pk=pk, kind__in=statuses.UNDONE_HERE)
    page = CorrectionPage(
        _("Correct “%(status)s” for %(player)s") % {"status": status.get_kind_display(), "player": status.player},
        _("Held awards, and everything that rests on them, follow the corrected date."),
        _("Correct it"),
        partial(_said_of_death, _("The date is corrected."), status.player),
        status.player.get_absolute_url(),
    )
    form, correct = ReasonForm(request.POST or None), partial(statuses.correct_dates, request.user, status)
    if status.kind == Status.Kind.DECEASED:
        form.fields["starts"] = forms.DateField(label=_("Date of death"), initial=status.starts)
        correct = partial(correct, ends=None)
    else:
        form.fields["ends"] = forms.DateField(label=_("Last day of retirement"), initial=status.ends, required=False)
        correct = partial(correct, starts=status.starts)
    form.order_fields(["starts", "ends"])
    return preview_and_confirm(request, page, form, correct)


def _said_of_death(done: str, player: Player) -> str:
    if transfer := deaths.transfers_after_death().filter(player=player).first():
        text = _(
            "%(done)s A transfer on %(day)s is dated after the death. If the death's date is right, the %(office)s can "
            "take the transfer back, under Corrections, Faults."
        )
        return worded(text, done=done, day=date_format(transfer.date))
    return done
