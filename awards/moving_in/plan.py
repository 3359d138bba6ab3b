"""What every kind of import does: read its file, compare it with the register, and write what is new."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, Protocol, TypeVar

from django.db.models import Model
from django.utils.translation import gettext as _
from rapidfuzz.fuzz import token_set_ratio

from awards.ledger import Touched
from awards.models.moving_in import Batch
from registry.batches import BATCH, batches
from registry.lookup import players_by_number
from registry.models.players import Player
from registry.models.register import Register
from registry.names import folded
from registry.sheets.problems import Problem
from registry.sheets.reading import Reading
from registry.sheets.records import Record
from rulesets.result import id_key

OnOverlap = Literal["refuse", "skip", "add"]
Progress = Callable[[int], None]  # is told how many rows have been read
ALIKE = 60  # out of 100: initials or a misspelling pass, another person's name does not


class AboutPlayer(Protocol):
    @property
    def record(self) -> Record: ...

    @property
    def player_id(self) -> str: ...


R = TypeVar("R", bound=AboutPlayer)
M = TypeVar("M", bound=Model)


class Plan(ABC):
    def __init__(self, register: Register, reading: Reading) -> None:
        self.register = register
        self.reading = reading
        self.counts: Counter[str] = Counter()
        self.overlap = 0
        self.overlap_examples: list[Problem] = []

    @abstractmethod
    def read(self, progress: Progress) -> None:
        """Read the file. This may be slow, so it runs outside the register's lock."""

    @abstractmethod
    def compare(self, on_overlap: OnOverlap) -> None:
        """Settle what is new to the register, and count it. Nothing is written."""

    @abstractmethod
    def write(self, batch: Batch) -> Touched:
        """Runs straight after `compare`, under the same lock."""


def add(batch: Batch, rows: list[M]) -> None:
    """Save new rows of one model, and note them so that the batch can be undone."""
    if rows:
        model = type(rows[0])
        model._default_manager.bulk_create(rows, BATCH)
        batch.made.setdefault(model._meta.label_lower, []).extend(row.pk for row in rows)


def with_players(rows: Iterable[R], progress: Progress) -> Iterator[tuple[R, Player | None]]:
    """Each row with its player. A row whose ID nobody has is rejected; a name never finds a player."""
    players: dict[str, Player | None] = {}  # by ID as typed
    names_checked: set[tuple[str, str]] = set()
    count = 0
    for part in batches(rows):
        unseen = {row.player_id for row in part} - players.keys()
        found = players_by_number(unseen)
        players |= {number: found.get(id_key(number)) for number in unseen}
        for row in part:
            player = players[row.player_id]
            if player is None:
                row.record.reject(_("No member has the ID %s. Import the members first.") % row.player_id)
            elif (name := row.record.text("name")) and (row.player_id, name) not in names_checked:
                names_checked.add((row.player_id, name))
                if token_set_ratio(folded(name), player.search_name) < ALIKE:
                    message = _('The name here is "%(name)s", but the ID is that of %(player)s.')
                    row.record.warn(message % {"name": name[:200], "player": player})
            yield row, player
        progress(count := count + len(part))
