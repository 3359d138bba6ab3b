"""Writing to a club's members."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.clubs.overview import club_run_by
from portal.pages.gates import officers_only
from portal.pages.members.form_pages import form_of, form_page
from portal.pages.paging import page_of
from registry import access
from registry.membership import club_mail
from registry.models.clubs import ClubMail
from registry.notices import address_of
from registry.players.clubs import club_members


@officers_only(*access.KEEPERS)
def write(request: SignedInRequest, pk: int) -> HttpResponse:
    club = club_run_by(request, pk)
    form = form_of(request, forms.fields_for_model(ClubMail, ["subject", "body"]))
    form.fields["body"].widget.attrs["rows"] = 10
    return form_page(
        request,
        form,
        partial(club_mail.send_club_mail, request.user, club),
        request.path,
        "clubs/mail.html",
        done=_("The message is on its way."),
        club=club,
        readers=club_members(request.register, club).count(),
        without_email=club_mail.count_without_email(request.register, club),
        reply_to=address_of(request.user),
        most=club_mail.MAILS_A_WEEK,
        page=page_of(request, club.mails.select_related("sent_by")),
    )
