"""Form fields for the facts that a scale asks about, and for the limits on who may enter."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rulesets.edition import Edition
from rulesets.facts import LARGEST_NUMBER, Fact
from rulesets.refusal import Finding
from rulesets.result import Form


class FoldedForm(forms.Form):
    """Shows the fields in `first`, and folds away the others unless they have a value or an error."""

    first: list[str]

    def sections(self) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        folded = [
            field
            for field in self
            if field.name not in self.first
            and not field.errors
            and field.value() in (None, "", False, field.field.initial)
        ]
        return [field for field in self if field not in folded], folded

    def add_finding(self, finding: Finding) -> None:
        """Show a finding beside its fact's field, if there is one. A missing fact's field becomes required."""
        field = self.fields.get(finding.fact)
        if field and finding.code == "missing-fact":
            field.required, self[finding.fact].help_text = True, ""
        self.add_error(finding.fact if field else None, str(finding))


def fact_fields(edition: Edition, scale_key: str, form: Form) -> dict[str, forms.Field]:
    """Return a field for each fact that the scale asks about. Those that it needs come first, and are required."""
    needed = edition.scale(scale_key).needs.get(form, ())
    return {name: _field(fact, name in needed) for name, fact in edition.questions(scale_key, form).items()}


def limit_fields(edition: Edition) -> dict[str, forms.Field]:
    return {name: _field(fact, False) for name, fact in edition.facts.items() if fact.limits_entry}


def keep_choice(field: forms.Field, fact: Fact, said: object) -> None:
    """Offer a value that the event already has, so that saving the form cannot drop it unseen."""
    if isinstance(field, forms.ChoiceField) and said in fact.choices and not field.valid_value(said):
        field.choices = [*field.choices, (said, fact.choices[str(said)])]  # type: ignore[misc]


def asks_highest_rank(edition: Edition) -> bool:
    """A rulebook with its own limit on entry, such as a grade, does not limit it by rank."""
    return not any(fact.limits_entry for fact in edition.facts.values())


def highest_rank_field(edition: Edition) -> forms.Field:
    label = _("Highest %(rank)s allowed") % {"rank": edition.federation.words.rank}
    titles = {row.title: row.title for row in edition.book.ranks}
    return forms.ChoiceField(label=label, choices={"": _("Any")} | titles, required=False)


def facts_from(edition: Edition, cleaned: Mapping[str, Any]) -> dict[str, str]:
    """The facts among a form's cleaned data, as an edition takes them."""
    given = {name: value for name, value in cleaned.items() if name in edition.facts and value not in (None, "")}
    return {name: ("no", "yes")[value] if isinstance(value, bool) else str(value) for name, value in given.items()}


def _field(fact: Fact, required: bool) -> forms.Field:
    said: dict[str, Any] = {"label": fact.label, "help_text": fact.help, "required": required}
    match fact.kind:
        case "number":
            return forms.IntegerField(min_value=fact.least, max_value=LARGEST_NUMBER, **said)
        case "flag":
            return forms.BooleanField(label=fact.label, help_text=fact.help, required=False)
        case "choice":
            blank = _("Choose…") if required else _("Any") if fact.limits_entry else _("Not stated")
            unsaid = [] if fact.default else [("", blank)]
            return forms.ChoiceField(choices=[*unsaid, *fact.choices.items()], initial=fact.default, **said)
    return forms.CharField(max_length=500, **said)
