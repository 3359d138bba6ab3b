"""The faults that `verify` finds in players' records, and mending them."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import hold_checks
from awards.corrections.mending import Fault, find_faults, may_mend, mend_faults
from awards.models.ledger import StatedFigure
from portal.middleware import SignedInRequest
from portal.pages.background.answers import slow_on_a_large_ledger
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import ReasonForm
from portal.pages.gates import secretariat_only
from portal.pages.jobs.progress import progress_page
from registry.models.facts import Dues, Status
from registry.models.places import Affiliation


@secretariat_only
@slow_on_a_large_ledger
def faults(request: SignedInRequest) -> HttpResponse:
    here = reverse("corrections:faults")
    if "check" in request.POST:
        return redirect(progress_page(hold_checks.start_check(request.user).pk, here))
    check = hold_checks.last_check()
    holds_of = hold_checks.players_named_by(check)
    found = find_faults(request.register, holds_of)
    mendable = [fault for fault in found if may_mend(request.user, request.register, fault)]
    left = [(fault, _page_for(fault)) for fault in found if not may_mend(request.user, request.register, fault)]
    page = CorrectionPage(
        _("Faults in the records"),
        _("Every posted award is checked against its player's record, and every period against its dates."),
        _("Correct them"),
        _("They are corrected."),
        here,
        "corrections/faults.html",
        {"mendable": mendable, "left": left, "check": check},
    )
    mend = partial(mend_faults, request.user, holds_of=holds_of)
    return preview_and_confirm(request, page, ReasonForm(request.POST or None), mend)


def _page_for(fault: Fault) -> str:
    """Return the address at which the fault's row is corrected, or '' if it has no row."""
    match fault.row:
        case Affiliation() as period:
            return reverse("members:affiliation", args=[period.club_id, period.pk])
        case StatedFigure() as figure:
            return reverse("imports:batch", args=[figure.batch_id])
        case Dues() | Status() as row:
            return reverse(f"admin:registry_{row._meta.model_name}_change", args=[row.pk])
    return ""
