"""Forms for amending a rulebook: changing figures, adding a kind of event, or retiring one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext_lazy as _

from rulesets.amendments import LONGEST_SCALE_TITLE, Changes, NewScale, clean_changes, raised_ranks
from rulesets.edition import Edition
from rulesets.federation import Role
from rulesets.figure_checks import parse_value
from rulesets.figure_list import ListedFigure
from rulesets.refusal import Refusal

FIGURE = "figure:"  # starts the name of each figure's field
ROUTE_OFFICES: tuple[Role, ...] = ("club", "district", "region", "zone")  # in the order in which a result passes them


def _without_keys(problem: object) -> str:
    """A message names a figure by its label and then, for the command, by its key."""
    return re.sub(r"” \([\w.-]+\)", "”", str(problem))


class AmendmentForm(forms.Form):
    """Cleans to the arguments of `amend`. Only the figures that were changed go into the amendment."""

    starts = forms.DateField(label=_("In force from"))
    minute = forms.CharField(
        label=_("The minute that decided it"),
        help_text=_("Such as “Council minute 14 of 2026”. It is public, and workings cite it, so name no person."),
        max_length=200,
    )
    keep = forms.ChoiceField(
        label=_("If a minimum rises, what happens to those who had reached the old one, and fall short of the new?"),
        choices=[("yes", _("They keep what they had reached")), ("no", _("They lose it"))],
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, data: Any, edition: Edition, figures: Sequence[ListedFigure], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.edition, self.figures = edition, figures
        if not any(figure.area == "ranks" for figure in figures):
            del self.fields["keep"]
        for figure in figures:
            self.fields[FIGURE + figure.key] = forms.CharField(
                label=capfirst(figure.short_label),
                initial=figure.text,
                required=False,
                max_length=100,
                widget=forms.TextInput(
                    {"placeholder": _("None") if figure.value is None else "", "autocomplete": "off"}
                ),
            )

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Return the figures' fields grouped under headings.

        A figure that belongs to no group gets an empty heading.
        """
        groups: dict[str, list[forms.BoundField]] = {}
        for figure in self.figures:
            groups.setdefault(figure.group if len(figure.words) > 1 else "", []).append(self[FIGURE + figure.key])
        return list(groups.items())

    def first_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in (self.field_order or ())]

    def other_fields(self) -> list[forms.BoundField]:
        return [
            field for field in self if not field.name.startswith(FIGURE) and field.name not in (self.field_order or ())
        ]

    def changes(self, values: dict[str, str]) -> Changes:
        return Changes(values, holders_keep_ranks=self.cleaned_data.get("keep") == "yes")

    def clean(self) -> dict[str, Any]:
        values = self._changed_values()
        if self.errors:
            return self.cleaned_data
        try:
            changes = clean_changes(self.edition, self.changes(values))
        except Refusal as refusal:
            for finding in refusal.findings:
                self.add_error(
                    name if (name := FIGURE + finding.subject) in self.fields else None, _without_keys(finding)
                )
            return self.cleaned_data
        if (raised := raised_ranks(self.edition, changes)) and not self.cleaned_data.get("keep"):
            self.add_error("keep", _("Choose one, since more would be needed for: %s.") % ", ".join(raised))
            return self.cleaned_data
        return {"changes": changes, "starts": self.cleaned_data["starts"], "minute": self.cleaned_data["minute"]}

    def typed_figures(self) -> dict[str, str]:
        """Return, by key, the text of each box that no longer holds the value that the page showed."""
        typed = {}
        for figure in self.figures:
            text = self.data.get(FIGURE + figure.key, figure.text).strip()
            with suppress(Refusal):
                if text == figure.text or parse_value(figure, text) == figure.value:
                    continue
            typed[figure.key] = text
        return typed

    def _changed_values(self) -> dict[str, str]:
        values = self.typed_figures()
        for figure in self.figures:
            try:
                if figure.key in values:
                    parse_value(figure, values[figure.key])
            except Refusal as refusal:
                self.add_error(FIGURE + figure.key, _without_keys(refusal))
        return values


class NewScaleForm(AmendmentForm):
    """Adds a kind of event by copying a scale. `figures` are the copy's, under the temporary key `DRAFT`."""

    DRAFT = "new-kind-of-event"

    title = forms.CharField(label=_("Name of the new kind of event"), max_length=LONGEST_SCALE_TITLE)
    route = forms.MultipleChoiceField(
        label=_("Who checks a result before it is approved"), widget=forms.CheckboxSelectMultiple, required=False
    )
    field_order = ["title", "route"]

    def __init__(
        self, data: Any, edition: Edition, figures: Sequence[ListedFigure], copy_of: str, **kwargs: Any
    ) -> None:
        super().__init__(data, edition, figures, **kwargs)
        self.copy_of = copy_of
        self.offices = {role: title for role, title in edition.federation.roles.items() if role in ROUTE_OFFICES}
        self.fields["route"].choices = list(self.offices.items())  # type: ignore[attr-defined]
        self.fields["route"].initial = list(edition.scale(copy_of).route)
        if not self.offices:
            del self.fields["route"]

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [("", [self[FIGURE + figure.key] for figure in self.figures])]

    def changes(self, values: dict[str, str]) -> Changes:
        title = " ".join(self.cleaned_data["title"].split())
        key = slugify(title).replace("_", "-")[:36].strip("-")
        if not key[:1].isalpha() or key in self.edition.book.scales:
            key = f"event-{len(self.edition.book.scales) + 1}"
        route = tuple(role for role in ROUTE_OFFICES if role in self.cleaned_data.get("route", ()))
        renamed = {name.replace(self.DRAFT, key): value for name, value in values.items()}
        return Changes(renamed, added=(NewScale(key, self.copy_of, title, route),))


class RetireScaleForm(AmendmentForm):
    def __init__(self, data: Any, edition: Edition, scale: str, **kwargs: Any) -> None:
        super().__init__(data, edition, (), **kwargs)
        self.scale = scale
        self.fields["starts"].label = _("It cannot be held from")

    def changes(self, values: dict[str, str]) -> Changes:
        return Changes(retired=(self.scale,))
