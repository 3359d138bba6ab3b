"""Which fees a statement's line names: surely, by a note or a reference, or perhaps, by a name or an ID."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Q

from office.bank.reading import StatementLine
from registry.bulk import among
from registry.models.fees import Charge
from registry.models.places import Region
from registry.models.register import Register

NEAR = datetime.timedelta(days=45)  # between a line and the day on which its payer says they paid
CLEARING = datetime.timedelta(days=5)  # how long a payment may take to show on a statement
LONGEST_RUN = 10  # words in a reference or a name
LONG_NUMBER = 8  # digits: such a number identifies a payment, whatever is written around it
SHORTEST_CUT = 10  # characters: some banks keep no more of a payer's note
DATE_OR_YEAR = re.compile(r"\b(\d\d?[-./]){0,2}20\d\d\b([-./]\d\d?\b){0,2}|\b(\d\d?[-./]){2}\d\d\b")


def words_in(text: str) -> list[str]:
    """Split text into runs of digits and runs of letters, since banks change its case, spaces and punctuation."""
    return re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())


def long_numbers(text: str) -> set[str]:
    return {number for word in words_in(text) if word.isdecimal() and len(number := word.lstrip("0")) >= LONG_NUMBER}


class FeeIndex:
    """The fees that one account's statement could concern, by what a payer might have written."""

    def __init__(self, register: Register, payee: Region | None, lines: Sequence[StatementLine]) -> None:
        body = r"[\W_]*".join(map(re.escape, words_in(register.federation.short_name)))
        self.note = re.compile(rf"{body}[\W_]*fees?[\W_]*(?:no\W*)?([0-9]{{1,9}})(?![0-9])", re.IGNORECASE)
        noted = {int(number) for line in lines for number in self.note.findall(line.text)}
        days = [line.date for line in lines]
        near = Q(paid_on__range=(min(days) - NEAR, max(days) + NEAR)) if days else Q(pk__in=[])
        wanted = Q(region=payee) & (Q(state__in=Charge.OPEN) | near) | among(noted, "pk")
        self.charges = Charge.objects.filter(wanted).select_related("player", "user", "region").in_bulk()
        self.longest_note = len(str(max(noted, default=0)))
        self.sure: defaultdict[str, list[Charge]] = defaultdict(list)
        self.likely: defaultdict[str, list[Charge]] = defaultdict(list)
        self.by_day: defaultdict[tuple[int, datetime.date | None], list[Charge]] = defaultdict(list)
        self.by_first_digits: defaultdict[tuple[int, str], list[Charge]] = defaultdict(list)
        for charge in (charge for charge in self.charges.values() if charge.region == payee):
            if _is_distinctive(charge.reference):
                for key in _reference_keys(charge.reference):
                    self.sure[key].append(charge)
            if charge.is_open:
                self.by_day[charge.hundredths, charge.paid_on].append(charge)
                for length in range(1, len(number := str(charge.pk))):
                    self.by_first_digits[charge.hundredths, number[:length]].append(charge)
                for key in filter(None, {_key(charge.reference), *_payer_keys(charge)}):
                    self.likely[key].append(charge)

    def noted(self, line: StatementLine) -> list[Charge]:
        """The fees whose own note, such as "BFI fee 12", the line quotes. They may be another office's."""
        numbers = dict.fromkeys(map(int, self.note.findall(line.text)))
        return [self.charges[number] for number in numbers if number in self.charges]

    def reported(self, line: StatementLine) -> list[Charge]:
        """The fees whose payer reported a reference that is in the line, and a day near the line's."""
        found = _look_up(self.sure, line)
        return [charge for charge in found if not charge.paid_on or abs(charge.paid_on - line.date) <= NEAR]

    def suggested(self, line: StatementLine) -> list[Charge]:
        """The open fees whose payer's name, ID or reference, however common, is in the line."""
        return _look_up(self.likely, line)

    def reported_nearby(self, line: StatementLine) -> Iterator[Charge]:
        """The open fees of the line's amount that were reported as paid within a few days of it."""
        for days in range(-CLEARING.days, CLEARING.days + 1):
            yield from self.by_day[line.hundredths, line.date + datetime.timedelta(days)]

    def if_cut_short(self, line: StatementLine) -> list[Charge]:
        """The open fees of the line's amount that its note would name, if the bank has cut off its last digits."""
        note = self.note.search(line.text)
        if not note or len(note[0]) < SHORTEST_CUT or len(note[1]) < self.longest_note:
            return []
        return self.by_first_digits[line.hundredths, note[1]]


def _key(text: str) -> str:
    return "".join(words_in(text)).lstrip("0")


def _reference_keys(reference: str) -> set[str]:
    """The whole reference, and its long numbers without a label such as "UTR", even if they were typed in groups."""
    return {_key(reference), *long_numbers(reference), *long_numbers(re.sub(r"(?<=\d) (?=\d)", "", reference))}


def _is_distinctive(reference: str) -> bool:
    """Whether no other payment is likely to carry it. "Dues 2026", a date and a short cheque number could recur."""
    key = _key(DATE_OR_YEAR.sub("", reference))
    return len(key) >= 6 and sum(map(str.isdecimal, key)) >= 3


def _payer_keys(charge: Charge) -> Iterator[str]:
    if charge.player:
        yield _key(charge.player.number)
    if name := words_in(charge.player.name if charge.player else charge.payer_name):
        first, last = name[0], name[-1]
        yield from ("".join(name), first + last, last + first, first[0] + last, last + first[0])


def _look_up(index: dict[str, list[Charge]], line: StatementLine) -> list[Charge]:
    """A key must be a run of whole words, so 123456 is not found inside 91234567."""
    words = words_in(line.text)
    runs = (words[start : start + length] for start in range(len(words)) for length in range(1, LONGEST_RUN + 1))
    found = {charge for run in runs for charge in index.get("".join(run).lstrip("0"), ())}
    return sorted(found, key=lambda charge: charge.pk)
