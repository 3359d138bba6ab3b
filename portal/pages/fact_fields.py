"""Form fields for the facts that a scale asks about."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rulesets.edition import Edition
from rulesets.facts import LARGEST_NUMBER, Fact
from rulesets.result import Form


def fact_fields(edition: Edition, scale_key: str, form: Form) -> dict[str, forms.Field]:
    """Those that the scale needs come first, and are required."""
    scale = edition.scale(scale_key)
    needed = scale.needs.get(form, ())
    return {name: _field(edition.facts[name], name in needed) for name in (*needed, *scale.uses)}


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
            unsaid = [] if fact.default else [("", _("Choose…") if required else _("Not stated"))]
            return forms.ChoiceField(choices=[*unsaid, *fact.choices.items()], initial=fact.default, **said)
    return forms.CharField(max_length=500, **said)
