"""Finds a bank statement's columns, by their headings or, where a bank gives none, by what they hold."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from registry.parsing.words import fold
from registry.sheets.grid import Row

CURRENCY = "(in)?(inr|rs|zar|r|gbp|hkd|hk|港幣|港元)?"
AMOUNT = "(amount|amt|金額|金额)?"
# The first pattern that fits a whole heading decides. Headings are compared without spaces or punctuation.
HEADINGS = {
    "value_date": "val(ue)?(date|dt)|effectivedate|起息日期?|生效日期",
    "date": "(transaction|trans?|txn|post(ing|ed)?|book(ing|ed)?|entry|completed|payment|(txn|transaction)posted)?"
    "(date|dt)((and)?time)?(ddmmyy(yy)?)?|dateoftransaction|(交易|入賬|入帳|過賬|记账)?日期",
    "mark": "(crdr|drcr|cd|dc|debit(or)?credit|credit(or)?debit)(indicator|flag)?|借貸|借贷",
    "credit": f"{AMOUNT}(credit(s|ed)?|cr|deposits?|paidin|moneyin|in|receipts?|received|存入|收入|存款)"
    f"{AMOUNT}(cr)?{CURRENCY}",
    "debit": f"{AMOUNT}(debit(s|ed)?|dr|withdraw(als?|n|s)|paidout|moneyout|out|payments|支出|提取|提款)"
    f"{AMOUNT}(dr)?{CURRENCY}",
    "amount": f"(transaction|txn|billing|交易)?(amount|amt|value|金額|金额){CURRENCY}",
    "balance": f".*(balance|結餘|结余|餘額|余额).*|(closing)?bal{CURRENCY}",
    "type": "(transaction|trans?|txn)?type",
    "status": "(transaction)?(status|state)",
    "currency": "(billing)?currency|ccy|貨幣|幣種|货币",
    "reference": ".*(ref(erence)?|utr|rrn|che?q(ue)?|instrument)(no|num|number|id|details)?"
    "|(transaction|tran|txn)id|(參考|参考|支票).*",
    "text": ".*(description|narration|narrative|particulars|remarks?|details?|memo)\\d?|text|notes?(andtags)?|name"
    "|payer|payee|counterparty(name)?|transactions?|.*(摘要|詳情|详情|備註|备注|說明|描述|附言)",
}
PATTERNS = {role: re.compile(pattern) for role, pattern in HEADINGS.items()}
SCRIPTS = re.compile("[ -~]+|[^ -~]+")


class Columns(NamedTuple):
    date: int
    words: list[int]  # the description and the references
    width: int
    amount: int | None = None
    credit: int | None = None
    debit: int | None = None
    mark: int | None = None  # Cr or Dr, beside an amount that has no sign
    type: int | None = None  # may hold Cr and Dr among other things
    balance: int | None = None
    status: int | None = None
    currency: int | None = None


def roles_in(row: Row) -> list[str]:
    return [_role(cell) for cell in row.cells]


def from_headings(row: Row) -> Columns | None:
    """Return the columns that this row names, or None if it is not a statement's row of headings."""
    roles = roles_in(row)
    first = {role: roles.index(role) for role in roles}
    date = first.get("date", first.get("value_date"))
    words = [index for role in ("text", "reference") for index, each in enumerate(roles) if each == role]
    if date is None or not words or not first.keys() & {"credit", "amount"}:
        return None
    if "balance" in first and first.get("mark") == first["balance"] + 1:
        del first["mark"]  # it is the balance's own
    if "credit" in first:
        first.pop("amount", None)
    others = {role: first[role] for role in Columns._field_defaults if role in first}
    return Columns(date, words, len(roles), **others)


def from_contents(
    rows: Sequence[Row], is_date: Callable[[str], bool], is_amount: Callable[[str], bool]
) -> Columns | None:
    """Return the columns of a statement with no headings: a date, one signed amount after it, and words.

    Money in and money out in two columns cannot be told apart without headings, so they give None.
    """
    width = max((len(row.cells) for row in rows), default=0)
    for date in range(min(width, 2)):
        dated = [row for row in rows if is_date(row.cell(date))]
        later = range(date + 1, width)
        figures = [column for column in later if any(is_amount(row.cell(column)) for row in dated)]
        if figures and all(is_amount(row.cell(figures[0])) for row in dated):
            worded = (column for column in later if any(re.search(r"[^\W\d]", row.cell(column)) for row in dated))
            words = [column for column in worded if column != figures[0]]
            return Columns(date, words, width, amount=figures[0]) if words else None
    return None


def _role(heading: str) -> str:
    """A heading in both English and Chinese is tried in each."""
    if len(heading) > 60:
        return ""
    wordings = [fold(part) for part in (heading, *SCRIPTS.findall(heading))]
    return next((role for each in wordings for role, pattern in PATTERNS.items() if pattern.fullmatch(each)), "")
