"""The rows of a ranking table as lines of players, and which lines make up each entry."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from msgspec.structs import replace

from rulesets.result import ScoreUnit, Seat
from tournaments.readers.blocks import Block
from tournaments.readers.columns import ColumnRoles
from tournaments.readers.notes import Notes, label, quoted
from tournaments.readers.players import PlayerCells, rejoined
from tournaments.readers.values import NOBODY, Field, field_named, is_blank, parse_place, score_unit

FOOTER = re.compile(
    r"(sub|grand )?totals?\b|average|printed|generated|scored (by|with)|page \d"
    r"|(director|scorer|td|notes?):|[-=_ ]{3,}$",
    re.IGNORECASE,
)
DITTO = ("=", '"', "〃", "tie", "tied")


@dataclass
class RankingRow:
    row: int
    cells: dict[str, str]  # by meaning; none is empty
    seats: list[Seat]
    field: Field
    section: str
    score_unit: ScoreUnit

    def get(self, meaning: str) -> str:
        return self.cells.get(meaning, "")


def read_lines(block: Block, columns: ColumnRoles, notes: Notes) -> Iterator[RankingRow]:
    rows = rejoined(block.rows, columns)
    players = PlayerCells(columns, rows)
    place_column = next(column for column, meaning in columns.single.items() if meaning == "place")
    last_placed = max((row.number for row in rows if parse_place(row.cell(place_column))), default=rows[-1].number)
    for row in rows:
        cells = {columns.single[i]: cell for i, cell in enumerate(row.cells) if cell and i in columns.single}
        place, texts = cells.get("place", ""), [cell for cell in row.cells if cell]
        if not parse_place(place) and place not in DITTO and FOOTER.match(texts[0]):
            has_players = len(texts) > 2 and any(map(row.cell, players.name_columns))
            is_team = has_players and cells.get("team") == texts[0]  # such as Total Recall
            in_names = is_team or row.cells.index(texts[0]) in players.name_columns
            may_be_name = in_names and not FOOTER.fullmatch(texts[0])
            if not may_be_name or ":" in texts[0]:
                continue
            if row.number > last_placed and len(texts) == 1:
                notes.warn("footer", f"{quoted(texts[0])} was taken for a footer, and left out.", row.number)
                continue
        seats = players.seats(row, notes)
        if len(seats) == 1 and "club number" in cells:
            seats = [replace(seats[0], club_number=label(cells["club number"]))]
        if seats and all(NOBODY.fullmatch(seat.name) and not seat.player_id for seat in seats):
            continue
        if not parse_place(place):
            has_entry = any(seat.player_id for seat in seats) or "score" in cells or "entry" in cells
            if not seats and not (has_entry and len(texts) > 1 and "team" in cells):
                continue
            if (
                place[:1].isalpha()
                and place not in DITTO
                and not is_blank(place)
                and row.number > last_placed
                and not has_entry
                and len(texts) < 3
            ):
                notes.warn("footer", f"{quoted(' '.join(texts))} was taken for a footer, and left out.", row.number)
                continue
        elif len(texts) == 1 and len(block.headings) > 2 and block.header.cell(0) and row.number < last_placed:
            notes.refuse("no-players", "There is a place here, but no player.", row.number)
            continue
        if len(row.cells) > len(block.header.cells) > 0 and any(_has_no_digits(seat.player_id) for seat in seats):
            problem = "This row has more cells than there are headings. Put a name with a comma in quotation marks."
            notes.refuse("too-many-cells", problem, row.number)
        direction = cells.get("field", "")
        if columns.field_is_stated and not field_named(direction) and not is_blank(direction):
            notes.refuse("bad-field", f"The field must be NS, EW or empty, not {quoted(direction)}.", row.number)
        field = (direction and field_named(direction)) or block.field_
        unit = columns.score_unit
        if stated := cells.get("score unit") or cells.get("score", "").strip("0123456789.,-+ "):
            unit = "points" if stated.lower() == "points" else score_unit(stated) or unit
        yield RankingRow(row.number, cells, seats, field, cells.get("section", block.section), unit)


def _has_no_digits(text: str) -> bool:
    return bool(text) and not any(map(str.isdigit, text))


def entries_of(lines: Sequence[RankingRow], notes: Notes) -> list[list[RankingRow]]:
    """Group a ranking's lines by entry."""
    key = next((key for key in ("entry", "team") if any(line.get(key) for line in lines)), "")
    a_player_a_line = 2 * sum(len(line.seats) <= 1 for line in lines) > len(lines)
    headed = _by_first_line(lines, key)
    lines_of = headed if 2 * sum(len(entry) > 1 for entry in headed) > len(headed) else [[line] for line in lines]
    if not key:
        return _by_place(lines, notes) if a_player_a_line and len(lines_of) == len(lines) else lines_of
    entries: dict[object, list[RankingRow]] = {}
    for group in lines_of:
        first = group[0]
        name = (first.field, first.section, first.get(key).casefold().lstrip("0")) if first.get(key) else first.row
        entries.setdefault(name, []).extend(group)
    if a_player_a_line:
        return list(entries.values())
    # Pairs may share a number, as in two sections; they are a team only if that is so throughout.
    teams = [
        entry for entry in entries.values() if len(entry) > 1 and len({_place(line) for line in entry} - {None}) == 1
    ]
    return list(entries.values()) if 2 * len(teams) > len(entries) else lines_of


def _place(line: RankingRow) -> int | None:
    return parse_place(line.get("place"))


def _by_first_line(lines: Sequence[RankingRow], key: str) -> list[list[RankingRow]]:
    """Group the lines where only an entry's first line has its number or place."""
    entries: list[list[RankingRow]] = []
    for line in lines:
        if (
            entries
            and not line.get(key)
            and (not line.get("place") or (key and _place(line) == _place(entries[-1][0])))
        ):
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _by_place(lines: Sequence[RankingRow], notes: Notes) -> list[list[RankingRow]]:
    """Group the lines by place alone. The gap to the next place shows how many tied entries share a run of lines."""
    runs = [list(run) for _, run in groupby(lines, lambda line: (line.field, _place(line) or -line.row))]
    steps = [(_place(after[0]) or 0) - (_place(run[0]) or 0) for run, after in pairwise(runs)]
    sizes = Counter(len(run) // step for run, step in zip(runs, steps, strict=False) if step > 0)
    size = sizes.most_common(1)[0][0] if sizes else 1
    if size < 2:
        return [[line] for line in lines]
    entries = []
    for run, step in zip(runs, [*steps, 0], strict=True):
        if size > 2 and (step == 1 or len(run) < 8):
            entries.append(run)
        elif size == 2 or (set(sizes) == {size} and len(run) % size == 0):
            entries += [run[start : start + size] for start in range(0, len(run), size)]
        else:
            notes.refuse("no-entry", "Teams tie here. Add an Entry column to show who is in which.", run[0].row)
    return entries
