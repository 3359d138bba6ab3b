"""Erasing a member: deciding the near matches first, and afterwards seeing where the name may remain."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.apps import apps
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from awards.models.ledger import Line, Posting
from office.models.imports import ImportBatch
from office.privacy import erasure
from office.privacy.near_matches import Mention
from office.privacy.results import Place
from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.jobs.progress import progress_page
from portal.pages.members.record import private_record
from portal.pages.paging import page_of
from registry.models.audit import AuditEntry
from registry.models.jobs import Job
from registry.models.notices import NewsItem, Notice
from registry.models.places import Club
from registry.models.players import Player
from registry.previews import fingerprint
from rulesets.result import id_key
from tournaments.models.clubs import Alias
from tournaments.models.events import Event, Revision

ALL, NONE, TICKED = "all", "none", "ticked"
KINDS: dict[type[Model], Any] = {
    NewsItem: _("News"),
    Notice: _("A notice"),
    AuditEntry: _("The record of changes"),
    Posting: _("The reason for a posting"),
    Line: _("A line of a statement"),
    Alias: _("What a club remembers"),
    ImportBatch: _("An import"),
    Revision: _("The notes on a result"),
}
PAGES = {
    NewsItem: "public:edit-news",
    Event: "public:event",
    Club: "members:club",
    ImportBatch: "imports:batch",
}


class Where(NamedTuple):
    kind: str
    title: str
    address: str


class Question(NamedTuple):
    """One spelling, and the places that have it."""

    field: forms.BoundField
    places: list[tuple[Mention, Where]]


class EraseForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Kept on record. Do not write their name."), max_length=2_000
    )
    number = forms.CharField(max_length=40)

    def __init__(self, player: Player, near: list[Mention], data: Any) -> None:
        super().__init__(data)
        self.player, self.ticked = player, set(data.getlist("theirs") if data else ())
        self.fields["number"].label = _("Type the ID, %s, to confirm") % player.number
        spellings: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in near:
            spellings[mention.spelling.casefold()].append(mention)
        # A field is named after its places, so an answer never covers one that was added after the page was read.
        self.asked = {f"near-{fingerprint([each.key for each in same])[:12]}": same for same in spellings.values()}
        for name, same in self.asked.items():
            choices = [(ALL, _("Yes: erase it")), (NONE, _("No: leave it"))]
            if len(same) > 1:
                choices.append((TICKED, _("Only in the places that I tick")))
            label = _("Is “%s” this member?") % same[0].spelling
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)

    def clean_number(self) -> str:
        if id_key(self.cleaned_data["number"]) != self.player.key:
            raise forms.ValidationError(_("That is not this member's ID."))
        return self.player.number

    def clean(self) -> None:
        for name, same in self.asked.items():
            answer, ticked = self.cleaned_data.get(name), {each.key for each in same} & self.ticked
            if answer == TICKED and not ticked:
                self.add_error(name, _("Tick the places where it is this member."))
            elif ticked and (answer == NONE or (answer == ALL and len(ticked) < len(same))):
                self.add_error(name, _("You have ticked some places. Choose “Only in the places that I tick”."))

    def theirs(self) -> set[str]:
        whole = {each.key for name, same in self.asked.items() if self.cleaned_data[name] == ALL for each in same}
        return whole | (self.ticked & {each.key for same in self.asked.values() for each in same})

    def questions(self) -> list[Question]:
        rows = _rows_at(each.place for same in self.asked.values() for each in same)
        return [
            Question(
                self[name], [(each, _where(rows[each.place], each.is_seat)) for each in same if each.place in rows]
            )
            for name, same in self.asked.items()
        ]


@secretariat_only
def erase(request: SignedInRequest, pk: int) -> HttpResponse:
    player = private_record(request, pk)
    job = erasure.erasures_of(player).first()
    if job and (job.state in Job.UNFINISHED or (job.has_failed and player.erased_at)):
        return redirect(progress_page(job.pk, request.path))
    if player.erased_at:
        return _what_remains(request, player, job)
    form = EraseForm(player, erasure.near_matches_of(player), request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            job = erasure.start_erasure(request.user, player, form.cleaned_data["reason"], form.theirs())
            return redirect(progress_page(job.pk, request.path))
    context = {"player": player, "form": form, "warnings": erasure.erasure_warnings(request.register, player)}
    return render(request, "members/erase.html", context)


def _what_remains(request: SignedInRequest, player: Player, job: Job | None) -> HttpResponse:
    remains = job.outcome.get("remains") if job and job.outcome else None
    page = page_of(request, remains or [])
    rows = _rows_at(Place(model, pk) for model, pk, _is_seat in page)
    places = [_where(row, is_seat) for model, pk, is_seat in page if (row := rows.get(Place(model, pk)))]
    context = {"player": player, "searched": remains is not None, "page": page, "places": places}
    return render(request, "members/erased.html", context)


def _rows_at(places: Iterable[Place]) -> dict[Place, Model]:
    by_model = defaultdict(list)
    for place in places:
        by_model[place.model].append(place.pk)
    return {
        Place(label, pk): row
        for label, pks in by_model.items()
        for pk, row in apps.get_model(label)._base_manager.in_bulk(pks).items()
    }


def _where(row: Model, is_seat: bool) -> Where:
    kind = _("A player in a result") if is_seat else KINDS.get(type(row), capfirst(row._meta.verbose_name))
    match row:
        case Event() | Revision():
            title = f"{row.name}, {date_format(row.date)}"
        case Posting():
            title = row.reason
        case Line():
            title = row.label
        case _:
            title = str(row)
    if isinstance(row, Event) and not row.posted_id:
        return Where(str(kind), title, "")
    if page := PAGES.get(type(row)):
        return Where(str(kind), title, reverse(page, args=[row.pk]))
    return Where(str(kind), title, getattr(row, "get_absolute_url", str)())
