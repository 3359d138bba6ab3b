"""Confirms the fees that a statement's lines pay, and keeps those lines so that none pays again."""

from collections.abc import Mapping, Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from office.bank.matching import Match, line_fingerprint, match_statement
from office.bank.reading import StatementLine
from office.models.bank import BankLine
from registry import previews
from registry.fees import payments
from registry.fees.charges import collected_by
from registry.locking import Subject, locked
from registry.models.fees import Charge
from registry.models.places import Region
from registry.models.users import User
from rulesets.refusal import Finding, Refusal

MOST_AT_ONCE = 200  # lines, since nobody else can be given a receipt meanwhile
SURE = "sure"


def preview_fingerprint(matches: Sequence[Match]) -> str:
    def shown(match: Match, charges: list[Charge]) -> list[object]:
        return [(charge.pk, str(charge), charge.hundredths, match.paid_on(charge)) for charge in charges]

    return previews.fingerprint([(each.line, shown(each, each.pays), shown(each, each.choices)) for each in matches])


def confirm_matches(
    actor: User, payee: Region | None, lines: Sequence[StatementLine], chosen: Mapping[int, str], seen: str
) -> int:
    """Confirm the chosen matches, all or none, and return the number of fees.

    `chosen` maps the index of a match to `SURE`, or to the key of one of its choices. `seen` is the fingerprint of
    the preview.
    """
    if not 0 < len(chosen) <= MOST_AT_ONCE:
        raise Refusal(_("Tick the payments that have arrived, up to %s at a time.") % MOST_AT_ONCE)
    with locked(Subject.BANK_LINES) as register:
        matches = match_statement(actor, register, payee, lines)
        previews.require_unchanged(seen, preview_fingerprint(matches))
        if not chosen.keys() <= set(range(len(matches))):
            raise previews.OutOfDate
        paying = [(matches[index], _fees_chosen(matches[index], choice)) for index, choice in sorted(chosen.items())]
        charges = [charge for _match, fees in paying for charge in fees]
        if twice := next((charge for charge in charges if charges.count(charge) > 1), None):
            raise Refusal(_("Two lines were chosen for the fee of %s. Choose one.") % twice.payer_name)
        payments.lock_charges(charges)
        # A colleague may have confirmed one by hand while we waited for its lock.
        if not all(charge.is_open for charge in charges):
            raise previews.OutOfDate
        for match, fees in paying:
            _pay(actor, match, fees)
    return len(charges)


def matched_lines(user: User) -> QuerySet[BankLine]:
    """Return the kept lines of the user's accounts, latest first."""
    theirs = BankLine.objects.filter(pk__in=collected_by(user).values("bank_lines")).order_by("-date", "-pk")
    return theirs.select_related("matched_by").prefetch_related("charges__player", "charges__user")


def _fees_chosen(match: Match, choice: str) -> list[Charge]:
    if fees := match.pays if choice == SURE else [charge for charge in match.choices if str(charge.pk) == choice]:
        return fees
    raise previews.OutOfDate


def _pay(actor: User, match: Match, fees: list[Charge]) -> None:
    kept = match.kept or _keep(actor, match.line)
    for charge in fees:
        try:
            payments.confirm(actor, charge, paid_on=match.paid_on(charge))
        except Refusal as refusal:
            message = _("%s Nothing was confirmed. Untick this line to confirm the others.") % refusal
            raise Refusal(Finding("refused", message, row=match.line.row)) from None
    BankLine.charges.through.objects.filter(charge__in=fees).delete()  # from lines whose receipts were voided
    kept.charges.add(*fees)


def _keep(actor: User, line: StatementLine) -> BankLine:
    key = line_fingerprint(line)
    copies = BankLine.objects.filter(fingerprint=key).aggregate(last=Max("copy", default=0))["last"]
    return BankLine.objects.create(
        date=line.date, hundredths=line.hundredths, text=line.text, fingerprint=key, copy=copies + 1, matched_by=actor
    )
