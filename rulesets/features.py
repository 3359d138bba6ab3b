"""Which optional parts of the product a federation's rulebooks call for. Pages leave out the others."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.edition import Edition


class Features(NamedTuple):
    zones: bool
    districts: bool
    fees: bool
    payment_code: bool
    membership_holds: bool
    foreign_guests: bool
    sanctions: bool
    grades: bool
    honours: bool
    year_ends: bool
    deductions: bool
    retirement: bool


def features_of(editions: Sequence[Edition]) -> Features:
    """A part that any of the editions has counts, since records made under an earlier one can still be corrected."""
    federation = editions[0].federation
    policies = [edition.book.policy for edition in editions]
    closings = [closing.terms for edition in editions for closing in edition.closings()]
    fees = any(policy.fees for policy in policies)
    return Features(
        zones="zone" in federation.roles,
        districts="district" in federation.roles,
        fees=fees,
        payment_code=fees and bool(federation.payment_code),
        membership_holds=any({"unregistered", "lapsed"} & set(policy.holds) for policy in policies),
        foreign_guests=any(policy.foreign_tournaments for policy in policies),
        sanctions=any(scale.sanction for edition in editions for scale in edition.book.scales.values()),
        grades=any(policy.grades for policy in policies),
        honours=any(policy.honours for policy in policies),
        year_ends=bool(closings),
        deductions=any(terms.deducts for terms in closings),
        retirement=any(terms.retirement_ends_with for terms in closings),
    )
