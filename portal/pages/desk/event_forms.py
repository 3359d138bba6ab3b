"""The questions about an event: its name, date, host and scale, and the facts that this scale looks at."""

import datetime
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from portal.middleware import SignedInRequest
from portal.pages.fact_fields import (
    FoldedForm,
    asks_highest_rank,
    fact_fields,
    facts_from,
    highest_rank_field,
    keep_choice,
)
from portal.pages.host_field import host_field, host_key, hosts_offered
from registry import access
from registry.rule_choices import tables_on
from rulesets.book import Scale
from rulesets.days import is_dated_throughout
from rulesets.edition import Edition
from rulesets.refusal import Refusal
from rulesets.result import Result
from rulesets.shapes import SHAPES, Shape
from tournaments.editing import has_stages
from tournaments.models.events import Event, Revision
from tournaments.results.drafts import Draft, HostAndOrigin
from tournaments.stages import plans

CLUB_SHAPE = "club_shape"


def initial_from_revision(revision: Revision) -> dict[str, Any]:
    """A revision as the initial data of its form."""
    event = revision.event
    particulars = {"name": revision.name, "date": revision.date, "scale": revision.scale_key}
    further = {"origin": revision.origin, "highest_rank": revision.highest_rank}
    return {**particulars, **further, "host": host_key(event), **revision.facts}


def initial_from_last_event(request: SignedInRequest) -> dict[str, Any]:
    """Return initial data from the user's last event if it was a club game. Otherwise the scale must be chosen."""
    if not (last := Event.objects.filter(director=request.user).last()):
        return {}
    if last.scale_key != assumed_scale(last.edition.book.scales):
        return {"scale": ""}
    return {"name": last.name, "host": host_key(last), "scale": last.scale_key}


def has_boards(result: Result) -> bool:
    return bool(result.boards) or any(entry.boards_played(result.form) or entry.matches for entry in result.entries)


def assumed_scale(scales: Mapping[str, Scale]) -> str:
    """The key of the ordinary club game, which pays least. Any other scale must be chosen for each event."""
    return next((key for key, scale in scales.items() if scale.host == "club"), "")


def shapes_fitting(scale: Scale, result: Result) -> list[Shape]:
    """Those of the scale that have room for the stages that the result holds."""
    kinds = {state.slot.kind for state in plans.slot_states(result) if state.entries}
    return [shape for shape in scale.shapes_for(result.form) if kinds <= set(shape.kinds)]


def shapes_in_stages(edition: Edition) -> list[Shape]:
    """The shapes with a file for each stage that any of the rulebook's scales has."""
    scales = edition.open_scales.values()
    offered = {shape.key for scale in scales for form in scale.forms for shape in scale.shapes_for(form)}
    return [shape for shape in SHAPES.values() if shape.kinds and shape.key in offered]


def shape_field(scale: Scale, result: Result) -> forms.ChoiceField:
    choices = [
        (shape.key, format_html("<span>{}<small>{}</small></span>", shape.title, shape.help))
        for shape in shapes_fitting(scale, result)
    ]
    known = plans.shape_of(result)
    label = _("How was it played?")
    return forms.ChoiceField(label=label, choices=choices, initial=known and known.key, widget=forms.RadioSelect)


class HostAndScaleForm(forms.Form):
    """The host and the scale, which all the files of a batch share."""

    def __init__(self, request: SignedInRequest, data: QueryDict | None, initial: Mapping[str, Any]) -> None:
        super().__init__(data, initial=dict(initial))
        self.request = request
        self.hosts = hosts_offered(request)
        self.edition: Edition = request.register.edition

    def ask_host(self) -> None:
        self.fields["host"] = host_field(self.request, self.hosts)

    def scales_offered(self, day: datetime.date) -> dict[str, Scale]:
        """Those open on that day, and those retired in the year before it, whose results may still be coming in."""
        year_before = datetime.date.fromordinal(max(day.toordinal() - 365, 1))
        long_retired = self.request.register.amended(self.edition.key, year_before).retired
        return {key: scale for key, scale in self.edition.book.scales.items() if key not in long_retired}

    def ask_scale(self, scales: Mapping[str, Scale]) -> None:
        held = {key: scale for key, scale in scales.items() if key not in self.edition.retired}
        choices = [("", _("Choose…")), *((key, scale.title) for key, scale in held.items())]
        choices += ((key, _("%s (retired)") % scale.title) for key, scale in scales.items() if key not in held)
        self.fields["scale"] = forms.ChoiceField(label=_("Kind of event"), choices=choices)
        self.initial.setdefault("scale", assumed_scale(held))

    def ask_origin(self) -> None:
        if access.is_secretariat(self.request.user):
            hint = _("If you are entering it for a club: such as “Emailed by the club's secretary on 3 May”.")
            label = _("Where the result came from")
            self.fields["origin"] = forms.CharField(label=label, help_text=hint, max_length=300, required=False)

    def clean(self) -> None:
        """Require a club or region as host if the route has its secretary, so that no result skips that step."""
        said = self.cleaned_data
        if "host" not in said or "scale" not in said:
            return
        route, (region, club) = self.edition.scale(said["scale"]).route, self.hosts[said["host"]]
        offered = self.hosts.values()
        if "club" in route and not club and any(other for _region, other in offered):
            self.add_error("host", _("Choose the club that held this event: its secretary sees the result first."))
        elif "region" in route and not (region or club) and any(other for other, _club in offered):
            message = _("Choose the club or %(region)s that held this event: its secretary sees the result first.")
            self.add_error("host", message % {"region": self.edition.federation.words.region})

    def setting(self) -> HostAndOrigin:
        said = {**self.initial, **self.cleaned_data}
        region, club = self.hosts.get(said["host"], (None, None))
        return HostAndOrigin(region, club, said.get("origin", ""))


class NameAndDateForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the event"), max_length=200)
    date = forms.DateField(label=gettext_lazy("Date played"))


class EventForm(NameAndDateForm, HostAndScaleForm, FoldedForm):
    """The form for one event. Its fields depend on the rulebook for the date and on the scale last chosen."""

    def __init__(
        self,
        request: SignedInRequest,
        result: Result,
        data: QueryDict | None,
        initial: Mapping[str, Any],
        *,
        posted: bool,
    ) -> None:
        super().__init__(request, data, initial)
        self.result, day = result, self._day()
        self.edition = request.register.edition_for_ranks(day)
        if not posted:
            self.ask_host()
        scales = {key: scale for key, scale in self.scales_offered(day).items() if result.form in scale.forms}
        if not scales:
            message = _("%(book)s has no kind of event for %(form)s results.")
            raise Refusal(message % {"book": self.edition.book.citation, "form": result.form})
        self.ask_scale(scales)
        key = self["scale"].value() if self["scale"].value() in scales else next(iter(scales))
        self.scale, self.shapes = scales[key], shapes_fitting(scales[key], result)
        if len(self.shapes) > 1 and self["scale"].value() in scales:
            self._ask_shape(is_assumed=key == assumed_scale(scales))
        if self._is_built_of_stages() and is_dated_throughout(result):
            self.fields["date"].disabled, self.fields["date"].help_text = True, _("Each stage has its own date.")
        if scales[key].in_instalments:
            self.fields["interim"] = forms.BooleanField(label=_("More matches or nights are to come"), required=False)
            self.initial.setdefault("interim", result.interim)
        self.ask_origin()
        self.first = list(self.fields)
        self._ask_facts(key)
        if asks_highest_rank(self.edition) or self.initial.get("highest_rank"):
            self.fields["highest_rank"] = highest_rank_field(self.edition)

    def _ask_shape(self, *, is_assumed: bool) -> None:
        """Add the shape field.

        A club game's defaults to one session, under another name so that no other scale inherits it.
        """
        field = shape_field(self.scale, self.result)
        if is_assumed and not (field.initial or self.result.interim or self.initial.get("shape")):
            field.initial = self.shapes[0].key
            self.fields[CLUB_SHAPE] = field
            field.required = False
            return
        self.fields["shape"] = field
        if self.initial.get(CLUB_SHAPE, "session") != "session":
            self.initial.setdefault("shape", self.initial[CLUB_SHAPE])

    def shape(self) -> Shape | None:
        key = self.cleaned_data.get("shape") or self.cleaned_data.get(CLUB_SHAPE)
        return SHAPES[key] if key else next(iter(self.shapes), None)

    def _day(self) -> datetime.date:
        try:
            day: datetime.date = self.fields["date"].clean(self["date"].value())
        except ValidationError:
            return self.request.register.today()
        return day

    def _is_built_of_stages(self) -> bool:
        return bool(self.result.plan.slots) and has_stages(self.result)

    def _ask_facts(self, key: str) -> None:
        blanks = [[""] * len(entry.seats) for entry in self.result.entries]
        self.counted = self.edition.facts_from_register(self.result, key, blanks, blanks)
        has_lengths = any(match.boards for entry in self.result.entries for match in entry.matches)
        lacking = {
            "boards": not has_boards(self.result),
            "boards_per_match": self.edition.counts_wins(key) and not has_lengths,
        }
        for name, field in fact_fields(self.edition, key, self.result.form).items():
            if name in self.counted or (name in ("boards", "qualifying") and self._is_built_of_stages()):
                continue
            self.fields[name] = field
            said = self.initial.get(name, self.result.facts.get(name, field.initial))
            self.initial[name] = said in ("yes", True) if self.edition.facts[name].kind == "flag" else said
            keep_choice(field, self.edition.facts[name], said)
            if unsaid := lacking.get(name):
                field.required = name == "boards" and "interim" not in self.fields
                field.help_text = _("The result does not say.")
            if field.required or unsaid or said not in (None, "", False, field.initial):
                self.first.append(name)

    def clean(self) -> None:
        """Try scoring the event, so that a missing fact is asked for on this form and not on the next page."""
        super().clean()
        try:
            self.edition.require_open(self.cleaned_data.get("scale", ""))
        except Refusal as refusal:
            self.add_error("scale", str(refusal))
        shape, played_as = self.shape(), self.cleaned_data.get("format")
        if shape and played_as and not shape.fits_format(played_as):
            self.add_error("format", _("That does not fit how it was played: %s.") % shape.title)
        if self.errors or (draft := self.draft()).result.interim or plans.missing_slots(draft.result):
            return
        try:
            tables = tables_on(self.edition, draft.date)
            self.edition.score(draft.result, draft.scale, {**self.counted, **draft.facts}, tables=tables)
        except Refusal as refusal:
            for finding in refusal.findings:
                if finding.code in ("missing-fact", "bad-fact") and finding.fact in self.fields:
                    self.add_finding(finding)

    def draft(self) -> Draft:
        said, known = self.cleaned_data, self.edition.facts
        facts = {
            name: value
            for name, value in facts_from(self.edition, said).items()
            if value != self.result.facts.get(name, known[name].default)
        }
        result = replace(self.result, interim=said.get("interim", self.result.interim))
        if shape := self.shape():
            result = plans.with_shape(result, shape, nights=self.scale.in_instalments)
            facts = plans.facts_of_shape(self.scale, shape, result, facts)
        return Draft(said["name"], said["date"], said["scale"], result, facts, said.get("highest_rank", ""))
