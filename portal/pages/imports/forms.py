"""Forms for an import: the file, what the officer states about it, its columns, and the decision to go ahead."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from office.imports.importing import Consent
from office.imports.kinds import ImportKind
from office.models.imports import ImportSummary
from office.sheets.headings import NUMBERED, Layout
from office.sheets.options import NEW_REGION, Options
from office.sheets.tables import LIMITS
from portal.pages.members.form_pages import date_order_field
from registry.models.places import Region
from registry.models.register import Register
from registry.sheets.grid import check_size
from registry.wording import worded
from rulesets.refusal import Refusal

MOST_HEADINGS = 200


class ImportFileForm(forms.Form):
    file = forms.FileField(
        label=_("Your file"), help_text=_("An Excel or OpenDocument workbook, or CSV, just as you keep it.")
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            check_size(file.size or 0, LIMITS)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return file


class OptionsForm(forms.Form):
    """The form for an import's `Options`."""

    no_headings = forms.BooleanField(label=_("The sheet has no headings: its first row is data"), required=False)
    date_order = date_order_field()
    as_at = forms.DateField(label=_("As at"), required=False, help_text=_("The date of rows that have none."))
    point_type = forms.ChoiceField(label=_("Type of points, where the sheet names none"), required=False)
    in_hundredths = forms.MultipleChoiceField(
        label=_("Figures in which 100 means one point"), required=False, widget=forms.CheckboxSelectMultiple
    )
    decimal_mark = forms.ChoiceField(
        label=_("Decimal mark"),
        required=False,
        choices=[("", _("Either, and ask if one is doubtful")), ("point", "1,250.50"), ("comma", "1.250,50")],
    )
    total_is_separate = forms.BooleanField(
        label=_("The Total column leaves out the types that have columns of their own"), required=False
    )
    before_deduction = forms.BooleanField(
        label=_("Balances dated on a year end have not yet had that day's deduction"), required=False
    )

    def __init__(self, register: Register, kind: ImportKind, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        types = [(key, each.label) for key, each in register.point_types.items()]
        self.fields["point_type"].choices = [("", _("The sheet names them")), *types]  # type: ignore[attr-defined]
        self.fields["in_hundredths"].choices = [*types, ("total", _("Total"))]  # type: ignore[attr-defined]
        if not register.has.deductions:
            del self.fields["before_deduction"]
        if not kind.has_points:
            self.fields = {name: self.fields[name] for name in ("no_headings", "date_order")}

    def options(self, columns: dict[str, str]) -> Options:
        stated: dict[str, Any] = self.cleaned_data | {
            "in_hundredths": tuple(self.cleaned_data.get("in_hundredths", ()))
        }
        return Options(columns=columns, **stated)


class ColumnsForm(forms.Form):
    def __init__(self, layout: Layout, lacking: set[str], outcome: ImportSummary, *args: Any, **kwargs: Any) -> None:
        """The `lacking` fields are offered only if the sheet's own headings name them."""
        super().__init__(*args, **kwargs)
        left_out = lacking - {field for _heading, field in outcome.headings}
        offered = [(name, field.label) for name, field in layout.fields.items() if name not in left_out]
        choices = [("", _("Leave it out")), *offered]
        self.headings = {
            f"column{at}": heading for at, (heading, _field) in enumerate(outcome.headings[:MOST_HEADINGS])
        }
        self.is_numbered = bool(self.headings) and all(map(NUMBERED.match, self.headings.values()))
        for name, (heading, field) in zip(self.headings, outcome.headings, strict=False):
            self.fields[name] = forms.ChoiceField(label=heading[:80], choices=choices, initial=field, required=False)

    def columns(self) -> dict[str, str]:
        """Return the mapping, dropping the example cell from each numbered column's heading."""
        chosen = {heading: self.cleaned_data[name] for name, heading in self.headings.items()}
        return {NUMBERED.findall(key)[0] if self.is_numbered else key: field for key, field in chosen.items()}


class SpellingsForm(forms.Form):
    """Asks, of each doubtful spelling, which region it means."""

    def __init__(self, outcome: ImportSummary, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.spellings = {f"spelling{at}": each for at, each in enumerate(outcome.doubtful_regions)}
        listed = list(Region.objects.values_list("name", flat=True))
        for name, (spelling, likely) in self.spellings.items():
            choices = [(each, each) for each in dict.fromkeys([likely, *listed])]
            choices.insert(1, (NEW_REGION, worded(_("A new %(region)s: add it to the list"))))
            self.fields[name] = forms.ChoiceField(label=_("“%s” means") % spelling, choices=choices)

    def answers(self) -> dict[str, str]:
        return {spelling: self.cleaned_data[name] for name, (spelling, _likely) in self.spellings.items()}


class ConsentForm(forms.Form):
    """Asks whether to accept rejected rows and overlaps, but only if the file has any."""

    valid_rows = forms.BooleanField(label=_("Import the valid rows, and leave the rejected ones out"))
    on_overlap = forms.ChoiceField(
        label=_("The lines that an earlier file has too"),
        widget=forms.RadioSelect,
        choices=[
            ("skip", _("Skip them: they are the same")),
            ("add", _("Import them: the awards are new, and the balances replace the earlier ones")),
        ],
    )

    def __init__(self, outcome: ImportSummary, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not outcome.errors:
            del self.fields["valid_rows"]
        if not outcome.overlap:
            del self.fields["on_overlap"]

    def consent(self) -> Consent:
        return Consent(**self.cleaned_data)


class UndoForm(forms.Form):
    reason = forms.CharField(label=_("Why?"), max_length=500, help_text=_("It is kept on record."))


class SignatureForm(forms.Form):
    batches = forms.JSONField(widget=forms.HiddenInput)
    remarks = forms.CharField(label=_("Remarks"), required=False, max_length=2000, widget=forms.Textarea({"rows": 3}))
    agreed = forms.BooleanField(label=_("I have compared these figures with the office's records"))
