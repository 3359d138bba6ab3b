"""A member list: each row as a member, and the rows that repeat or contradict each other."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from office.sheets.context import SheetContext
from office.sheets.headings import NAME, OLD_ID, Layout, SheetField, id_field, rank_field, region_field
from office.sheets.problems import Problem
from office.sheets.rows import DataRow
from registry.parsing.addresses import is_email
from registry.parsing.dates import YEAR, complete_bare_year, read_date
from registry.parsing.identifiers import read_id, read_ids
from registry.parsing.words import SEX, STATUS, YES_OR_NO, Choices, Unreadable, fold
from rulesets.result import id_key

LONGEST_TEXT, LONGEST_ADDRESS = 200, 1000
EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>.]+")
AS_POWER = re.compile(r"(\d)[.,](\d+)e\+?(\d+)", re.IGNORECASE)
GROUPED = re.compile(r"\d{1,3}([.,]\d{3}){2,}")
FEWEST_DIGITS = 3
NEVER_DUE = {"life", "lifetime", "lifemember", "honorary"}
YOUNGEST, LONGEST_PREPAID = 4, 30  # years: they settle the century of a two-digit year


class MemberRow(Struct):
    record: DataRow
    player_id: str
    name: str
    region: str
    club: str
    email: str
    mobile: str
    address: str
    born: datetime.date | None
    sex: str
    country: str
    online_name: str
    joined: datetime.date | None
    paid_until: datetime.date | None
    status: str
    status_date: datetime.date | None
    hidden: bool
    old_ids: tuple[str, ...]
    rank: str
    grade: str


DETAILS = [field for field in MemberRow.__struct_fields__ if field not in ("record", "player_id", "name")]


def members_layout(reading: SheetContext) -> Layout:
    fields = {
        "id": id_field(reading.federation),
        "name": NAME,
        "first_name": SheetField("First name", "given name, given names, forename, forenames, initials"),
        "middle_name": SheetField("Middle name"),
        "surname": SheetField("Surname", "last name, family name"),
        "region": region_field(reading.federation),
        "club": SheetField("Club", "club name, home club, main club, bridge club"),
        "email": SheetField("Email", "email address, email id, mail, mail id, 電郵"),
        "mobile": SheetField(
            "Mobile", "mobile no, mobile number, mob, cell, phone, phone no, phone number, telephone, tel"
        ),
        "address": SheetField(
            "Address",
            "postal address, home address, mailing address, full address, address 1, address line 1, 地址, पता",
        ),
        "address_2": SheetField("Address, line 2", "address 2"),
        "address_3": SheetField("Address, line 3", "address 3"),
        "town": SheetField("Town", "city"),
        "born": SheetField("Born", "date of birth, dob, birth date, birthday, 出生日期"),
        "sex": SheetField("Sex", "gender, m/f, 性別"),
        "country": SheetField("Country", "nationality"),
        "online_name": SheetField("BBO name", "bbo, bbo id, bbo username, bbo user, bbo nick, online name"),
        "joined": SheetField(
            "Joined", "date joined, date of joining, joining date, join date, doj, member since, since"
        ),
        "paid_until": SheetField(
            "Paid until", "paid up to, paid to, paid till, valid until, valid till, valid up to, expiry"
        ),
        "status": SheetField("Status", "member status, membership status"),
        "status_date": SheetField("Status date", "status since, status from, date of death, died on, retired on"),
        "hidden": SheetField("Hidden", "hide, hidden from public lists, do not publish"),
        "old_ids": OLD_ID,
        "rank": rank_field(reading.federation),
    }
    if reading.grades:
        fields["grade"] = SheetField("Grade", "grading")
    return Layout(fields, [("id",), ("name", "surname", "first_name")])


def read_members(reading: SheetContext) -> list[MemberRow]:
    """Return one row for each ID, including rejected ones. An ID with two names is rejected on every row."""
    by_id: dict[str, MemberRow] = {}
    for record in reading.tables(members_layout(reading)):
        member = _member(record, reading)
        if member.player_id and member.name:
            first = by_id.setdefault(id_key(member.player_id), member)
            if first is not member:
                _combine(first, member)
    members = [member for member in by_id.values() if not member.record.rejected]
    if any(member.record.has("town") and not member.record.has("address") for member in members):
        reading.problems.add(Problem("warning", "The town is not read, since the sheet has no Address column."))
    _warn_of_lost_zeros(members)
    _warn_of_second_ids(members)
    return list(by_id.values())


class IdentityMark(NamedTuple):
    name: str
    what: str  # "date of birth", "email" or "mobile"
    detail: str


def same_name(one: str, other: str) -> bool:
    """Whether two names match, ignoring letter case, punctuation and word order."""
    words = [sorted(filter(None, map(fold, re.split(r"[\s.,]+", name)))) for name in (one, other)]
    return words[0] == words[1] or fold(one) == fold(other)


def identity_marks(name: str, born: datetime.date | None, email: str, mobile: str) -> set[IdentityMark]:
    """Return the name paired with each other detail. Two records that share a pair are probably one person."""
    details = {"date of birth": str(born or ""), "email": email.casefold(), "mobile": fold(mobile)[-10:]}
    return {IdentityMark(fold(name), what, detail) for what, detail in details.items() if detail}


def _member(record: DataRow, reading: SheetContext) -> MemberRow:
    text = partial(record.words, longest=LONGEST_TEXT)
    return MemberRow(
        record,
        player_id=record.read("id", read_id) or "",
        name=_name(record),
        region=text("region"),
        club=text("club"),
        email=_email(record),
        mobile=_mobile(record),
        address=_address(record),
        born=_born(record, reading),
        sex=record.optional("sex", SEX) or "",
        country=record.words("country", 60),
        online_name=record.words("online_name", 60),
        joined=record.optional("joined", reading.date_or_year_start),
        paid_until=record.optional("paid_until", partial(_paid_until, reading)),
        status=record.optional("status", STATUS) or "",
        status_date=record.optional("status_date", reading.date_or_year_end),
        hidden=record.optional("hidden", YES_OR_NO) == "yes",
        old_ids=record.optional("old_ids", read_ids) or (),
        rank=record.words("rank", 80),
        grade=record.optional("grade", lambda cell: Choices(dict.fromkeys(reading.grades, ""))(cell)) or "",
    )


def _address(record: DataRow) -> str:
    """Join the address lines and town.

    The town is ignored with no Address column, or it would replace a full address.
    """
    lines = [record.words(field, LONGEST_ADDRESS) for field in ("address", "address_2", "address_3")]
    town = record.words("town", LONGEST_TEXT) if record.has("address") else ""
    address = ", ".join(filter(None, lines))
    return ", ".join(filter(None, [address, "" if fold(town) in fold(address) else town]))


def _born(record: DataRow, reading: SheetContext) -> datetime.date | None:
    if YEAR.fullmatch(record.text("born")):
        record.warn(f"{record.quote('born')} is only a year, and is left out.")
        return None
    return record.optional("born", partial(_birth_date, reading))


def _paid_until(reading: SheetContext, cell: str) -> datetime.date | None:
    if fold(cell) in NEVER_DUE:
        return None
    return read_date(
        complete_bare_year(cell, "12-31"), reading.options.date_order, reading.today.year + LONGEST_PREPAID
    )


def _birth_date(reading: SheetContext, cell: str) -> datetime.date:
    born = read_date(cell, reading.options.date_order, reading.today.year - YOUNGEST)
    if born > reading.today:
        raise Unreadable("is in the future.")
    return born


def _name(record: DataRow) -> str:
    whole, *parts = (" ".join(record.text(part).split()) for part in ("name", "first_name", "middle_name", "surname"))
    if whole and not parts[0] and not whole.casefold().count(parts[2].casefold()):
        whole = f"{whole} {parts[2]}"  # beside Surname alone, Name is the given name
    name = whole or " ".join(filter(None, parts))
    if not any(map(str.isalpha, name)) or name.startswith("#"):
        record.reject(f'The name "{name[:20]}" is not a name.' if name else "The name is empty.")
        return ""
    if len(name) > LONGEST_TEXT:
        record.reject(f"The name is longer than {LONGEST_TEXT} characters.")
    return name


def _email(record: DataRow) -> str:
    text = record.words("email", LONGEST_TEXT).removeprefix("mailto:")
    found = list(filter(is_email, EMAIL.findall(text)))
    if text and not found:
        record.warn(f"{record.quote('email')} is not an email address, and is left out.")
    elif len(found) > 1:
        record.warn(f"{record.quote('email')} has several addresses. The first is kept.")
    return str(found[0]) if found else ""


def _mobile(record: DataRow) -> str:
    """Read a mobile number, undoing any spreadsheet number format. One that has lost digits is left out."""
    text = unicodedata.normalize("NFKC", record.words("mobile", 40))[:40].removesuffix(".0")
    if GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    if (power := AS_POWER.fullmatch(text)) and len(power[2]) == int(power[3]):
        return power[1] + power[2]
    if text and (power or sum(map(str.isdecimal, text)) < FEWEST_DIGITS):
        record.warn(f"{record.quote('mobile')} is not a whole telephone number, and is left out.")
        return ""
    return text


def _combine(first: MemberRow, again: MemberRow) -> None:
    if not same_name(first.name, again.name):
        for one, other in ((first, again), (again, first)):
            one.record.reject(f'ID {one.player_id} is "{one.name}" here, but "{other.name}" on {other.record.place}.')
        return
    for field in DETAILS:
        kept, given = getattr(first, field), getattr(again, field)
        if kept and given and fold(str(kept)) != fold(str(given)):
            what = field.replace("_", " ")
            again.record.reject(
                f'ID {again.player_id} has {what} "{given}" here, but "{kept}" on {first.record.place}.'
            )
    if not again.record.rejected:
        again.record.warn(f"ID {again.player_id} is also on {first.record.place}. The two rows are taken as one.")
        for field in DETAILS:
            setattr(first, field, getattr(first, field) or getattr(again, field))


def _warn_of_lost_zeros(members: list[MemberRow]) -> None:
    widths = Counter(len(each.player_id) for each in members if re.fullmatch(r"0\d+", each.player_id))
    width = max(widths, key=widths.__getitem__, default=0)
    for member in members:
        if member.player_id.isdecimal() and len(member.player_id) < width:
            padded = member.player_id.zfill(width)
            member.record.warn(f"ID {member.player_id} may have lost its leading zeros. {padded} will find it too.")


def _warn_of_second_ids(members: Iterable[MemberRow]) -> None:
    seen: dict[IdentityMark, MemberRow] = {}
    for member in members:
        marks = sorted(identity_marks(member.name, member.born, member.email, member.mobile))
        if shared := [mark for mark in marks if seen.setdefault(mark, member) is not member]:
            other, what = seen[shared[0]], shared[0].what
            member.record.warn(
                f"{member.name} ({member.player_id}) has the same name and {what} as {other.player_id} on "
                f"{other.record.place}. If they are one person, merge the two afterwards."
            )
