"""Checking and seeding an entry list, and downloading the members for a scoring program."""

from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from office.entry_lists import seeding
from office.entry_lists.eligibility import check_entries
from office.entry_lists.member_list import member_list
from office.entry_lists.reading import read_entries
from portal.middleware import SignedInRequest
from portal.pages.calendar.forms import scale_choices
from portal.pages.calendar.public import RegionForm
from portal.pages.downloads import download, download_table
from portal.pages.fact_fields import asks_highest_rank, highest_rank_field, limit_fields
from portal.pages.gates import officers_only, refusals_on
from registry.exports.tables import Report
from registry.models.players import Player
from rulesets.facts import CATEGORIES
from rulesets.result import Result
from tournaments.models.calendar import PlannedEvent, Tournament
from tournaments.permissions import SENDERS
from tournaments.results.drafts import Draft


class EntriesForm(forms.Form):
    entries = forms.CharField(
        label=gettext_lazy("The entries"),
        help_text=gettext_lazy("A line for each pair or team: IDs, names or both. You can paste from a spreadsheet."),
        widget=forms.Textarea({"rows": 8}),
        max_length=200_000,
        strip=False,
    )
    date = forms.DateField(label=gettext_lazy("Day of play"))
    category = forms.ChoiceField(label=gettext_lazy("Who can enter"), choices=CATEGORIES)

    def __init__(self, request: SignedInRequest, initial: dict[str, Any]) -> None:
        super().__init__(request.POST or None, initial=initial)
        register = request.register
        self.measures = seeding.measures(register)
        self.fields["scale"] = forms.ChoiceField(label=_("Kind of event"), choices=scale_choices(register))
        self.limits = limit_fields(register.edition)
        self.fields |= self.limits
        if asks_highest_rank(register.edition):
            self.fields["highest_rank"] = highest_rank_field(register.edition)
        self.fields["measure"] = forms.ChoiceField(label=_("Seed by"), choices=self.measures)

    def draft(self) -> Draft:
        said = self.cleaned_data
        entries = tuple(read_entries(said["entries"]))
        largest = max(len(entry.seats) for entry in entries)
        result = Result("individual" if largest == 1 else "pairs" if largest == 2 else "teams", entries)
        facts = {name: said[name] for name in ("category", *self.limits)}
        return Draft("", said["date"], said["scale"], result, facts, said.get("highest_rank", ""))


@officers_only(*SENDERS)
def entries(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Check and seed an entry list, for any event or, with `pk`, for one on the calendar."""
    plan = get_object_or_404(PlannedEvent, pk=pk, tournament__state=Tournament.State.GRANTED) if pk else None
    initial = plan and {"date": plan.tournament.starts, "scale": plan.scale_key, "category": plan.category}
    form = EntriesForm(request, initial or {"date": request.register.today()})
    context: dict[str, object] = {"form": form, "plan": plan, "regions": RegionForm(request)}
    if form.is_valid():
        with refusals_on(form):
            checked = check_entries(request.user, form.draft(), plan.tournament if plan else None)
            measure = form.cleaned_data["measure"]
            seeds, label = seeding.seed_entries(request.register, checked, measure), form.measures[measure]
            if extension := request.POST.get("download"):
                return download(Report(_("Seeding"), [seeding.as_table(seeds, label)], str(plan or "")), extension)
            doubtful = sum(bool(entrant.findings) for entry in checked for entrant in entry)
            context |= {"seeds": seeds, "label": label, "measure": measure, "doubtful": doubtful}
    return render(request, "calendar/entries.html", context)


@officers_only(*SENDERS)
def members(request: SignedInRequest) -> HttpResponseBase:
    region, extension = RegionForm(request).chosen, "xlsx" if request.GET.get("as") == "xlsx" else "csv"
    rows = (Player.objects.filter(region=region) if region else Player.objects).count()
    return download_table(
        request, member_list(request.user, request.register, region), extension, rows, is_shared=False
    )
