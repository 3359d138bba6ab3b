"""Decides what each line of a statement pays. It writes nothing."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from office.bank.reading import StatementLine
from office.bank.references import CLEARING, FeeIndex, long_numbers, words_in
from office.models.bank import BankLine
from registry import access, previews
from registry.fees.charges import COLLECTORS, is_own_renewal
from registry.models.fees import Charge
from registry.models.places import Region
from registry.models.register import Register
from registry.models.users import User

MOST_CHOICES = 6


@dataclass
class Match:
    """One line and what becomes of it. It surely `pays` some fees, or else has a `cause`."""

    line: StatementLine
    pays: list[Charge] = field(default_factory=list)
    cause: str = ""
    choices: list[Charge] = field(default_factory=list)  # the treasurer may say that it pays one of these
    about: list[Charge] = field(default_factory=list)  # the fees that the cause speaks of
    is_spent: bool = False  # it was matched from an earlier statement
    kept: BankLine | None = None  # its row, if it was matched to receipts that are now void

    def paid_on(self, charge: Charge) -> datetime.date:
        """The bank's day, or the payer's own if the money was still on its way. The day decides what is held."""
        stated = charge.paid_on
        return stated if stated and self.line.date - CLEARING <= stated <= self.line.date else self.line.date


def line_fingerprint(line: StatementLine) -> str:
    """Identify a line by its day, amount and words. A row number or a balance may differ in the next statement."""
    return previews.fingerprint(line.date, line.hundredths, _plain(line.text))


def match_statement(
    actor: User, register: Register, payee: Region | None, lines: Sequence[StatementLine]
) -> list[Match]:
    """Return a match for each line of money in, and for money out that takes a confirmed payment back.

    `payee` is the region whose account it is, or None for the federation.
    """
    access.require(access.holds_office_over(actor, COLLECTORS, payee), _("This is another office's account."))
    return _Matcher(actor, register, payee, lines).matches() if lines else []


class _Matcher:
    def __init__(self, actor: User, register: Register, payee: Region | None, lines: Sequence[StatementLine]) -> None:
        self.actor, self.register, self.payee = actor, register, payee
        self.lines = sorted(lines, key=lambda line: (line.date, line.row))
        self.fees = FeeIndex(register, payee, lines)
        self.equal: defaultdict[str, list[StatementLine]] = defaultdict(list)  # money in, by fingerprint
        for line in (line for line in self.lines if line.hundredths > 0):
            self.equal[line_fingerprint(line)].append(line)
        self.reported = {line: self.fees.reported(line) for line in self.lines}
        self.named = {line: _distinct([*self.fees.noted(line), *self.reported[line]]) for line in self.lines}
        self.debits = [line for line in self.lines if line.hundredths < 0]
        self.last_debit = {(-line.hundredths, mark): line for line in self.debits for mark in self._marks(line)}
        different = (same[0] for same in self.equal.values())
        self.sightings = Counter(
            c for line in different for c in self.reported[line] if c.hundredths == line.hundredths
        )
        self.kept: defaultdict[str, list[BankLine]] = defaultdict(list)
        self.unseen: defaultdict[tuple[datetime.date, int], list[BankLine]] = defaultdict(list)
        earlier = BankLine.objects.filter(date__range=(self.lines[0].date, self.lines[-1].date)).order_by("copy")
        self.elsewhere: set[str] = set()  # the fingerprints of lines that paid into other offices' accounts
        for kept in earlier.prefetch_related("charges__player", "charges__user"):
            if kept.charges.all() and not self._own(kept.charges.all()):
                self.elsewhere.update([kept.fingerprint] if _receipted(kept) else [])
                continue
            self.kept[kept.fingerprint].append(kept)
            if kept.fingerprint not in self.equal and _receipted(kept):
                self.unseen[kept.date, kept.hundredths].append(kept)
        self.taken: dict[Charge, int] = {}  # the fees that are surely paid, each with the row that pays it

    def matches(self) -> list[Match]:
        found = [match for key, same in self.equal.items() for match in self._equal_lines(same, self.kept[key])]
        for match in found:
            if not (match.pays or match.cause):
                self._suggest(match)
            match.choices = self._may_choose(match.line, match.choices)[:MOST_CHOICES]
        return sorted([*found, *self._taken_back()], key=lambda match: (match.line.date, match.line.row))

    def _equal_lines(self, same: list[StatementLine], kept: list[BankLine]) -> list[Match]:
        """Equal lines are separate payments. As many of them as were matched before are spent."""
        matches = [Match(line) for line in same]
        for match, row in zip(matches, sorted(kept, key=lambda row: not _receipted(row)), strict=False):
            if paid := _receipted(row):
                match.is_spent, match.cause, match.about = True, _("It has its receipt."), self._own(paid)
            else:
                match.kept, match.cause = row, _("It was matched before, and its receipt is void.")
                match.about = self._own(row.charges.all())
                match.choices = [*self.named[match.line], *self.fees.suggested(match.line)]
        accounted_for = {charge for row in kept for charge in _receipted(row)}
        fresh = matches[len(kept) :]
        for index, match in enumerate(fresh):
            self._decide(match, len(fresh) - index, accounted_for)
            accounted_for.update(match.pays)
        return matches

    def _decide(self, match: Match, lines_left: int, accounted_for: set[Charge]) -> None:
        line, named = match.line, self.named[match.line]
        if twin := self._reworded(line):
            match.cause = _("It seems to be a line that was matched before, in other words.")
            match.about = self._own(_receipted(twin))
        elif line_fingerprint(line) in self.elsewhere:
            match.cause = _("An equal line paid a fee of another office. Check whose account this statement is.")
            # Two accounts can each have a cash deposit on one day, but never the same transaction number.
            match.choices = [] if long_numbers(line.text) else [*named, *self.fees.suggested(line)]
        elif named:
            # Where equal lines have paid all that they name, one more is a second payment of the same fee.
            left = [charge for charge in named if charge not in accounted_for] or named
            if cause := self._obstacle(line, left) or self._doubt(line, left, lines_left):
                match.cause, match.about = cause, self._own(left)
                match.choices = [*left, *self.fees.if_cut_short(line), *self.fees.suggested(line)]
            else:
                match.pays = left if _total(left) == line.hundredths else left[:1]
                self.taken |= dict.fromkeys(match.pays, line.row)

    def _obstacle(self, line: StatementLine, named: list[Charge]) -> str:
        """Say why the line cannot simply pay the fees that it names, if it cannot."""
        for charge in named:
            if charge.region != self.payee:
                return _("It names a fee that is owed to %s.") % (charge.region or self.register)
            if charge in self.taken:
                return _("Row %s pays the fee that it names. It may have been paid twice.") % self.taken[charge]
            if charge.state == Charge.State.PAID:
                return _("The fee that it names is confirmed already: by hand, or it has been paid twice.")
            if not charge.is_open:
                return _("The fee that it names is %s.") % charge.get_state_display().lower()
            if is_own_renewal(self.actor, charge):
                return _("These are your own dues, so a colleague must confirm them.")
        if _total(named) != line.hundredths and any(charge.hundredths != line.hundredths for charge in named):
            return _("The amount is not what is owed.")
        return ""

    def _doubt(self, line: StatementLine, named: list[Charge], lines_left: int) -> str:
        """Say why a line with the right reference and amount is still not sure, if it is not."""
        noted = self.fees.noted(line)
        if _total(named) != line.hundredths and len(named) > lines_left:
            return _("It names several fees, and is enough for only one.")
        if any(self.sightings[charge] > 1 for charge in named if charge not in noted):
            return _("Other lines of this amount have the same reference.")
        if debit := self._reversal(line):
            return _("Row %s seems to take this money back.") % debit.row
        is_borne_out = any(charge in self.reported[line] or _names_payer(line, charge) for charge in noted)
        if not is_borne_out and self.fees.if_cut_short(line):
            return _("The bank may have cut the fee's number short.")
        return ""

    def _suggest(self, match: Match) -> None:
        line = match.line
        by_name = [charge for charge in self.fees.suggested(line) if charge not in self.taken]
        untaken = (charge for charge in self.fees.reported_nearby(line) if charge not in self.taken)
        by_day = list(islice(untaken, MOST_CHOICES + 1))
        if debit := self._reversal(line):
            match.cause = _("Row %s seems to take this money back.") % debit.row
        elif choices := self._may_choose(line, by_name):
            match.cause, match.choices = _("It has no sure reference, but a name or a number fits."), choices
        elif by_name:
            match.cause, match.about = _("A name or a number fits a fee that this line cannot confirm."), by_name
        elif len(by_day) <= MOST_CHOICES and (choices := self._may_choose(line, by_day)):
            match.cause, match.choices = _("Only its amount and its day fit a reported payment."), choices
        else:
            match.cause = _("No fee has its reference.")

    def _may_choose(self, line: StatementLine, charges: Iterable[Charge]) -> list[Charge]:
        payable = (c for c in self._own(_distinct(charges)) if c.is_open and c.hundredths == line.hundredths)
        return [charge for charge in payable if charge not in self.taken and not is_own_renewal(self.actor, charge)]

    def _reworded(self, line: StatementLine) -> BankLine | None:
        """Find this line among the kept ones, as another of the bank's downloads worded it."""
        for kept in self.unseen[line.date, line.hundredths]:
            shorter, longer = sorted((_plain(line.text), _plain(kept.text)), key=len)
            is_part = bool(shorter) and set(shorter.split()) <= set(longer.split())
            is_cut = shorter[-1:].isalpha() and longer.startswith(shorter)
            if is_part or is_cut or long_numbers(line.text) & long_numbers(kept.text):
                return kept
        return None

    def _marks(self, line: StatementLine) -> list[Charge | str]:
        """What a returned payment has in common with the payment: a fee that it names, or a long number."""
        return [*self.named[line], *sorted(long_numbers(line.text))]

    def _reversal(self, line: StatementLine) -> StatementLine | None:
        debits = (self.last_debit.get((line.hundredths, mark)) for mark in self._marks(line))
        return next((debit for debit in debits if debit and debit.date >= line.date), None)

    def _taken_back(self) -> Iterable[Match]:
        cause = _("This money went out, and names a fee that has a receipt. If it was returned, void the receipt.")
        for debit in self.debits:
            paid = [charge for charge in self._own(self.named[debit]) if charge.state == Charge.State.PAID]
            if _total(paid) == -debit.hundredths:
                yield Match(debit, cause=cause, about=paid)

    def _own(self, charges: Iterable[Charge]) -> list[Charge]:
        """Leave out another office's fees, whose payers and links are not this treasurer's to see."""
        return [charge for charge in charges if charge.region_id == (self.payee and self.payee.pk)]


def _plain(text: str) -> str:
    """A spreadsheet drops the zeros before a number, so they are left out."""
    return " ".join(filter(None, (word.lstrip("0") for word in words_in(text))))


def _names_payer(line: StatementLine, charge: Charge) -> bool:
    return any(len(word) > 2 for word in set(words_in(line.text)) & set(words_in(charge.payer_name)))


def _receipted(kept: BankLine) -> list[Charge]:
    return [charge for charge in kept.charges.all() if charge.state == Charge.State.PAID]


def _distinct(charges: Iterable[Charge]) -> list[Charge]:
    return list(dict.fromkeys(charges))


def _total(charges: Iterable[Charge]) -> int:
    return sum(charge.hundredths for charge in charges)
