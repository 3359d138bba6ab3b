"""One charge, for its payer and for whoever is owed; its receipt; and the collectors' list."""

import datetime
import uuid
from functools import partial

from django import forms
from django.contrib import messages
from django.db.models import Q, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from awards.models.corrections import Claim
from office.documents import cards
from office.documents.receipts import receipt_of
from portal.middleware import Request, SignedInRequest
from portal.pages.downloads import as_file
from portal.pages.gates import officers_only, refusals_on, signed_in
from portal.pages.members.form_pages import day_field, edit_form_of, form_of, form_page, reason_field
from portal.pages.paging import page_of
from registry import access
from registry.fees import charges, payments
from registry.fees.cautions import cautions_for
from registry.fees.charges import instructions_for
from registry.models.applications import Application
from registry.models.fees import Charge
from registry.models.register import Register
from registry.models.users import User
from registry.names import folded
from registry.players.clubs import may_run
from rulesets.refusal import Refusal
from rulesets.result import id_key
from tournaments.models.calendar import OnlineOrganiser, Tournament

State = Charge.State


@never_cache
def charge(request: Request, token: uuid.UUID) -> HttpResponse:
    """Show a charge to anyone who has its link, since an applicant has no account."""
    charge = get_object_or_404(Charge, token=token)
    collects = charges.may_collect(request.user, charge) and not charges.is_own_renewal(request.user, charge)
    collector = request.user if isinstance(request.user, User) and collects else None
    day, sees_members = charge.paid_on or request.register.today(), _sees_members(request, charge)
    stated = {"reference": charge.reference, "paid_on": day}
    return form_page(
        request,
        form_of(request, payment_fields(request.register, required=collector is None), stated),
        partial(_confirm, collector, charge) if collector else partial(payments.report, charge),
        charge.get_absolute_url(),
        "members/charge.html",
        done=_("Confirmed.") if collector else _("Thank you. Your receipt will be on this page once it is confirmed."),
        charge=charge,
        collects=collector is not None,
        way_back=_way_back(request, charge, collects=collector is not None),
        collected=charge.collected.select_related("player") if sees_members else (),
        cautions=cautions_for(request.register, {charge: day})[charge] if sees_members or charge.player else (),
        how=instructions_for(request.register, charge),
    )


def _confirm(actor: User, charge: Charge, reference: str, paid_on: datetime.date) -> None:
    if not payments.confirm(actor, charge, reference, paid_on):
        raise Refusal(_("%s had confirmed this already, so nothing was changed.") % charge.received_by)


def _sees_members(request: Request, charge: Charge) -> bool:
    """Whether the user may see whom a club's payment is for. The link alone is not enough."""
    row = charge.collected.first()
    return row is not None and (may_run(request.user, row.club) or charges.may_collect(request.user, charge))


def _way_back(request: Request, charge: Charge, collects: bool) -> tuple[str, str] | None:
    """The title and the address of what the fee is for."""
    if application := Application.objects.filter(charge=charge).first():
        review = reverse("members:application", args=[application.pk])
        return _("The application"), review if collects else application.get_absolute_url()
    if (row := charge.collected.first()) and may_run(request.user, row.club):
        return _("The club's renewals"), reverse("clubs:renewals", args=[row.club_id])
    raised_it = charge.user is not None and charge.user == request.user
    if not (collects or raised_it or (charge.player and access.may_see_private(request.user, charge.player))):
        return None
    if tournament := Tournament.objects.filter(Q(charge=charge) | Q(additions__charge=charge)).first():
        return _("The tournament"), tournament.get_absolute_url()
    if claim := Claim.objects.filter(charge=charge).first():
        return _("The request"), reverse("corrections:claim", args=[claim.pk])
    if OnlineOrganiser.objects.filter(charge=charge).exists():
        return _("Online organisers"), reverse("calendar:organisers")
    if not (charge.player and access.may_see_private(request.user, charge.player)):
        return None  # such as a member who has since moved to another region
    if charge.fee == cards.FEE:
        return _("Card and certificates"), reverse("documents:overview", args=[charge.player_id])
    return _("Membership"), reverse("members:member", args=[charge.player_id])


def receipt(request: Request, token: uuid.UUID) -> HttpResponse:
    charge = get_object_or_404(Charge, token=token, state=State.PAID)
    return as_file(receipt_of(request.register, charge), _("Receipt %s") % charge.receipt)


@signed_in
def decide(request: SignedInRequest, token: uuid.UUID, decision: str) -> HttpResponse:
    charge = get_object_or_404(Charge, token=token)
    access.require(charges.may_collect(request.user, charge))
    decisions = {
        "send-back": (_("Ask for the payment again"), payments.send_back),
        "waive": (_("Waive the fee"), payments.waive),
        "cancel": (_("Void the receipt") if charge.state == State.PAID else _("Cancel the fee"), payments.cancel),
    }
    if decision not in decisions:
        raise Http404
    title, service = decisions[decision]
    reason = reason_field()
    reason.help_text = _("The payer reads this.")
    # Left open while a colleague confirms the payment, "Cancel the fee" would void its receipt.
    form = edit_form_of(request, {"reason": reason}, {"state": charge.state})
    save = partial(service, request.user, charge)
    return form_page(request, form, save, charge.get_absolute_url(), title=title, lead=f"{charge.payer_name}: {charge}")


@officers_only(*charges.COLLECTORS)
def listing(request: SignedInRequest) -> HttpResponse:
    own = charges.collected_by(request.user)
    if request.method == "POST":
        ticked = forms.ModelMultipleChoiceField(own, required=False)
        form = form_of(request, {"charge": ticked})
        access.require(form.is_valid(), _("This fee is owed to another office."))
        with refusals_on(request):
            if not form.cleaned_data["charge"]:
                raise Refusal(_("Tick the payments that have arrived."))
            count = payments.confirm_all(request.user, form.cleaned_data["charge"])
            messages.success(request, ngettext("%s payment confirmed.", "%s payments confirmed.", count) % count)
            if passed_over := len(form.cleaned_data["charge"]) - count:
                messages.info(request, _("Passed over, as confirmed already: %s.") % passed_over)
        return redirect(request.get_full_path())
    state = request.GET.get("state") if request.GET.get("state") in State.values else State.REPORTED
    found = own.filter(state=state)
    # The federation's money and the regions' are never listed or added together.
    regional = request.GET.get("owed") == "regions" or not access.is_secretariat(request.user)
    found = found.filter(region__isnull=not regional)
    if text := request.GET.get("q", "").strip():
        payer = Q(payer__icontains=text) | Q(player__search_name__contains=folded(text)) | Q(player__key=id_key(text))
        found = found.filter(payer | Q(reference__icontains=text) | Q(receipt__icontains=text))
    page, today = page_of(request, found if state in Charge.OPEN else found.reverse()), request.register.today()
    context = {
        "page": page,
        "cautions": cautions_for(request.register, {charge: charge.paid_on or today for charge in page}),
        "total": found.aggregate(total=Sum("hundredths"))["total"] or 0,
        "state": state,
        "states": State.choices,
        "is_open": state in Charge.OPEN,
        "regional": regional,
        "sees_both": access.is_secretariat(request.user) and own.exclude(region=None).exists(),
        "q": text,
        "is_secretariat": access.is_secretariat(request.user),
    }
    return render(request, "members/fees.html", context)


def payment_fields(register: Register, required: bool) -> dict[str, forms.Field]:
    about = _("The transaction or cheque number.")
    return {
        "reference": forms.CharField(label=_("Payment reference"), help_text=about, max_length=100, required=required),
        "paid_on": day_field(register, _("Paid on")),
    }
