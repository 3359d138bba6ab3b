"""Officers issue one-time codes, by email or on paper."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from office.documents.letterhead import letterhead_of
from office.documents.slips import Slip, activation_codes_pdf
from office.documents.typeset import Link
from portal.middleware import SignedInRequest
from portal.pages.downloads import as_file
from portal.pages.gates import officers_only
from portal.validation import key_in
from registry import access
from registry.access import Role
from registry.accounts import codes
from registry.accounts.holders import Holder, account_of, holder_of, may_have_account, recovery_address
from registry.models.places import Club
from registry.models.players import Player
from registry.models.users import User

issuers_only = officers_only(*access.MANAGERS)


@issuers_only
def for_member(request: SignedInRequest, pk: int) -> HttpResponse:
    return _issue(request, get_object_or_404(Player, pk=pk))


@issuers_only
def for_officer(request: SignedInRequest, pk: int) -> HttpResponse:
    return _issue(request, holder_of(get_object_or_404(User, pk=pk)))


def _issue(request: SignedInRequest, holder: Holder) -> HttpResponse:
    access.require(codes.may_issue(request.user, holder))
    if request.POST.get("by") == "paper":
        return _slips(request, [holder])
    if request.POST.get("by") == "email" and codes.mail_code(holder):
        messages.success(request, _("The link is on its way."))
        return redirect(request.path)
    context = {"holder": holder, "account": account_of(holder), "address": recovery_address(holder)}
    return render(request, "accounts/issue.html", context | {"open": may_have_account(holder)})


@issuers_only
def for_clubs(request: SignedInRequest) -> HttpResponse:
    """A sheet of codes for each of a club's members who has no account yet."""
    regions = [office.region_id for office in access.offices(request.user, Role.REGION)]
    clubs = Club.objects.all() if access.is_secretariat(request.user) else Club.objects.filter(region__in=regions)
    if chosen := key_in(request.POST.get("club", "")):
        members = (
            get_object_or_404(clubs, pk=chosen).players.filter(user=None).select_related("region").order_by("name")
        )
        if waiting := [each for each in members if may_have_account(each) and codes.may_issue(request.user, each)]:
            return _slips(request, waiting)
        messages.info(request, _("Every member of that club has an account already."))
    return render(request, "accounts/club_codes.html", {"clubs": clubs.select_related("region")})


@transaction.atomic
def _slips(request: SignedInRequest, holders: Sequence[Holder]) -> HttpResponse:
    said = {"address": f"{settings.SITE_URL}/accounts/code/", "days": codes.ON_PAPER.days}
    note = _("Scan the square, or type the code at %(address)s. It works once, within %(days)s days.") % said
    slips = []
    for holder in holders:
        code = codes.paper_code(request.user, holder)
        login = holder.number if isinstance(holder, Player) else holder.username
        slips.append(Slip(holder.name, [(_("Signs in as"), login)], code, note, Link(codes.link_to(code))))
    title = _("Your one-time code")
    return as_file(activation_codes_pdf(title, slips, letterhead_of(request.register)), title)
