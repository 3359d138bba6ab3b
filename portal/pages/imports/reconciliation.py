"""The sheets beside the portal, to compare and to sign."""

import msgspec
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from office.imports.reconciliation import ReconciliationFigures, imported_batches, reconcile, sign
from office.imports.reconciliation_report import reconciliation_report
from office.models.imports import Reconciliation
from portal.middleware import SignedInRequest
from portal.pages.downloads import download
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.imports.forms import SignatureForm

ROWS_SHOWN = 200


@secretariat_only
def reconciliation(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Today's figures, to sign; or those that were signed, as they stood."""
    signed = get_object_or_404(Reconciliation, pk=pk) if pk else None
    posted = request.POST if request.method == "POST" and not signed else None
    form = SignatureForm(posted, initial={"batches": imported_batches()})
    if form.is_valid():
        with refusals_on(form):
            signed = sign(request.user, form.cleaned_data["batches"], form.cleaned_data["remarks"])
            messages.success(request, _("The reconciliation is signed."))
            return redirect("imports:signed", signed.pk)
    figures = msgspec.convert(signed.figures, ReconciliationFigures) if signed else reconcile(request.register)
    if extension := request.GET.get("format"):
        return download(reconciliation_report(request.register, figures, signed), extension)
    if not figures.agree:
        form.fields["remarks"].required, form.fields["remarks"].help_text = True, _("Say why they differ.")
    shown = msgspec.structs.replace(figures, ranks=figures.ranks[:ROWS_SHOWN], rejected=figures.rejected[:ROWS_SHOWN])
    context = {
        "report": reconciliation_report(request.register, shown, signed),
        "figures": figures,
        "more_ranks": len(figures.ranks) - len(shown.ranks),
        "more_rejected": len(figures.rejected) - len(shown.rejected),
        "signed": signed,
        "out_of_date": figures.batches != imported_batches(),
        "signatures": Reconciliation.objects.select_related("signed_by").defer("figures")[:20],
        "form": form,
    }
    return render(request, "imports/reconciliation.html", context)
