"""`Result` and its parts: every reader returns one and every edition scores one. Revisions store it as JSON."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from msgspec import Struct

Form = Literal["pairs", "teams", "individual"]
Outcome = Literal["win", "draw", "loss", "bye", "walk-over"]
ScoreUnit = Literal["", "%", "IMPs", "VPs", "MPs", "points"]  # MPs are matchpoints; empty: the file does not say
StageKind = Literal["qualifying", "knock-out", "quarter-final", "semi-final", "super-league", "final", "night"]

AT_TABLE: dict[Form, int] = {"individual": 1, "pairs": 2, "teams": 4}
CONTESTANTS: dict[Form, str] = {"individual": "players", "pairs": "pairs", "teams": "teams"}  # as a working says it


def id_key(number: str) -> str:
    """Normalise an ID for comparison, removing spaces, letter case and leading zeros."""
    return "".join(number.split()).upper().lstrip("0")


def boards_between(counts: Sequence[int], at_table: int) -> int:
    """Work out an entry's boards from its players' counts, when `at_table` of them play at a time."""
    return max([sum(counts) // at_table, *counts])


class Seat(Struct, frozen=True, omit_defaults=True):
    """One player of an entry."""

    name: str
    player_id: str = ""
    boards: int | None = None  # None: all of the entry's boards
    stage_boards: dict[str, int] = {}  # by stage name; a stage left out was played in full
    absent_for_walk_over: tuple[str, ...] = ()  # names of stages
    online_name: str = ""
    row: int | None = None
    club_number: str = ""  # the number in the club's own scoring program, which is no member ID
    remembered_id: str | None = None  # the ID that the host club's memory gave; empty for a known guest
    id_in_file: str = ""  # the file's own ID, which `remembered_id` replaced


class Stage(Struct, frozen=True, omit_defaults=True):
    """An entry's part in one stage, or one night of a year-round event."""

    name: str
    kind: StageKind
    boards: int  # actually played by the entry
    walk_over_boards: int = 0
    cancelled_boards: int = 0
    place: int | None = None  # the entry's rank in this stage, such as its Swiss rank
    date: datetime.date | None = None  # the day played; None: the event's own date
    # These three come from the stage's own ranking, where it was sent by itself.
    field: Literal["", "NS", "EW"] = ""  # empty: as the entry's, or the stage had one winner
    section: str = ""
    score: Decimal | None = None


class Match(Struct, frozen=True, omit_defaults=True):
    """One match, seen from the entry that holds it."""

    outcome: Outcome
    round: int | None = None
    opponent: str = ""  # the other entry's label
    boards: int | None = None
    imps: tuple[int, int] | None = None  # for, against
    victory_points: tuple[Decimal, Decimal] | None = None
    seat_boards: tuple[int, ...] | None = None  # by seat; None: everyone played it all
    half: bool = False  # one of the two halves of a three-way match, which together are one round
    date: datetime.date | None = None  # the day played; None: the event's own date
    stage: str = ""  # the name of the stage whose file gave it

    @property
    def round_boards(self) -> int | None:
        """The length of a whole match in this round."""
        return self.boards and self.boards * (2 if self.half else 1)


class Tally(Struct, frozen=True):
    """An entry's wins and draws so far, in one of a league's tables that list no matches."""

    date: datetime.date | None  # when the last of them was played; None until the sender says
    wins: int
    draws: int


class Entry(Struct, frozen=True, omit_defaults=True):
    """A contestant: an individual, a pair or a team."""

    place: int
    seats: tuple[Seat, ...]
    field: Literal["", "NS", "EW"] = ""
    label: str = ""  # the pair or team number
    team_name: str = ""
    section: str = ""
    score: Decimal | None = None
    handicap: Decimal | None = None
    boards: int | None = None
    wins: int | None = None
    draws: int | None = None
    stages: tuple[Stage, ...] = ()  # in the order played, up to the last that the entry reached
    matches: tuple[Match, ...] = ()
    score_unit: ScoreUnit = ""
    wins_or_draws: int | None = None  # where a file counts the two together, and lists no matches
    tallies: tuple[Tally, ...] = ()  # of each table that was sent, in order; they date the wins and draws

    def rounds_played(self) -> int:
        """Byes count, and the two halves of a three-way match are one round."""
        return len(self.matches) - sum(match.half for match in self.matches) // 2

    def boards_played(self, form: Form) -> int | None:
        """The entry's boards, from its players' counts where the result gives no other."""
        if self.boards:
            return self.boards
        if self.stages:
            return sum(stage.boards for stage in self.stages)
        counts = [seat.boards for seat in self.seats if seat.boards is not None]
        return boards_between(counts, AT_TABLE[form]) if len(counts) == len(self.seats) else None


class Slot(Struct, frozen=True, omit_defaults=True):
    """A stage that the event has, whether or not its ranking is in yet."""

    name: str
    kind: StageKind
    file: int | None = None  # the portal's key for its original file
    by_hand: bool = False  # its entries were ticked off, so it does not say which of a team's players played
    running_total: bool = False  # its ranking adds up all the sessions so far


class Plan(Struct, frozen=True, omit_defaults=True):
    """What the sender has said about how the event was played. No award depends on it."""

    shape: str = ""  # a key of `shapes.SHAPES`
    slots: tuple[Slot, ...] = ()
    places: Literal["given", "worked-out", "open"] = "given"  # how the overall places came about
    boards_vouched: bool = False  # the sender confirms that players with no count of boards played enough
    apart_from: tuple[int, ...] = ()  # the keys of similar events that the sender says are separate


class Result(Struct, frozen=True, omit_defaults=True):
    form: Form
    entries: tuple[Entry, ...]
    boards: int | None = None  # played by an entry that never sat out
    facts: dict[str, str] = {}  # what the file itself says, such as `handicap`; never `boards`
    title: str = ""
    date: datetime.date | None = None
    interim: bool = False
    plan: Plan = Plan()

    @property
    def two_winners(self) -> bool:
        return len({entry.field for entry in self.entries}) > 1

    def fields(self) -> dict[str, list[int]]:
        """The indexes of the entries in each separately ranked field."""
        fields: dict[str, list[int]] = {}
        for index, entry in enumerate(self.entries):
            fields.setdefault(entry.field, []).append(index)
        return fields

    def on_different_nights(self, one: tuple[int, int], other: tuple[int, int]) -> bool:
        """Whether two seats, each an entry's index and a seat's, can be one player's who changed partners or teams."""
        nights = []
        for index, seat in (one, other):
            entry = self.entries[index]
            if {stage.kind for stage in entry.stages} != {"night"}:
                return False
            boards = entry.seats[seat].stage_boards
            nights.append({stage.name for stage in entry.stages if boards.get(stage.name) != 0})
        return one[0] != other[0] and set.isdisjoint(*nights)
