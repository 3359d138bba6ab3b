"""Amending a rulebook, one part at a time, and withdrawing an amendment. Each is previewed, then done by a job."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections import amendments
from awards.corrections.preview import preview
from portal.middleware import SignedInRequest
from portal.pages.background.answers import slow_on_a_large_ledger
from portal.pages.corrections.amendment_forms import FIGURE, AmendmentForm, NewScaleForm, RetireScaleForm
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import ReasonForm
from portal.pages.gates import secretariat_only
from portal.pages.rules.history import describe, history_of
from portal.pages.rules.rulebook import RulesDayForm, chosen_day, edition_or_404
from registry import jobs
from registry.models.jobs import Job
from registry.models.register import Amendment
from rulesets.amendments import Changes, NewScale, with_new_scale
from rulesets.edition import DataEdition, Edition
from rulesets.figure_list import ListedFigure, list_figures
from rulesets.refusal import Refusal

MakeForm = Callable[[QueryDict | None, Edition], AmendmentForm]


def _parts(edition: Edition) -> dict[str, tuple[str, list[ListedFigure]]]:
    """The title and figures of each part of the rulebook that has a page of its own."""
    titles = {
        "awards": _("Rules for every event"),
        "ranks": _("Titles and their minimums"),
        "closings": _("Year ends"),
        "policy": _("Fees, quotas and deadlines") if edition.book.policy.fees else _("Quotas and deadlines"),
    }
    titles |= {f"scale-{key}": scale.title for key, scale in edition.open_scales.items()}
    figures: dict[str, list[ListedFigure]] = {part: [] for part in titles}
    for figure in list_figures(edition).values():
        figures.get(f"scale-{figure.scale}" if figure.scale else figure.area, []).append(figure)
    return {part: (title, figures[part]) for part, title in titles.items()}


def _edition(request: SignedInRequest, key: str) -> Edition:
    return edition_or_404(request.register, key, chosen_day(request))


@secretariat_only
def choose(request: SignedInRequest, key: str) -> HttpResponse:
    edition = _edition(request, key)
    parts = _parts(edition)
    context = {
        "edition": edition,
        "parts": [
            (part, title) for part, (title, figures) in parts.items() if figures and not part.startswith("scale-")
        ],
        "scales": [(name, scale, bool(parts[f"scale-{name}"][1])) for name, scale in edition.open_scales.items()],
        "can_add": isinstance(edition, DataEdition),
        "history": history_of(request.register, key),
        "withdrawn": Amendment.objects.filter(edition=key).exclude(withdrawn_at=None).select_related("withdrawn_by"),
        "on": chosen_day(request),
        "day_form": RulesDayForm(request.GET or None),
    }
    return render(request, "corrections/amendments.html", context)


@secretariat_only
@slow_on_a_large_ledger
def change_figures(request: SignedInRequest, key: str, part: str) -> HttpResponse:
    title, figures = _parts(_edition(request, key)).get(part, ("", []))
    if not figures:
        raise Http404

    def make_form(data: QueryDict | None, edition: Edition) -> AmendmentForm:
        return AmendmentForm(data, edition, _parts(edition).get(part, ("", []))[1])

    lead = _("Change the figures that were decided, and leave the rest. Write a share as 0.25 or 1/4.")
    return _confirming(request, key, make_form, _("Amend: %s") % title, lead, _("Amend the rulebook"))


@secretariat_only
@slow_on_a_large_ledger
def add_scale(request: SignedInRequest, key: str, scale: str) -> HttpResponse:
    shown = _edition(request, key)
    if scale not in shown.open_scales or not isinstance(shown, DataEdition):
        raise Http404

    def make_form(data: QueryDict | None, edition: Edition) -> AmendmentForm:
        draft = with_new_scale(edition, NewScale(NewScaleForm.DRAFT, scale, _("The new kind of event")))
        figures = [figure for figure in list_figures(draft).values() if figure.scale == NewScaleForm.DRAFT]
        return NewScaleForm(data, edition, figures, scale)

    lead = _("It is paid as “%s” is, except where you change a figure.") % shown.scale(scale).title
    return _confirming(request, key, make_form, _("Add a kind of event"), lead, _("Add it"))


@secretariat_only
@slow_on_a_large_ledger
def retire_scale(request: SignedInRequest, key: str, scale: str) -> HttpResponse:
    edition = _edition(request, key)
    if scale not in edition.open_scales:
        raise Http404
    lead = _("Events before that day keep their points, and can still be corrected.")
    title = _("Retire “%s”") % edition.scale(scale).title
    return _confirming(request, key, partial(RetireScaleForm, scale=scale), title, lead, _("Retire it"))


def _form_of_first_day(request: SignedInRequest, form: AmendmentForm, make_form: MakeForm) -> dict[str, object] | None:
    """If the page showed other figures than those of the first day, return the context to ask again on that day's.

    A box that was left alone could mean "no change" or "this value from that day", so the user must see the difference.
    """
    try:
        starts = form.fields["starts"].clean(form.data.get("starts"))
        edition = request.register.amended(form.edition.key, starts)
        then = make_form(None, edition).figures
    except (ValidationError, Refusal):  # the form or its preview names the cause
        return None
    shown, typed = {figure.key: figure.value for figure in form.figures}, form.typed_figures()
    differing = [figure for figure in then if figure.value != shown.get(figure.key)]
    if not differing or typed.keys() - {figure.key for figure in then}:
        return None
    again = make_form(None, edition)
    again.initial = {name: form[name].data for name in form.fields if not name.startswith(FIGURE)}
    again.initial |= {FIGURE + name: text for name, text in typed.items()}
    return {"form": again, "first_day": starts, "differing": differing}


def _confirming(
    request: SignedInRequest, key: str, make_form: MakeForm, title: str, lead: str, button: str
) -> HttpResponse:
    register, user = request.register, request.user
    form = make_form(request.POST or None, _edition(request, key))
    context: dict[str, object] = {"trial": (trial := amendments.PastYearTrial())}

    def start(changes: Changes, starts: datetime.date, minute: str) -> Job:
        arguments = {"changes": msgspec.to_builtins(changes), "starts": starts.isoformat(), "reason": minute}
        return jobs.enqueue("amend-rules", actor=user, edition=key, **arguments)

    def rehearse(changes: Changes, starts: datetime.date, minute: str) -> None:
        before = register.amended(key, starts)
        amendments.amend(user, key, changes, starts, minute)
        context["lines"] = describe(before, changes)
        context["warnings"] = amendments.warnings_about(register, key, changes, starts)

    def forecast(changes: Changes, starts: datetime.date, minute: str) -> None:
        if starts > register.today() and changes.values:
            context["forecast"] = preview(
                partial(amendments.try_on_last_year, trial, user, key, changes, starts, minute)
            )

    page = CorrectionPage(
        title, lead, button, "", reverse("corrections:amendments", args=[key]), "corrections/amend.html", context
    )
    if "confirm" not in request.POST and (asked_again := _form_of_first_day(request, form, make_form)):
        return render(request, page.template, {"page": page, **asked_again})
    if form.is_valid() and "confirm" not in request.POST:
        with suppress(Refusal):  # the preview itself then shows the cause
            forecast(**form.cleaned_data)
    return preview_and_confirm(request, page, form, start, rehearse)


@secretariat_only
@slow_on_a_large_ledger
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    amendment = get_object_or_404(Amendment, pk=pk)
    lead = _("Everything since %(day)s is worked out again as if “%(minute)s” had never been decided.")
    lead %= {"day": date_format(amendment.starts), "minute": amendment.reason}
    back = reverse("corrections:amendments", args=[amendment.edition])
    page = CorrectionPage(_("Withdraw an amendment"), lead, _("Withdraw it"), "", back)
    start = partial(jobs.enqueue, "withdraw-amendment", actor=request.user, amendment=pk)
    rehearse = partial(amendments.withdraw, request.user, amendment)
    return preview_and_confirm(request, page, ReasonForm(request.POST or None), start, rehearse)
