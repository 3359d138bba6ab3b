"""A ranking in a spreadsheet, a web page or pasted text: the standard sheet, and sheets as people keep them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from registry.sheets.grid import Row, Sheet
from rulesets.facts import STANDARD_FACTS, Facts
from rulesets.refusal import Finding, Refusal
from rulesets.result import AT_TABLE, Entry, Form, Result, Seat
from tournaments.readers.blocks import SECTION, find_blocks
from tournaments.readers.columns import find_columns
from tournaments.readers.headings import EVENT_COLUMNS, UnknownHeadings
from tournaments.readers.lines import DITTO, RankingRow, entries_of, read_lines
from tournaments.readers.match_lists import with_checked_matches
from tournaments.readers.notes import Notes, label, quoted
from tournaments.readers.sheet_entry import EntryReader, with_shared_stage_dates
from tournaments.readers.standing import is_one_ranking
from tournaments.readers.values import field_named, is_blank, parse_date, parse_place

MOST_WORKSHEETS = 100
SO_FAR = re.compile(
    r"\binterim\b|\bafter (?:round|session|match|board|night|week)?s? ?(?P<played>\d{1,3})"
    r"(?: (?:rounds?|sessions?|match(?:es)?|boards|nights?|weeks?))? ?(?:of|/|out of) ?(?P<planned>\d{1,3})",
    re.IGNORECASE,
)
# These may or may not mean that play goes on, so they give only a warning.
PERHAPS_SO_FAR = re.compile(
    r"\b(?:provisional|preliminary|unofficial|current) (?:result|standing|ranking|score)"
    r"|\bafter (?:(?:round|session|match|night|week) ?\d|\d{1,3} (?:round|session|match|night|week))"
    r"|\b(?:round|session|night|week) (?P<played>\d{1,3}) of (?!(?P=played)\b)\d",
    re.IGNORECASE,
)
OVERALL = re.compile(r"overall|\bfinal\b(?<!semi.final)|total|combined", re.IGNORECASE)


class Worksheet(NamedTuple):
    name: str
    titles: list[Row]
    tables: list[list[RankingRow]]
    order: dict[str, int]
    fields_stated: bool
    notes: Notes

    def winners(self) -> list[tuple[str, str]]:
        """The section and field of each table that has a first place."""
        return [
            winner
            for table in self.tables
            for winner in {(line.section, line.field) for line in table if parse_place(line.get("place")) == 1}
        ]


def parse_sheets(sheets: Sequence[Sheet], mapping: Mapping[str, str], notes: Notes) -> Result:
    """Read the sheets as one result, with its problems in `notes`. The caller passes it to `finish_sections`."""
    mapping = {" ".join(heading.split()).casefold(): meaning for heading, meaning in mapping.items()}
    if len(sheets) > MOST_WORKSHEETS:
        raise Refusal(Finding("too-large", f"This workbook has more than the limit of {MOST_WORKSHEETS} worksheets."))
    worksheets, unknown = [], {}
    for sheet in sheets:
        try:
            worksheets += [_worksheet(sheet.name, rows, mapping)] if (rows := list(sheet.rows)) else []
        except UnknownHeadings as refusal:
            unknown[sheet.name] = refusal
    worksheets = [worksheet for worksheet in worksheets if worksheet.tables]
    if not worksheets:
        none = Refusal(Finding("no-players", "This file lists no players: it is empty, or has only headings."))
        raise max(unknown.values(), key=lambda refusal: len(refusal.headings) * len(refusal.samples), default=none)
    for name, unread in unknown.items():
        if "place" in unread.guesses.values() and {"name", "names"} & set(unread.guesses.values()):
            raise unread  # it is a ranking too, and may be the one that counts
        if len(unread.headings) > 1:
            notes.warn("worksheet", f"The worksheet {quoted(name)} was not read: it holds no ranking.")

    worksheets = _chosen(worksheets, notes)
    groups: list[tuple[list[RankingRow], dict[str, int]]] = []
    for worksheet in worksheets:
        notes.findings |= worksheet.notes.findings
        lines = [line for table in worksheet.tables for line in table]
        groups += [(_with_blank_seats(group), worksheet.order) for group in entries_of(lines, notes)]
    form = _form([group for group, _ in groups], notes)
    entries = with_shared_stage_dates([EntryReader(group, form, order, notes).entry() for group, order in groups])
    if any(entry.matches for entry in entries):
        entries = with_checked_matches(entries, notes)
    entries = _with_ties(entries, [group for group, _ in groups], notes)
    entries = _with_fields(entries, any(worksheet.fields_stated for worksheet in worksheets), notes)

    lines = [line for group, _ in groups for line in group]
    event = {EVENT_COLUMNS[key]: text for line in lines for key, text in line.cells.items() if key in EVENT_COLUMNS}
    boards, interim = notes.count(event.pop("boards", ""), "Event boards"), event.pop("interim", "").lower() == "yes"
    facts = Facts({fact.name: fact for fact in STANDARD_FACTS}, event).given
    titles = [cell for row in worksheets[0].titles for cell in row.cells if cell and not field_named(cell)]
    titles = [title for title in titles if not SECTION.fullmatch(title)]
    dates = (parse_date(title) for title in titles if re.fullmatch(r"\d{4}-\d\d-\d\d", title))
    title = label(titles[0]) if titles else ""
    so_far = filter(None, (SO_FAR.search(text[:200]) for text in titles))
    interim |= any(not found["played"] or int(found["played"]) < int(found["planned"]) for found in so_far)
    if not interim:
        _warn_if_perhaps_unfinished(titles, notes)
    return Result(form, tuple(entries), boards, facts, title, next(dates, None), interim=interim)


def _warn_if_perhaps_unfinished(titles: Sequence[str], notes: Notes) -> None:
    for title in (text[:200] for text in titles):
        if PERHAPS_SO_FAR.search(title) and not SO_FAR.search(title) and not re.search(r"(?i)\bfinal\b", title):
            notes.warn("perhaps-interim", f"The ranking is headed {quoted(title)}. Check that the event is over.")
            return


def _worksheet(name: str, rows: list[Row], mapping: Mapping[str, str]) -> Worksheet:
    notes = Notes()
    titles, blocks = find_blocks(name, rows, mapping)
    for row in titles:
        if len(row.cells) > 2 and parse_place(row.cells[0]):
            problem = f"This row is above the headings, and was left out: {label(', '.join(row.cells))}."
            notes.warn("above-headings", problem, row.number)
    tables: list[list[RankingRow]] = []
    order: dict[str, int] = {}
    stated = False
    for block in blocks:
        columns = find_columns(block.header, block.headings, block.rows, mapping)
        if columns.unknown:
            notes.warn("unread-columns", f"These columns were not read: {', '.join(columns.unknown)}.")
        order |= {meaning: column for column, meaning in columns.single.items()}
        stated |= columns.field_is_stated
        tables += [lines] if (lines := list(read_lines(block, columns, notes))) else []
    return Worksheet(name, titles, tables, order, stated, notes)


def _chosen(worksheets: list[Worksheet], notes: Notes) -> list[Worksheet]:
    """Choose the worksheets that together hold one result, or refuse if that is not clear."""
    for worksheet in worksheets:
        if len(set(worksheet.winners())) < len(worksheet.winners()) and not _continues(worksheet):
            advice = "Put NS or EW, or the section, above each table, and send separate events in separate files."
            problem = f"The places start again in a new table. {advice}"
            worksheet.notes.refuse("several-results", problem, worksheet.tables[1][0].row)
    winners = [winner for worksheet in worksheets for winner in set(worksheet.winners())]
    overall = [worksheet for worksheet in worksheets if OVERALL.search(worksheet.name)]
    sections, fields = {section for section, _ in winners}, {field for _, field in winners}
    is_one_kind = all("" not in names or len(names) == 1 for names in (sections, fields))
    if len(set(winners)) == len(winners) and is_one_kind:
        return worksheets
    if len(worksheets) == 1 or len(overall) == 1:
        if len(worksheets) > 1:
            notes.warn("worksheet", f"Of several rankings, only the worksheet {quoted(overall[0].name)} was read.")
        return overall or worksheets
    names = ", ".join(quoted(worksheet.name) for worksheet in worksheets)
    advice = "Keep only one, name the one that counts Overall, or name each by its direction or section."
    raise Refusal(Finding("several-results", f"Several worksheets hold a ranking: {names}. {advice}"))


def _continues(worksheet: Worksheet) -> bool:
    """Whether tables that each have a first place are one ranking with a tie at the top: then none has a second."""
    return all(parse_place(line.get("place")) != 2 for table in worksheet.tables for line in table)


def _with_blank_seats(group: list[RankingRow]) -> list[RankingRow]:
    """In a row for each player, a numbered row with no name is a player whom nobody wrote down."""
    if len(group) in (2, 4) and all(line.get("entry") and len(line.seats) < 2 for line in group):
        for line in group:
            line.seats = line.seats or [Seat("", row=line.row)]
    return group


def _form(groups: Sequence[list[RankingRow]], notes: Notes) -> Form:
    sizes = [sum(len(line.seats) for line in group) for group in groups]
    forms = Counter[Form]("individual" if size == 1 else "pairs" if size < 4 else "teams" for size in sizes if size)
    form = max(reversed(AT_TABLE), key=forms.__getitem__)
    for group, size in zip(groups, sizes, strict=True):
        with_substitute = form == "pairs" and size > 2 and _shares_boards(group)
        if size != AT_TABLE[form] and not (form == "teams" and size > 4) and not with_substitute:
            wanted = {
                "individual": "the other entries have one",
                "pairs": "a pair has two (with a substitute, give each player's Boards)",
                "teams": "a team has four or more",
            }[form]
            notes.refuse("entry-size", f"This entry has {size} player{'s' * (size != 1)}, but {wanted}.", group[0].row)
    return form


def _shares_boards(group: list[RankingRow]) -> bool:
    return len({line.get("boards") for line in group}) > 1 or (len(group) == 3 and bool(group[0].get("boards")))


def _with_ties(entries: list[Entry], groups: Sequence[list[RankingRow]], notes: Notes) -> list[Entry]:
    """Fill in empty places. One ties with the entry above only if the score, or a skip in the places, shows that."""
    next_placed = len(entries)
    skips = [False] * len(entries)
    for index in reversed(range(len(entries))):
        if entries[index].place:
            if next_placed < len(entries):
                skips[index] = entries[next_placed].place - entries[index].place == next_placed - index
            next_placed = index
    above = None
    for index, (entry, group) in enumerate(zip(entries, groups, strict=True)):
        typed = "".join(line.get("place") for line in group if not is_blank(line.get("place")))
        if entry.place:
            above = index
        elif not typed and any(line.get("place").strip("-–— ") for line in group):  # such as n/a
            written = quoted(next(filter(None, (line.get("place") for line in group))))
            problem = f"This entry has no place, only {written}. Give its place, or take the row out."
            notes.refuse("no-place", problem, group[0].row)
        elif typed and typed[0] not in DITTO and typed not in DITTO:  # already refused as no place at all
            continue
        elif above is not None and (typed or (entry.score is not None and entry.score == entries[above].score)):
            entries[index] = replace(entry, place=entries[above].place)
        elif above is not None and entry.score is None and skips[above]:
            entries[index] = replace(entry, place=entries[above].place)
            notes.warn(
                "tie", f"This entry has no place, and was taken to tie for {entries[above].place}.", group[0].row
            )
        else:
            notes.refuse("no-place", "This entry has no place.", group[0].row)
    return entries


def _with_fields(entries: list[Entry], stated: bool, notes: Notes) -> list[Entry]:
    """Keep directions as two fields only if each has its own ranking. They may be read from the pair numbers."""
    if not stated:
        if is_one_ranking(entry.place for entry in entries):
            return [replace(entry, field="") for entry in entries]
        directed = [replace(entry, field=entry.field or field_named(entry.label)) for entry in entries]
        if {entry.field for entry in directed if entry.place == 1} == {"NS", "EW"}:
            entries = directed
    if any(entry.field for entry in entries):
        for entry in entries:
            if not entry.field and entry.seats:
                notes.refuse("no-field", "This entry is neither NS nor EW, but others are.", entry.seats[0].row)
    return entries
