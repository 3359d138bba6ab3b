"""What each correction asks for. The services decide what is allowed."""

import re
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from awards.corrections.adjustments import KINDS
from awards.models.results import Award
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import Hold
from registry.players.lookup import records_by_number
from rulesets.result import id_key
from tournaments.models.calendar import Tournament

TOURNAMENTS_OFFERED = 300


def known_record(number: str) -> Player:
    if record := records_by_number([number]).get(id_key(number)):
        return record
    raise forms.ValidationError(_("Nobody has the ID %(id)s."), params={"id": number})


def known_player(number: str) -> Player:
    record = known_record(number)
    return record.merged_into or record


class PlayerField(forms.CharField):
    def clean(self, value: Any) -> Player:
        return known_player(super().clean(value))


def tournament_field(register: Register) -> forms.TypedChoiceField:
    """Gives a primary key, or None."""
    begun = Tournament.objects.filter(state=Tournament.State.GRANTED, starts__lte=register.today())
    latest = begun.order_by("-starts", "-pk")[:TOURNAMENTS_OFFERED]
    return forms.TypedChoiceField(
        label=_("Tournament"),
        help_text=_("A named list that counts this tournament then counts these points too."),
        choices=[("", _("None")), *((each.pk, f"{each}, {date_format(each.starts)}") for each in latest)],
        coerce=int,
        empty_value=None,
        required=False,
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It is kept on record, and the players concerned are told it."),
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = self.fields.pop("reason")  # move it to the end


class DatedForm(ReasonForm):
    day = forms.DateField(label=_("Date"), help_text=_("When it happened, however long ago."))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("How do you know? It is kept on record.")


class MoveForm(ReasonForm):
    player = PlayerField(label=_("ID of the player who really played"), max_length=40)


class RulingForm(ReasonForm):
    pay = forms.TypedChoiceField(
        label=_("This award is to be"),
        choices=[("yes", _("Paid")), ("no", _("Withheld"))],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )
    withhold_partners = forms.BooleanField(label=_("Withhold the awards of the partner or team too"), required=False)

    def __init__(self, award: Award, *args: Any) -> None:
        payable = award.hold not in ("", Hold.DECEASED)
        super().__init__(*args, initial={} if payable else {"pay": "no"})
        if not payable:
            self.fields["pay"].widget = forms.HiddenInput()


class MergeForm(ReasonForm):
    keep = PlayerField(label=_("ID to keep"), max_length=40)
    duplicate = PlayerField(
        label=_("ID of the duplicate"), max_length=40, help_text=_("It will lead to the kept record.")
    )


class AdjustmentForm(ReasonForm):
    players = forms.CharField(label=_("ID"), max_length=2000, help_text=_("For several players, put commas between."))
    kind = forms.ChoiceField(
        label=_("Kind"),
        choices=[(kind.value, kind.label) for kind in KINDS],
        help_text=_("An award is for a result. An adjustment puts a total right."),
    )
    point_type = forms.ChoiceField()
    points = forms.DecimalField(
        label=_("Points for each player"),
        max_digits=12,
        decimal_places=2,
        help_text=_("A minus sign takes points off."),
    )
    date = forms.DateField(label=_("Date won"))
    label = forms.CharField(label=_("What it is for"), max_length=200, help_text=_("Shown on the public statement."))
    tournament = forms.ChoiceField()
    authority = forms.CharField(label=_("Authority"), max_length=200, help_text=_("A clause or a minute. Also public."))

    def __init__(self, register: Register, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(key, kind.label) for key, kind in register.point_types.items()]
        self.fields["point_type"] = forms.ChoiceField(label=_("Type of points"), choices=choices)
        self.fields["tournament"] = tournament_field(register)

    def clean_players(self) -> list[Player]:
        numbers = [number.strip() for number in re.split("[,;]", self.cleaned_data["players"]) if number.strip()]
        records = map(known_record, numbers or [self.cleaned_data["players"]])
        return list({record.merged_into_id or record.pk: record for record in records}.values())
