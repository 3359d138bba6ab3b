"""Uploading a sheet of points, and withdrawing one."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from awards.corrections import points_sheets
from awards.corrections.adjustments import AdjustmentDetails
from awards.models.corrections import Adjustment
from awards.models.ledger import Line
from office.sheets.context import SheetContext
from office.sheets.options import Options
from office.sheets.player_points import LIMITS, read_player_points
from portal.middleware import SignedInRequest
from portal.pages.corrections.confirming import CorrectionPage, preview_and_confirm
from portal.pages.corrections.forms import ReasonForm, tournament_field
from portal.pages.gates import refusals_on, secretariat_only
from registry.models.players import Player
from registry.models.register import Register
from rulesets.amounts import plain


class PointsSheetForm(ReasonForm):
    file = forms.FileField(
        label=_("The sheet"),
        help_text=_("Excel or CSV, with the columns ID and Points. Name is optional."),
        required=False,
    )
    rows = forms.CharField(
        label=_("Or paste its rows, with their headings"), required=False, widget=forms.Textarea({"rows": 5})
    )
    point_type = forms.ChoiceField()
    date = forms.DateField(label=_("Date won"))
    label = forms.CharField(label=_("What it is for"), max_length=200, help_text=_("Shown on the public statement."))
    tournament = forms.ChoiceField()
    authority = forms.CharField(label=_("Authority"), max_length=200, help_text=_("A clause or a minute. Also public."))
    is_other = forms.BooleanField(
        label=_("These points are for another event"),
        help_text=_("Tick this only if you are told that a player already has points like these."),
        required=False,
    )

    def __init__(self, register: Register, *args: Any) -> None:
        super().__init__(*args)
        self.register, self.warnings = register, list[str]()
        unscored_first = sorted(register.point_types.items(), key=lambda item: item[1].weight > 0)
        choices = [(key, kind.label) for key, kind in unscored_first]
        self.fields["point_type"] = forms.ChoiceField(label=_("Type of points"), choices=choices)
        self.fields["tournament"] = tournament_field(register)

    def clean(self) -> dict[str, Any]:
        """Read the sheet, and copy its rows to the text box, since the browser will not resend the file to confirm."""
        values, register = self.cleaned_data, self.register
        file, rows = values.pop("file", None), values.pop("rows", "")
        if not (file or rows):
            raise forms.ValidationError(_("Choose a file, or paste its rows."))
        if "point_type" in values:
            with refusals_on(self):
                data = file.read(LIMITS.size + 1) if file else rows.encode()
                reading = SheetContext(data, register.editions, Options(), register.today())
                values["points"], self.warnings = read_player_points(
                    reading, register.point_types[values["point_type"]]
                )
                lines = (f"{player.number}\t{plain(amount)}" for player, amount in values["points"].items())
                self.data = dict(self.data.items()) | {"rows": "\n".join(["ID\tPoints", *lines])}
        return values


@secretariat_only
def upload(request: SignedInRequest) -> HttpResponse:
    def correct(points: dict[Player, int], tournament: int | None, reason: str, is_other: bool, **about: Any) -> None:
        entered = AdjustmentDetails(hundredths=0, kind=Line.Kind.AWARD.value, tournament_id=tournament, **about)
        points_sheets.enter_sheet(request.user, points, entered, reason, is_other=is_other)

    form = PointsSheetForm(request.register, *([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        for warning in form.warnings:
            messages.warning(request, warning)
    page = CorrectionPage(
        str(_("Upload points")),
        str(_("For points that no scale gives, such as those won abroad. Each row becomes one entry.")),
        str(_("Enter the points")),
        str(_("The points have been entered.")),
        reverse("corrections:entries"),
    )
    return preview_and_confirm(request, page, form, correct)


@secretariat_only
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    """Withdraw the whole sheet to which the entry `pk` belongs."""
    entry = get_object_or_404(Adjustment.objects.exclude(sheet=None), pk=pk)
    assert entry.sheet
    page = CorrectionPage(
        _("Withdraw the sheet “%s”") % entry,
        str(_("Each player's statement will show both the points and their withdrawal.")),
        str(_("Withdraw the points")),
        str(_("The points are withdrawn.")),
        reverse("corrections:entries"),
    )
    withdraw_sheet = partial(points_sheets.withdraw_sheet, request.user, entry.sheet)
    return preview_and_confirm(request, page, ReasonForm(request.POST or None), withdraw_sheet)
