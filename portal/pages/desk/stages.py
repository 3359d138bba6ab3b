"""The page of an event's stages: its shape, a slot for each stage, and what is still wanted."""

import datetime
from typing import Any

from django import forms
from django.db import transaction
from django.http import FileResponse, Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from awards.posting.approval import review_of
from portal.middleware import SignedInRequest
from portal.pages.desk.editing import draft_page
from portal.pages.desk.entry_form import count_field
from portal.pages.desk.event_forms import shape_field
from portal.pages.desk.permissions import own_draft, senders_only, visible_event, visible_revision
from portal.pages.desk.preview import stage_list
from portal.pages.gates import officers_only, refusals_on
from rulesets.refusal import Refusal
from rulesets.result import Result
from rulesets.shapes import SHAPES, Shape
from tournaments.checks.stages import ABOUT_BOARDS, PLACES_OPEN, newcomers, stages_missing
from tournaments.editing import has_stages, in_order
from tournaments.matching.lineups import entry_name, seat_keys
from tournaments.models.events import Revision, StageFile
from tournaments.models.uploads import Upload
from tournaments.results import drafts, stages
from tournaments.stages import boards, joining, matches, merging, places, plans

WHOLE, FINAL_ALONE = "whole", "final-alone"
MOST_SPARE = 20


def stages_path(revision: Revision) -> str:
    return reverse("desk:stages", args=[revision.pk])


def seen_in(request: SignedInRequest) -> str:
    return request.POST.get("seen", "")


@senders_only
def stages_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Asks the shape if that is not known, then which stage the first file is, and then lists the stages."""
    revision = own_draft(request, pk)
    shape = plans.shape_of(revision.result)
    if shape is None or not (shape.kinds or shape.by_matches) or "shape" in request.GET:
        return _ask_shape(request, revision)
    if plans.awaits_its_slot(revision.result) or (shape.kinds and not plans.slots_of(revision.result)):
        return _ask_first_stage(request, revision, shape)
    dates = RoundDatesForm(revision.result, request.POST if "dates" in request.POST else None)
    if request.method == "POST" and not dates.errors:
        with refusals_on(request):
            result = dates.dated() if dates.is_bound else _changed(revision, shape, request.POST)
            drafts.change_result(request.user, revision, result, seen_in(request))
        return redirect(stages_path(revision))
    return draft_page(request, revision, "desk/stages.html", shape=shape, dates=dates, **_progress(revision, shape))


def _progress(revision: Revision, shape: Shape) -> dict[str, Any]:
    result, codes = revision.result, {finding.code for finding in review_of(revision).findings}
    late = newcomers(result)
    went_out = [i for i in in_order(result) if {stage.kind for stage in result.entries[i].stages} == {"qualifying"}]
    return {
        **stage_list(revision),
        "kinds": [(kind, plans.KIND_LABELS[kind]) for kind in shape.kinds],
        "spare_files": _spare_files(revision) if shape.kinds else [],
        "missing": bool(stages_missing(revision)),
        "doubt": places.overall_standing(result).doubt if PLACES_OPEN in codes else "",
        "has_grid": bool(boards.grid_of(revision).columns),
        "boards_wanted": not result.plan.boards_vouched and bool(codes & set(ABOUT_BOARDS)),
        "newcomers": [(index, entry_name(result.entries[index])) for index in late],
        "went_out": [(index, entry_name(result.entries[index])) for index in went_out] if late else [],
    }


def _spare_files(revision: Revision) -> list[Upload]:
    """The sender's unused files that share most of their players with this event, and so may be stages of it."""
    ours = seat_keys(revision.result)

    def shares_players(result: Result) -> bool:
        theirs = seat_keys(result)
        return result.form == revision.result.form and 2 * len(ours & theirs) > min(len(ours), len(theirs))

    waiting = Upload.objects.filter(sender=revision.author_id, revision=None).order_by("-pk")[:MOST_SPARE]
    return [upload for upload in reversed(list(waiting)) if shares_players(upload.result)]


def _changed(revision: Revision, shape: Shape, said: QueryDict) -> Result:
    """Return the result as changed by the button that was pressed."""
    result = revision.result
    if kind := next((kind for kind in shape.kinds if kind == said.get("add")), None):
        slot = plans.new_slot(plans.slots_of(result), kind, nights=revision.scale.in_instalments)
        return plans.with_plan(plans.with_slot(result, slot), shape=shape.key)
    if gone := plans.find_slot(plans.missing_slots(result), said.get("remove", "")):
        result = plans.with_plan(result, slots=tuple(other for other in plans.slots_of(result) if other != gone))
        return result if result.plan.places == "given" else places.with_places_worked_out(result)
    if "interim" in said and revision.scale.in_instalments:
        result = replace(result, interim=said["interim"] == "yes")
        # Places that were given while play went on are not the final ones.
        return places.with_places_worked_out(result) if revision.result.interim else result
    indexes = {str(index): index for index in range(len(result.entries))}
    if said.get("newcomer") in indexes and said.get("same-as") in indexes:
        return merging.with_entries_merged(result, indexes[str(said["same-as"])], indexes[str(said["newcomer"])])
    raise Refusal(_("That choice no longer fits the result. Check it as it is now."))


class RoundDatesForm(forms.Form):
    """A date for each round. A round whose matches have different dates keeps them unless one is typed."""

    def __init__(self, result: Result, data: QueryDict | None) -> None:
        super().__init__(data)
        self.result = result
        if matches.has_undated_tally(result):
            self.fields["newest"] = forms.DateField(label=_("The newest matches in the table"))
        for number, days in ({} if has_stages(result) else matches.round_dates(result)).items():
            self.fields[f"round{number}"] = forms.DateField(
                label=_("Round %(number)s") % {"number": number},
                initial=next(iter(days)) if len(days) == 1 else None,
                help_text=_("Its matches have dates of their own.") if len(days) > 1 else "",
                required=False,
            )

    def dated(self) -> Result:
        said: dict[str, datetime.date | None] = dict(self.cleaned_data)
        result = matches.with_tallies_dated(self.result, day) if (day := said.pop("newest", None)) else self.result
        days = {int(name.removeprefix("round")): day for name, day in said.items() if day}
        return matches.with_round_dates(result, days)


def _ask_shape(request: SignedInRequest, revision: Revision) -> HttpResponse:
    result, form = revision.result, forms.Form(request.POST or None)
    form.fields["shape"] = shape_field(revision.scale, result)
    if form.is_valid():
        shape = SHAPES[form.cleaned_data["shape"]]
        with refusals_on(form):
            stages.change_shape(request.user, revision, shape, seen_in(request))
            return redirect(stages_path(revision) if shape.kinds or shape.by_matches else revision.path)
    return draft_page(request, revision, "desk/stage_question.html", form=form, heading=_("The shape of the event"))


class FirstStageForm(forms.Form):
    def __init__(self, revision: Revision, shape: Shape, data: QueryDict | None) -> None:
        super().__init__(data)
        result = revision.result
        self.planned = result if result.plan.slots else plans.with_shape(plans.with_plan(result, shape=""), shape)
        self.slots = list(self.planned.plan.slots)
        self.slots += [plans.new_slot([], kind) for kind in shape.kinds if all(s.kind != kind for s in self.slots)]
        self.slots += [plans.new_slot(self.slots, "night")] * ("night" in shape.kinds)
        choices = [(slot.name, slot.name) for slot in plans.in_playing_order(self.slots)]
        choices.append((WHOLE, _("The overall ranking of the whole event, with everybody who entered")))
        if may_be_alone := "qualifying" in shape.kinds and "entries" in revision.scale.uses:
            choices.append((FINAL_ALONE, _("The final, and I will not send the stages before it here")))
        self.fields["stage"] = forms.ChoiceField(
            label=_("Which is this ranking?"), choices=choices, widget=forms.RadioSelect
        )
        known = int(revision.fact("boards") or 0) or joining.boards_in(result)
        self.fields["boards"] = count_field(_("Boards played in it"), known, 1, required=True)
        if may_be_alone:
            hint = _("Only for a final that is sent alone. The stages before it then pay nothing here.")
            entries = int(revision.fact("entries") or 0) or None
            self.fields["entries"] = count_field(_("Original entry"), entries, len(result.entries), help_text=hint)

    def clean(self) -> None:
        if self.cleaned_data.get("stage") == FINAL_ALONE and self.cleaned_data.get("entries", 0) is None:
            self.add_error("entries", _("Say how many entered the event: the final's awards depend on it."))


def _ask_first_stage(request: SignedInRequest, revision: Revision, shape: Shape) -> HttpResponse:
    form = FirstStageForm(revision, shape, request.POST or None)
    if form.is_valid():
        said, user = form.cleaned_data, request.user
        with refusals_on(form), transaction.atomic():
            revision = drafts.change_result(user, revision, form.planned, seen_in(request))
            if slot := plans.find_slot(form.slots, said["stage"]):
                return redirect(stages_path(stages.name_first_stage(user, revision, slot, said["boards"])))
            entries = said["entries"] if said["stage"] == FINAL_ALONE else None
            revision = stages.keep_as_one_ranking(user, revision, said["boards"], entries)
            return redirect(stages_path(revision) if revision.result.plan.slots else revision.path)
    heading = _("Which stage have you sent?")
    return draft_page(request, revision, "desk/stage_question.html", form=form, heading=heading)


@senders_only
def old_add_stage(request: SignedInRequest, pk: int) -> HttpResponse:
    return redirect(stages_path(own_draft(request, pk)))


@officers_only()
def stage_file(request: SignedInRequest, pk: int, file: int) -> FileResponse:
    revision = visible_revision(request, pk)
    kept = get_object_or_404(StageFile.objects.exclude(file=""), pk=file)
    if all(slot.file != file for slot in revision.result.plan.slots):
        raise Http404
    return FileResponse(
        kept.file.open("rb"), as_attachment=True, filename=kept.file_name, content_type="application/octet-stream"
    )


@require_POST
@senders_only
def join(request: SignedInRequest, pk: int, event: int) -> HttpResponse:
    revision, earlier = visible_revision(request, pk), visible_event(request, event)
    if revision.state == Revision.State.WITHDRAWN:  # a second click
        return redirect(earlier.revisions.latest("number").path)
    with refusals_on(request):
        as_stage = "as-stage" in request.POST
        joined = stages.join_to_event(request.user, revision, earlier, as_stage=as_stage)
        return redirect(stages_path(joined) if as_stage else joined.path)
    return redirect(revision.path)


@require_POST
@senders_only
def separate(request: SignedInRequest, pk: int) -> HttpResponse:
    return redirect(stages.declare_separate(request.user, own_draft(request, pk)).path)
