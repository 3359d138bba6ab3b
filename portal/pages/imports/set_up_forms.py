"""The forms of the guided set-up. Each saves itself through a service."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from portal.pages.edit_forms import EditForm
from registry import federation
from registry.models.places import Region
from registry.models.register import Register
from registry.models.users import User
from rulesets.amounts import to_decimal

MOST_LOGO_BYTES = 5 * 2**20
SERIALS = ("{serial}", "{serial:04}", "{serial:05}", "{serial:06}")


class StepForm(EditForm):
    """Asks for the register's fields named in `details`, and for any that a subclass declares."""

    details: tuple[str, ...]

    def __init__(self, register: Register, *args: Any) -> None:
        super().__init__(*args)
        self.initial = forms.model_to_dict(register, self.details)
        self.fields = forms.fields_for_model(Register, self.details) | self.fields
        self.order_fields(self.field_order)

    def save(self, actor: User) -> None:
        federation.change_details(
            actor, **{name: self.cleaned_data[name] for name in self.details if name in self.fields}
        )


class DetailsForm(StepForm):
    details = (
        "name",
        "email",
        "signatory",
        "signatory_title",
        "id_pattern",
        "self_approval",
        "provisional_rankings",
        "closings_commit_themselves",
    )
    field_order = ["name", "logo"]
    logo = forms.FileField(label=_("Logo"), required=False, help_text=_("PNG or JPEG. It goes on pages and cards."))

    def __init__(self, register: Register, *args: Any) -> None:
        super().__init__(register, *args)
        self.fields["id_pattern"] = _id_pattern_field(register)
        self.fields["closings_commit_themselves"].help_text = _(
            "On their date, without waiting for you to read the preview."
        )
        if not register.has.year_ends:
            del self.fields["closings_commit_themselves"]

    def clean_logo(self) -> object:
        if (logo := self.cleaned_data["logo"]) and logo.size > MOST_LOGO_BYTES:
            raise forms.ValidationError(_("That file is larger than the limit of 5 MB."))
        return logo

    def save(self, actor: User) -> None:
        if logo := self.cleaned_data["logo"]:
            federation.change_logo(actor, logo)
        super().save(actor)


def _id_pattern_field(register: Register) -> forms.ChoiceField:
    """Offer the ID patterns as examples to choose from, so that no pattern is ever typed."""
    region = Region.objects.filter(players__isnull=False).first() or Region.objects.first()
    prefixes = ("", "{region}") if register.federation.has_regions else ("",)
    usual = (prefix + serial for prefix in prefixes for serial in SERIALS)
    examples = {each: each.format(region=region and region.code, serial=123) for each in (*usual, register.id_pattern)}
    about = _("A new member gets the next number after the highest that looks like this.")
    return forms.ChoiceField(label=_("New IDs look like"), help_text=about, choices=examples)


class FeesForm(StepForm):
    details = ("grace_days", "payment_details", "payment_address")

    def __init__(self, register: Register, *args: Any) -> None:
        super().__init__(register, *args)
        self.fields["payment_details"].widget.attrs["rows"] = 3
        if not register.federation.payment_code:
            del self.fields["payment_address"]
        self.fees, self.chosen = register.edition.book.policy.fees, register.fee_amounts
        self.initial["fee_amounts"] = self.chosen  # so that a change of any amount is noticed
        amounts: dict[str, forms.Field] = {
            f"fee-{key}": forms.DecimalField(
                label=f"{capfirst(fee.label)} ({register.federation.currency.strip()})",
                help_text=f"{register.edition.book.citation}, {fee.clause}",
                initial=None if (amount := register.fee_amount(key)) is None else to_decimal(amount),
                required=False,
                disabled=register.is_fee_amended(key),
                min_value=Decimal(0),
                max_digits=10,
                decimal_places=2,
            )
            for key, fee in self.fees.items()
        }
        self.fields = amounts | self.fields

    def save(self, actor: User) -> None:
        """Save the fees. An amount that is left empty goes back to the rulebook's."""
        amounts = {key: amount for key, amount in self.chosen.items() if key not in self.fees}
        for key, fee in self.fees.items():
            if self.fields[f"fee-{key}"].disabled:  # only another amendment changes it
                amounts |= {key: self.chosen[key]} if key in self.chosen else {}
            elif (typed := self.cleaned_data[f"fee-{key}"]) is not None and typed != fee.amount:
                amounts[key] = int(typed * 100)
        federation.change_details(actor, fee_amounts=amounts)
        super().save(actor)
