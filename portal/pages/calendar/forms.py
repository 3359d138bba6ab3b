"""A tournament and its events, as an applicant describes them."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portal.middleware import SignedInRequest
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.models.users import User
from tournaments.models.calendar import PlannedEvent, Tournament
from tournaments.permissions import hosts_for, may_send_for
from tournaments.sanctions.directors import panel
from tournaments.sanctions.terms import MOST_EVENTS


def scale_choices(register: Register) -> dict[str, str]:
    return {key: scale.title for key, scale in register.edition.book.scales.items()}


def _host_key(region: Region | None, club: Club | None) -> str:
    return f"club:{club.pk}" if club else f"region:{region.pk}" if region else "federation"


class TournamentForm(forms.ModelForm):
    host = forms.ChoiceField(label=gettext_lazy("Held by"))
    starts = forms.DateField(label=gettext_lazy("First day"))
    ends = forms.DateField(
        label=gettext_lazy("Last day"), required=False, help_text=gettext_lazy("Empty for a single day.")
    )
    director = forms.ModelChoiceField(User.objects.none(), label=gettext_lazy("Director in charge"), required=False)

    class Meta:
        model = Tournament
        fields = ["name", "host", "starts", "ends", "venue", "director", "details"]
        widgets = {"details": forms.Textarea({"rows": 3})}
        help_texts = {"details": gettext_lazy("Shown to the public: entry fees, closing date, whom to ask.")}

    def __init__(self, request: SignedInRequest, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data, instance=tournament)
        self._offer_hosts(request, tournament)
        offices = panel(request.register.today())
        names = {
            each.user_id: f"{each.user} ({each.director_class})" if each.director_class else str(each.user)
            for each in offices
        }
        if tournament.director:
            names.setdefault(tournament.director.pk, str(tournament.director))
        elif not tournament.pk and request.user.pk in names:
            self.initial["director"] = request.user.pk
        field = self.fields["director"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = User.objects.filter(pk__in=names)
        field.widget.choices = [("", _("Not yet chosen")), *names.items()]

    def _offer_hosts(self, request: SignedInRequest, tournament: Tournament) -> None:
        regions, clubs = hosts_for(request.user)
        places: list[tuple[Region | None, Club | None]] = [(None, None)] * may_send_for(request.user, None, None)
        places += [*((region, None) for region in regions), *((club.region, club) for club in clubs)]
        if tournament.pk:
            places.append((tournament.region, tournament.club))
            self.initial["host"] = _host_key(*places[-1])
        self.hosts = {_host_key(*place): place for place in places}
        groups: dict[str, dict[str, str]] = {}
        for key, (region, club) in self.hosts.items():
            words = request.register.federation.words
            group = _("Clubs") if club else capfirst(words.regions) if region else _("The federation")
            name = f"{club}, {region.code}" if club and region else str(club or region or request.register.name)
            groups.setdefault(group, {})[key] = name
        unchosen = {"": _("Choose…")} if len(self.hosts) > 1 else {}
        self.fields["host"] = forms.ChoiceField(label=_("Held by"), choices={**unchosen, **groups})

    def clean(self) -> None:
        said = self.cleaned_data
        if "host" in said:
            self.instance.region, self.instance.club = self.hosts[said["host"]]
        if "starts" in said and not said.get("ends"):
            said["ends"] = said["starts"]


class PlanForm(forms.ModelForm):
    name = forms.CharField(label=gettext_lazy("Name of the event"), max_length=200, required=False)
    date = forms.DateField(
        label=gettext_lazy("Day on which it ends"),
        required=False,
        help_text=gettext_lazy("Empty for the tournament's last day."),
    )

    class Meta:
        model = PlannedEvent
        fields = ["name", "scale_key", "form", "category", "date"]

    def __init__(self, *args: Any, scales: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scale_key"] = forms.ChoiceField(label=_("Kind of event"), choices={"": _("Choose…"), **scales})

    def plan_of(self, tournament: Tournament) -> PlannedEvent:
        plan: PlannedEvent = self.instance
        plan.name = plan.name or f"{tournament.name}: {plan.get_form_display()}"[:200]
        plan.date = self.cleaned_data["date"] or tournament.ends
        return plan


def plan_forms(request: SignedInRequest, data: QueryDict | None, tournament: Tournament) -> forms.BaseFormSet:
    """Plain rows, since a change replaces a tournament's events."""
    rows = list(tournament.plans.values(*PlanForm.Meta.fields)) if tournament.pk else []
    kind = forms.formset_factory(
        PlanForm,
        extra=0 if rows else 1,
        can_delete=True,
        max_num=MOST_EVENTS,
        absolute_max=MOST_EVENTS,
        validate_max=True,
    )
    return kind(data, initial=rows, prefix="event", form_kwargs={"scales": scale_choices(request.register)})
