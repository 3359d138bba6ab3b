"""The forms of the year-end and grading pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from awards.closings.schedule import YEARS
from registry.models.register import Register

SHORT = forms.Textarea({"rows": 3})


class YearForm(forms.Form):
    year = forms.IntegerField(label=_("First year to close"), min_value=YEARS[0], max_value=YEARS[-1])


class RestateForm(forms.Form):
    reason = forms.CharField(label=_("Who decided to restate it, and why"), widget=SHORT, max_length=2000)


class AppealForm(forms.Form):
    grounds = forms.CharField(label=_("Which grade is right, and why"), widget=forms.Textarea, max_length=4000)


class AnswerForm(forms.Form):
    grade = forms.ChoiceField(label=_("New grade"), required=False)
    reason = forms.CharField(
        label=_("The committee's reason"), widget=SHORT, max_length=2000, help_text=_("The player is sent this.")
    )
    no_grade = _("None: the appeal is dismissed")

    def __init__(self, register: Register, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        grades = [(grade, grade) for grade in register.edition.book.policy.grades]
        self.fields["grade"].choices = [("", self.no_grade), *grades]  # type: ignore[attr-defined]


class GradeForm(AnswerForm):
    grade = forms.ChoiceField(label=_("New grade"))
    starts = forms.DateField(label=_("From"), help_text=_("It stands until the next yearly grading."))
    no_grade = _("Choose a grade")
    field_order = ["grade", "starts"]


class HonourForm(forms.Form):
    kind = forms.ChoiceField(label=_("Achievement"), widget=forms.RadioSelect)
    date = forms.DateField(label=_("Date"))
    reason = forms.CharField(label=_("Event or team, and who confirmed it"), max_length=500)

    def __init__(self, labels: dict[str, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kind"].choices = labels.items()  # type: ignore[attr-defined]
