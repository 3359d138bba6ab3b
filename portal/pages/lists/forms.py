"""The form that defines a named list."""

from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from awards.logs.filters import TOTAL
from awards.logs.groups import player_groups
from awards.models.lists import NamedList
from portal.pages.edit_forms import EditModelForm
from registry.models.register import Register
from registry.wording import worded
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event

MOST_OFFERED = 300


class NamedListForm(EditModelForm):
    class Meta:
        model = NamedList
        fields = ["name", "description", "kind", "best", "group", "since", "until", "tournaments", "events", "public"]
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "tournaments": forms.CheckboxSelectMultiple,
            "events": forms.CheckboxSelectMultiple,
        }

    def __init__(self, register: Register, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = {TOTAL: register.federation.words.total} | {
            key: kind.label for key, kind in register.point_types.items()
        }
        groups = {"": _("Everyone")} | {key: group.title for key, group in player_groups(register).items()}
        self.fields["kind"] = forms.ChoiceField(label=_("Points that count"), choices=kinds)
        self.fields["group"] = forms.ChoiceField(label=_("Players"), choices=groups, required=False)
        self.fields["best"] = forms.IntegerField(
            label=_("How many results count"),
            help_text=_("5 for each player's best five. Leave it empty to count all."),
            required=False,
            min_value=1,
            max_value=999,
        )
        self.fields["public"].help_text = worded(_("Otherwise only the %(office)s sees it."))
        club_scales = {
            key for each in register.editions for key, scale in each.book.scales.items() if scale.host == "club"
        }
        tournaments = Tournament.objects.filter(state=Tournament.State.GRANTED).order_by("-starts", "-pk")
        events = Event.objects.exclude(posted=None).exclude(scale_key__in=club_scales).order_by("-date", "-pk")
        self._offer("tournaments", tournaments, "starts")
        self._offer("events", events, "date")

    def _offer(self, name: str, latest: Any, day: str) -> None:
        """Offer the most recent choices, after any that the list already has."""
        offered = dict.fromkeys([*self.initial.get(name, ()), *latest[:MOST_OFFERED]])
        choices = [(each.pk, f"{each.name}, {date_format(getattr(each, day))}") for each in offered]
        self.fields[name].widget.choices = choices
