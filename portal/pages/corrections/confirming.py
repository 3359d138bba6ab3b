"""The flow that every correction's page shares: fill in the form, preview whom it affects, and confirm."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from awards.corrections.preview import Preview, PreviewChanged, apply_as_previewed, preview, tie_to_preview
from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on
from portal.pages.jobs.progress import progress_page
from registry.models.jobs import Job
from registry.previews import Confirmed, OutOfDate, confirm_once, make_token


@dataclass(frozen=True)
class CorrectionPage:
    title: str
    lead: str
    button: str
    done: str | Callable[[], str]  # a function, where what to say depends on what the correction did
    back: str
    template: str = "corrections/confirm.html"
    context: Mapping[str, Any] = field(default_factory=dict)


def preview_and_confirm(
    request: SignedInRequest,
    page: CorrectionPage,
    form: Form,
    correct: Callable[..., object],
    rehearse: Callable[..., object] | None = None,
) -> HttpResponse:
    """Show the form, then a preview, then call `correct` with the form's values when it is confirmed.

    If `correct` only starts a job, pass `rehearse`, which the preview runs in its place.
    """
    seen: Preview | None = None

    def carry_out(shown: str) -> object:
        if not form.is_valid():
            raise OutOfDate
        values, asked = form.cleaned_data, _values_asked(request, form)
        if rehearse is None:
            return apply_as_previewed(shown, lambda: correct(**values), asked)
        now = preview(lambda: rehearse(**values), asked)
        if now.fingerprint != shown:
            raise PreviewChanged(now)
        outcome = correct(**values)
        if isinstance(outcome, Job):
            tie_to_preview(outcome, now)
        return outcome

    with refusals_on(form):
        try:
            if token := request.POST.get("confirm"):
                return _confirmed(request, page, confirm_once(token, _as_sent(request), carry_out))
        except PreviewChanged as changed:
            messages.warning(request, str(changed))
            seen = changed.preview
        except OutOfDate:
            pass  # the form shows its errors, or a first preview
        if seen is None and request.method == "POST" and form.is_valid():
            seen = preview(lambda: (rehearse or correct)(**form.cleaned_data), _values_asked(request, form))
    shown = make_token(seen.fingerprint) if seen else ""
    return render(request, page.template, {"page": page, "form": form, "preview": seen, "shown": shown, **page.context})


def _values_asked(request: SignedInRequest, form: Form) -> object:
    return request.path, repr(sorted(form.cleaned_data.items()))


def _as_sent(request: SignedInRequest) -> object:
    """Return the raw fields, to recognise a repeat.

    They are not cleaned, as the first confirmation may have made them invalid.
    """
    fields = {name: values for name, values in request.POST.lists() if name not in ("csrfmiddlewaretoken", "confirm")}
    return request.path, fields, [(file.name, file.size) for _name, files in request.FILES.lists() for file in files]


def _confirmed(request: SignedInRequest, page: CorrectionPage, confirmed: Confirmed) -> HttpResponse:
    if not confirmed.is_repeat:
        return _done(request, page, confirmed.job)
    messages.info(request, _("You had already confirmed this. It has not been done a second time."))
    return redirect(progress_page(confirmed.job.pk, page.back) if confirmed.job else page.back)


def submit_without_preview(
    request: SignedInRequest, page: CorrectionPage, form: Form, answer: Callable[..., object]
) -> HttpResponse:
    """Show the form and act on it at once, for a decision that moves no points and so needs no preview."""
    if form.is_valid():
        with refusals_on(form):
            return _done(request, page, answer(**form.cleaned_data))
    return render(request, page.template, {"page": page, "form": form, "at_once": True, **page.context})


def _done(request: SignedInRequest, page: CorrectionPage, outcome: object) -> HttpResponse:
    if isinstance(outcome, Job):
        return redirect(progress_page(outcome.pk, page.back))
    messages.success(request, page.done() if callable(page.done) else page.done)
    return redirect(page.back)
