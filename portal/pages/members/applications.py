"""The secretariat's queue of applications, each beside the records that it resembles."""

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.members.form_pages import form_of, form_page
from portal.pages.members.record import photo_of
from portal.pages.paging import page_of
from registry.membership import admission
from registry.membership.lookalikes import lookalikes, second_applications
from registry.models.applications import Application
from registry.players.roster import live_records

WAITING = Application.objects.filter(state=Application.State.WAITING).select_related(
    "region", "club", "charge", "player"
)


@secretariat_only
def queue(request: SignedInRequest) -> HttpResponse:
    page, waiting = page_of(request, WAITING.all()), list(WAITING.all())
    twice = [application.pk for application in page if second_applications(application, waiting)]
    return render(request, "members/applications.html", {"page": page, "twice": twice})


@secretariat_only
def review(request: SignedInRequest, pk: int) -> HttpResponse:
    application = get_object_or_404(Application, pk=pk)
    if application.state != Application.State.WAITING:
        return redirect(application)
    alike = lookalikes(application, live_records())
    fields: dict[str, forms.Field] = {}
    if any(each.likely for each in alike):
        fields["distinct"] = forms.BooleanField(label=_("I have compared them: this is somebody else"), required=False)
    guests = [each.player.pk for each in alike if each.player.guest or each.player.declined]
    if guests and not application.player:
        label = _("Has played under this record, which becomes theirs")
        fields["guest"] = forms.ModelChoiceField(live_records().filter(pk__in=guests), label=label, required=False)
    if application.charge and application.charge.is_open:
        fields["fee_arrived"] = forms.BooleanField(label=_("The fee has arrived: issue the receipt"), required=False)
    if not application.player or application.temporary:
        about = _("Leave it empty for the next free one.")
        fields["number"] = forms.CharField(label=_("ID"), help_text=about, max_length=40, required=False)
    form = form_of(request, fields)
    if form.is_valid():
        with refusals_on(form):
            player = admission.approve(request.user, application, **form.cleaned_data)
            messages.success(request, _("%s is registered.") % player)
            return redirect("members:applications")
        application = Application.objects.get(pk=pk)  # the refusal rolled back the rows, but not these objects
    context = {"application": application, "alike": alike, "others": second_applications(application, WAITING.all())}
    return render(request, "members/application.html", context | {"form": form})


@secretariat_only
def decline(request: SignedInRequest, pk: int) -> HttpResponse:
    application = get_object_or_404(Application, pk=pk)
    about = _("The applicant reads this. If they are on the register already, give their ID.")
    return form_page(
        request,
        form_of(request, {"reason": forms.CharField(label=_("Reason"), help_text=about, max_length=2_000)}),
        lambda reason: admission.decline(request.user, application, reason),
        reverse("members:applications"),
        title=_("Decline the application"),
        lead=application.name,
        button=_("Decline"),
    )


@secretariat_only
def photo(request: SignedInRequest, pk: int) -> FileResponse:
    application = get_object_or_404(Application, pk=pk)
    return photo_of(application.player or application)
