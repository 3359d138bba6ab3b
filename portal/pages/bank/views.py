"""Uploading a bank statement, and confirming the fees that it pays.

The statement is never stored. Between the preview and the confirmation its lines travel in the form, signed.
"""

import datetime
import re

import msgspec
from django import forms
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from office.bank import confirming
from office.bank.matching import match_statement
from office.bank.reading import LIMITS, Statement, read_statement
from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only, refusals_on
from portal.pages.members.form_pages import date_order_field, form_of, regions_of
from portal.pages.paging import page_of
from registry import access, previews
from registry.fees.cautions import cautions_for
from registry.fees.charges import COLLECTORS
from registry.models.places import Region

PREVIEW_LASTS = datetime.timedelta(hours=12)
CHOICE = re.compile("line-([0-9]{1,5})")


@never_cache
@officers_only(*COLLECTORS)
def statement(request: SignedInRequest) -> HttpResponse:
    register = request.register
    if not register.has.fees:
        raise Http404
    if "statement" in request.POST:
        return _confirm(request)
    form = form_of(request, _upload_fields(request))
    if form.is_valid():
        with refusals_on(form):
            data, order = form.cleaned_data["file"].read(LIMITS.size + 1), form.cleaned_data["date_order"]
            read = read_statement(data, register.federation, register.today(), order)
            return _preview(request, form.cleaned_data["account"], read)
    return render(
        request, "bank/upload.html", {"form": form, "page": page_of(request, confirming.matched_lines(request.user))}
    )


def _upload_fields(request: SignedInRequest) -> dict[str, forms.Field]:
    register, is_central = request.register, access.is_secretariat(request.user)
    regional = any(
        fee.owed_to == "region" for edition in register.editions for fee in edition.book.policy.fees.values()
    )
    regions = regions_of(request.user) if regional or not is_central else Region.objects.none()
    account = forms.ModelChoiceField(
        regions,
        label=_("Whose account it is"),
        required=not is_central,
        empty_label=register.name if is_central else None,
    )
    if len(regions) + is_central == 1:
        account.initial, account.disabled, account.widget = regions.first(), True, forms.HiddenInput()
    about = _("CSV or Excel, just as the bank gives it. It may overlap an earlier one.")
    return {
        "file": forms.FileField(label=_("The statement"), help_text=about),
        "account": account,
        "date_order": date_order_field(),
    }


def _confirm(request: SignedInRequest) -> HttpResponse:
    try:
        account, carried = signing.loads(request.POST["statement"], salt=_salt(request), max_age=PREVIEW_LASTS)
    except signing.BadSignature:
        messages.error(request, _("That preview has run out, so nothing was confirmed. Send the statement again."))
        return redirect("bank:statement")
    named, read = Region.with_merged.filter(pk=account).first(), msgspec.convert(carried, Statement)
    payee = Region.objects.get(pk=named.merged_into_id or named.pk) if named else None
    posted = request.POST.items()
    chosen = {int(box[1]): str(value) for name, value in posted if (box := CHOICE.fullmatch(name)) and value}

    def confirm(seen: str) -> None:
        count = confirming.confirm_matches(request.user, payee, read.lines, chosen, seen)
        messages.success(request, ngettext("%s payment confirmed.", "%s payments confirmed.", count) % count)

    with refusals_on(request):
        previews.confirm_once(request.POST.get("token", ""), ["bank", sorted(chosen.items())], confirm)
    return _preview(request, payee, read)


def _preview(request: SignedInRequest, payee: Region | None, read: Statement) -> HttpResponse:
    matches = match_statement(request.user, request.register, payee, read.lines)
    numbered = list(enumerate(matches))
    days = {fee: match.paid_on(fee) for match in matches for fee in (*match.choices, *match.pays)}
    cautions = cautions_for(request.register, days)
    sure = [
        (index, match, [(fee, match.paid_on(fee), cautions[fee]) for fee in match.pays])
        for index, match in numbered
        if match.pays
    ]
    doubtful = [(index, match) for index, match in numbered if match.choices]
    carried = [payee and payee.pk, msgspec.to_builtins(read)]
    context = {
        "payee": payee or request.register,
        "days": sorted(line.date for line in read.lines),
        "findings": read.findings,
        "sure": sure[: confirming.MOST_AT_ONCE],
        "sure_count": len(sure),
        "sure_total": sum(match.line.hundredths for match in matches if match.pays),
        "doubtful": doubtful,
        "cautions": list(dict.fromkeys(text for _index, m in doubtful for fee in m.choices for text in cautions[fee])),
        "unmatched": [match for match in matches if not (match.pays or match.choices or match.is_spent)],
        "spent": [match for match in matches if match.is_spent],
        "money_out": sum(line.hundredths < 0 for line in read.lines),
        "statement": signing.dumps(carried, salt=_salt(request), compress=True),
        "token": previews.make_token(confirming.preview_fingerprint(matches)),
    }
    return render(request, "bank/preview.html", context)


def _salt(request: SignedInRequest) -> str:
    return f"bank-statement:{request.user.pk}"
