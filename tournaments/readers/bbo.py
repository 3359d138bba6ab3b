"""BBO Extractor's CSV. Its names are BBO user names, kept as online names so that members can be found by them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from registry.sheets.grid import Limits, Row, read_sheets, too_many_rows
from rulesets.refusal import Finding, Refusal
from rulesets.result import Entry, Form, Result, Seat
from tournaments.readers.notes import Notes, ParsedResult, label, quoted
from tournaments.readers.sections import finish_sections
from tournaments.readers.standing import check_entry_size, swiss_facts
from tournaments.readers.values import Field, field_named, is_direction, parse_date, parse_number, score_unit

ROBOT = re.compile(r"robot|gib|~~.*", re.IGNORECASE)
TRAVELLER_ROWS = 100_000
# Each table is known by its first heading, or by two of its headings once its columns have been moved.
TABLES = {"rank": ("name", "name1"), "board": ("north",), "pair": ("played",)}
MOVED = "This is BBO Extractor's file, but its first column has been moved. Send the file as it was downloaded."


class Partnership(NamedTuple):
    """Two players who sat in one pair's seats for some of its boards."""

    seats: tuple[Seat, ...]
    boards: int


def tagged_rows(text: str) -> Iterator[tuple[str, Row]]:
    """Each row with its tag, such as `title` for `#Title,Monday`. A row of data has none."""
    for row in read_sheets(text, Limits(rows=TRAVELLER_ROWS))[0].rows:
        later = {cell.lower() for cell in row.cells[1:]}
        if "#ranking" in later:
            raise Refusal(Finding("moved-columns", MOVED, row=row.number))
        if not row.cells[0].startswith("#"):
            yield next((table for table in TABLES if f"#{table}" in later), ""), row
            continue
        if row.cells[0].startswith("# "):  # a comment
            continue
        if len(row.cells) == 1:  # left as it was, in a file saved again with another separator
            row = row._replace(cells=[cell.strip() for cell in row.cells[0].split(",")])
        yield row.cells[0][1:].lower(), row


def _table_under(tag: str, headings: Sequence[str]) -> str:
    moved = (table for table, others in TABLES.items() if table in headings and set(others) & set(headings))
    return next(moved, tag)


def read_bbo(text: str) -> list[ParsedResult]:
    notes = Notes()
    about: dict[str, str] = {}
    ranked: list[tuple[Entry, bool]] = []  # each row, and whether it is the second pair of a Swiss team
    boards: Counter[tuple[str, str]] = Counter()
    partnerships: dict[str, list[Partnership]] = defaultdict(list)
    headings: list[str] = []
    field: Field = ""
    table = section = pair = ""
    for tag, row in tagged_rows(text):
        if tag:
            about.setdefault(tag, ", ".join(row.cells[1:]) if tag == "title" else row.cell(1))
            headings = [cell.lower().removeprefix("#") for cell in row.cells]
            table = _table_under(tag, headings)
            if tag == "ranking":
                field = field_named(row.cells[-1]) if is_direction(row.cells[-1]) else ""
                section = label(row.cells[-2]) if len(row.cells) > 3 else ""
            continue
        cells = dict(zip(headings, row.cells, strict=False))
        if table == "rank" and (entry := _ranked(cells, row.number, notes)):
            ranked.append((replace(entry, field=field, section=section), not entry.place))
        elif table == "board" and "~sitout" not in "".join(row.cells):
            for side, seat in (("ns", "north"), ("ew", "east")):
                boards["number", f"{side} {pair_number(cells.get(f'{side}pair', ''))}"] += 1
                boards["name", cells.get(seat, "").casefold()] += 1
        elif table == "pair":
            pair = pair_number(cells.get("pair", "")) or pair
            seats = tuple(online_seat(cells.get(name, ""), "", row.number, notes) for name in ("name1", "name2"))
            partnerships[pair].append(
                Partnership(seats, notes.count(cells.get("played", ""), "Played", row.number) or 0)
            )
            check_entry_size(len(partnerships[pair]))
        if len(ranked) + len(partnerships) > Limits().rows:
            raise too_many_rows(Limits())

    entries = _entries(ranked, boards, partnerships, notes)
    unit = "VPs" if "matchscoringtype" in about else score_unit(about.get("scoringtype", ""))
    sections = {entry.section for entry in entries}
    entries = [
        replace(e, score_unit=e.score_unit or ("%" if unit == "MPs" else unit), section=e.section * (len(sections) > 1))
        for e in entries
    ]
    facts = swiss_facts(entries) if "SWISS" in about.get("eventtype", "").upper() else {}
    result = Result(
        form_of([entry for entry, _ in ranked]) if not any(second for _, second in ranked) else "teams",
        tuple(entries),
        notes.count(about.get("boardcount", ""), "BoardCount") or None,
        facts | {"online": "yes"},
        label(about.get("title", "")),
        parse_date(about.get("date", "")),
    )
    return finish_sections(result, notes)


def pair_number(text: str) -> str:
    """Return a pair's number without any decimals that a spreadsheet gave it."""
    number = parse_number(text)
    return label(text) if number is None or number % 1 else str(int(number))


def form_of(entries: Sequence[Entry]) -> Form:
    most = max((len(entry.seats) for entry in entries), default=0)
    return "teams" if most > 2 else "pairs" if most == 2 else "individual"


def is_sit_out(names: Sequence[str]) -> bool:
    return all("~sitout" in name.lower() for name in names)


def online_seat(name: str, number: str, row: int, notes: Notes) -> Seat:
    if ROBOT.fullmatch(name.strip()):
        return Seat("Robot", row=row)
    seat = notes.seat("" if is_sit_out([name]) else name, number, row)
    return replace(seat, online_name=seat.name)


def _ranked(cells: dict[str, str], row: int, notes: Notes) -> Entry | None:
    """Read one row of the ranking, or return None to skip it. The place is 0 if the Rank is empty."""
    names = cells["name"].split("+") if "name" in cells else [cells.get(f"name{n}", "") for n in range(1, 5)]
    if is_sit_out(names):
        return None
    if not any(names) or ("name" in cells and "score" not in cells):
        notes.refuse("cut-short", "This row of the ranking is not complete: the file is damaged or cut short.", row)
        return None
    check_entry_size(len(names))
    ids = [cells.get(f"id{n}", "") for n in range(1, min(len(names), 4) + 1)]
    return Entry(
        notes.place(cells["rank"], row) if cells.get("rank") else 0,
        tuple(online_seat(name, number, row, notes) for name, number in zip_longest(names, ids, fillvalue="")),
        label=pair_number(cells.get("pair") or cells.get("team", "")),
        team_name=label(cells.get("teamname", "")),
        score=parse_number(cells.get("score") or cells.get("imps", "")),
        score_unit="IMPs" if "imps" in cells else "",
    )


def _entries(
    ranked: Sequence[tuple[Entry, bool]],
    boards: Counter[tuple[str, str]],
    partnerships: dict[str, list[Partnership]],
    notes: Notes,
) -> list[Entry]:
    numbers = Counter((entry.field, entry.label) for entry, _ in ranked)
    namesakes: dict[str, list[Entry]] = defaultdict(list)
    for entry, _ in ranked:
        namesakes[entry.label].append(entry)
    entries: list[Entry] = []
    is_swiss = 2 * sum(second for _, second in ranked) == len(ranked)
    for index, (entry, is_second_pair) in enumerate(ranked):
        if len(entry.seats) <= 2:
            entry = _with_boards(entry, boards, numbers[entry.field, entry.label] == 1)
        own = partnerships.get(entry.label, [])
        if own and (len(namesakes[entry.label]) == 1 or _names(entry.seats) & _names(own[0].seats)):
            entry = _with_substitutes(entry, partnerships.pop(entry.label))
        if is_second_pair != (is_swiss and index % 2 == 1):
            problem = "This row has no Rank." if is_second_pair else "This team has no second pair."
            notes.refuse("no-place", problem, entry.seats[0].row)
        elif is_second_pair and entries:
            entries[-1] = _as_team(entries[-1], entry)
        else:
            entries.append(entry)
    for unmatched in partnerships.values():
        names = ", ".join(dict.fromkeys(seat.name for each in unmatched for seat in each.seats))
        problem = f"The file does not say for which pair these substitutes played, so they were left out: {names}."
        notes.warn("substitutes", problem, unmatched[0].seats[0].row)
    listed = {name for entry in entries for name in _names(entry.seats)}
    for kind, name in boards if not partnerships else ():
        if kind == "name" and name and name not in listed and not ROBOT.fullmatch(name):
            notes.warn("substitutes", f"{quoted(name)} played some boards, but is not in the ranking.")
    return entries


def _names(seats: Sequence[Seat]) -> set[str]:
    return {seat.online_name.casefold() for seat in seats} - {""}


def _with_boards(entry: Entry, boards: Counter[tuple[str, str]], number_is_its_own: bool) -> Entry:
    """Set a pair's boards from the travellers, by its number or else by the name of its North or East."""
    sides = [entry.field.lower()] if entry.field else ["ns", "ew"]
    by_number = sum(boards["number", f"{side} {entry.label}"] for side in sides) * bool(entry.label) * number_is_its_own
    by_name = sum(boards["name", name] for name in _names(entry.seats))
    return replace(entry, boards=by_number or by_name or None)


def _with_substitutes(entry: Entry, partnerships: Sequence[Partnership]) -> Entry:
    """Add everybody who sat in the pair's seats, with the boards that each played."""

    def keyed(seats: Sequence[Seat]) -> dict[tuple[str, bool], Seat]:
        # keeps two robots apart
        return {(s.name.casefold(), i > 0 and s.name == seats[0].name): s for i, s in enumerate(seats)}

    seats = keyed(entry.seats)
    played: Counter[tuple[str, bool]] = Counter()
    for partnership in partnerships:
        for key, seat in keyed(partnership.seats).items():
            if partnership.boards:
                seats.setdefault(key, seat)
                played[key] += partnership.boards
    if not played:
        return entry
    boards = sum(partnership.boards for partnership in partnerships)
    return replace(entry, seats=tuple(replace(seat, boards=played[key]) for key, seat in seats.items()), boards=boards)


def _as_team(first: Entry, second: Entry) -> Entry:
    boards = max(first.boards or 0, second.boards or 0) or None
    return replace(first, seats=first.seats + second.seats, boards=boards)
