"""A member's own data: downloading it, and asking for its erasure."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from office.privacy import erasure
from office.privacy.personal_data import archive_of, personal_data
from portal.middleware import SignedInRequest
from portal.pages.downloads import as_file, download
from portal.pages.gates import secretariat_only, signed_in
from portal.pages.members.changes import record_page
from portal.pages.members.form_pages import form_of, form_page
from portal.pages.members.record import private_record
from portal.pages.paging import page_of
from registry import access
from registry.models.applications import ErasureRequest
from registry.wording import worded


@signed_in
def data(request: SignedInRequest, pk: int, extension: str) -> HttpResponse:
    player = private_record(request, pk)
    report = personal_data(request.user, request.register, player)
    if extension == "zip":
        return as_file(archive_of(report, player), f"{report.title} {report.subtitle}", extension)
    return download(report, extension)


@signed_in
def ask_for_erasure(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    access.require(access.is_self(request.user, player))
    label = _("I understand that my name leaves the register for good, and that I can no longer sign in")
    return form_page(
        request,
        form_of(request, {"understood": forms.BooleanField(label=label)}),
        lambda understood: erasure.request_erasure(request.user, player),
        record_page(player),
        done=worded(_("The %(office)s has your request.")),
        title=_("Ask to be erased"),
        lead=_("Download your data first. If you only want to be off public lists, edit your details instead."),
        button=_("Send the request"),
    )


@signed_in
def drop_request(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    access.require(access.is_self(request.user, player) or access.is_secretariat(request.user))
    return form_page(
        request,
        form_of(request, {"reason": forms.CharField(label=_("Reason"), max_length=2_000)}),
        lambda reason: erasure.drop_request(request.user, player, reason),
        record_page(player),
        title=_("Drop the request for erasure"),
        lead=player,
    )


@secretariat_only
def requests(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, ErasureRequest.objects.select_related("player"))
    return render(request, "members/erasures.html", {"page": page})
