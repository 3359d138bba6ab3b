"""How to pay a charge: whom, to which account, and the code that a phone can scan."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

import segno

from registry.models.fees import Charge
from registry.models.register import Register
from rulesets.amounts import plain


@dataclass(frozen=True)
class Instructions:
    payee: str
    bank_details: str
    note: str  # for the payer to quote, so that the payment can be found on a statement
    address: str
    link: str  # opens a payment app

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.link, error="m").svg_data_uri(scale=5, light="white")


def instructions_for(register: Register, charge: Charge) -> Instructions:
    payee, note = charge.region or register, f"{register.federation.short_name} fee {charge.pk}"
    address = payee.payment_address if register.federation.payment_code == "upi" else ""
    terms = {"pa": address, "pn": payee.name, "am": plain(charge.hundredths), "cu": "INR", "tn": note}
    link = "upi://pay?" + urlencode(terms, safe="@", quote_via=quote) if address else ""
    return Instructions(payee.name, payee.payment_details, note, address, link)
