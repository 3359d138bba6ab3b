"""The events that were paid otherwise before an upgrade: their list, and correcting or leaving each."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import score_checks
from awards.corrections.old_scoring import Comparison
from awards.models.upgrades import ScoreCheck
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm, submit_without_preview
from portal.pages.corrections.forms import ReasonForm
from portal.pages.gates import secretariat_only
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from registry import audit
from tournaments.results.differences import differences


@secretariat_only
def check_list(request: SignedInRequest) -> HttpResponse:
    if "check" in request.POST:
        return redirect(progress_page(score_checks.start_checking(request.user).pk, request.path))
    shows_decided = request.GET.get("show") == "decided"
    checks = score_checks.decided() if shows_decided else score_checks.undecided()
    context = {
        "page": page_of(request, checks.select_related("event__club", "event__region").order_by("-event__date", "pk")),
        "shows_decided": shows_decided,
        "unchecked": score_checks.unchecked().count(),
        "agreeing": ScoreCheck.objects.filter(verdict=ScoreCheck.Verdict.AGREES, outcome="").count(),
        "decided": score_checks.decided().count(),
    }
    return render(request, "corrections/score_checks.html", context)


@secretariat_only
def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    check = get_object_or_404(ScoreCheck, event=pk, event__posted__isnull=False)
    posted = check.event.posted
    assert posted
    found = score_checks.comparison_for(check, posted)

    def correct_event(reason: str, from_file: bool) -> None:
        score_checks.correct_event(request.user, check.event, reason, from_file=from_file)

    def done() -> str:
        if score_checks.undecided().filter(pk=check.pk).exists():
            return _("%s has been scored again. It stays on the list, since a question about it is open.") % posted.name
        return _("%s is corrected.") % posted.name

    context = {
        "check": check,
        "found": found,
        "differences": differences(posted, found.reread.revision) if found.reread else [],
        "trail": audit.trail_of(check),
        "may_leave": check.verdict in score_checks.DIFFERING and not check.outcome and not posted.void,
    }
    page = CorrectionPage(
        posted.name,
        _("Its points stay as they are until you decide."),
        _("Correct the points"),
        done,
        reverse("corrections:score-checks"),
        "corrections/score_check.html",
        context,
    )
    return preview_and_confirm(request, page, _correction_form(request, found), correct_event)


def _correction_form(request: SignedInRequest, found: Comparison) -> ReasonForm:
    form = ReasonForm(
        request.POST or None, initial={"reason": _("The portal's earlier version worked it out wrongly.")}
    )
    must_ask = found.reread and found.rescored
    form.fields["from_file"] = forms.TypedChoiceField(
        label=_("Which is right?"),
        choices=[("no", _("The result on record")), ("yes", _("The file, as it is read today"))],
        coerce=lambda answer: answer == "yes",
        initial=None if must_ask else "yes" if found.reread else "no",
        widget=forms.RadioSelect if must_ask else forms.HiddenInput,
    )
    form.order_fields(["from_file"])
    return form


@secretariat_only
def leave(request: SignedInRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(ScoreCheck, event=pk).event
    page = CorrectionPage(
        _("Leave %s as it is") % event,
        _("No points move, and it leaves the list. You can still correct it later."),
        _("Leave it as it is"),
        _("Your decision is on record."),
        reverse("corrections:score-checks"),
    )
    form = ReasonForm(request.POST or None)
    form.fields["reason"].help_text = _("It is kept on record.")
    return submit_without_preview(request, page, form, partial(score_checks.leave_event, request.user, event))
