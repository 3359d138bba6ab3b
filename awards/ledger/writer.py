"""The only writer of ledger rows. Call it under `locked_register`, and then call `recalculate`."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import msgspec
from django.db.models import Sum
from django.utils.translation import gettext as _

from awards.ledger.year_totals import YearChanges
from awards.models.ledger import Line, Posting
from registry.bulk import among, batches, insert_rows
from registry.models.users import User
from rulesets.amounts import plain
from rulesets.working import Step
from tournaments.models.events import Revision

Touched = dict[int, datetime.date]  # each player whose points moved, and the earliest day on which they did
COLUMNS = ("posting_id", "player_id", "point_type", "date", "kind", "label", "hundredths", "working")


class DueKey(NamedTuple):
    """Amounts that agree in these fields are added up, and compared, as one."""

    player_id: int
    point_type: str
    date: datetime.date
    kind: str
    label: str


class Due(NamedTuple):
    """An amount that a source owes a player."""

    player_id: int
    point_type: str
    date: datetime.date
    kind: str
    label: str
    hundredths: int
    working: Sequence[Step] = ()

    @property
    def key(self) -> DueKey:
        return DueKey(self.player_id, self.point_type, self.date, self.kind, self.label)


class KeyAlreadyUsed(Exception):
    """A programming error: two different postings were given one key."""


@dataclass(frozen=True)
class Cause:
    """Why a posting is made. `source` names what owes the points, and `key` is unique to this one posting."""

    source: str
    key: str
    actor: User
    reason: str = ""
    edition: str = ""
    readings: Mapping[str, str] = field(default_factory=dict)
    revision: Revision | None = None


def post_difference(cause: Cause, due: Iterable[Due], players: Collection[int] | None = None) -> Touched:
    """Post what is due from the source, less what it has already posted. `players` limits it to those players."""
    return append(cause, difference(due, posted_from(cause.source, players)))


def difference(due: Iterable[Due], already: Iterable[Due]) -> list[Due]:
    owed = _added_up(due)
    for key, posted in _added_up(already).items():
        amount = owed.get(key, posted._replace(hundredths=0))
        if amount.hundredths == posted.hundredths:
            owed.pop(key, None)
            continue
        change = _("%(due)s is now due and %(posted)s had been posted, so this line is the difference.")
        step = Step(change % {"due": plain(amount.hundredths), "posted": plain(posted.hundredths)})
        owed[key] = amount._replace(hundredths=amount.hundredths - posted.hundredths, working=(*amount.working, step))
    return [amount for amount in owed.values() if amount.hundredths]


def _added_up(amounts: Iterable[Due]) -> dict[DueKey, Due]:
    sums: dict[DueKey, Due] = {}
    for amount in amounts:
        if earlier := sums.get(key := amount.key):
            amount = amount._replace(
                hundredths=earlier.hundredths + amount.hundredths, working=(*earlier.working, *amount.working)
            )
        sums[key] = amount
    return sums


def posted_from(source: str, players: Collection[int] | None = None) -> Iterator[Due]:
    """What the source has posted so far, net of its corrections."""
    lines = Line.objects.filter(posting__source=source)
    for part in [lines] if players is None else (lines.filter(among(ids)) for ids in batches(players)):
        sums = part.values_list(*DueKey._fields).annotate(net=Sum("hundredths")).exclude(net=0).order_by()
        yield from (Due(*row) for row in sums)


def append(cause: Cause, amounts: Iterable[Due]) -> Touched:
    """Write one posting with a line for each amount. Nothing is written if there are no amounts."""
    remaining = iter(amounts)
    first = next(remaining, None)
    if first is None:
        return {}
    if Posting.objects.filter(key=cause.key).exists():
        raise KeyAlreadyUsed(cause.key)
    posting = Posting.objects.create(**vars(cause) | {"readings": dict(cause.readings)})
    touched: Touched = {}
    years = YearChanges()
    for batch in batches(chain([first], remaining), 50_000):
        insert_rows(
            Line, COLUMNS, ((posting.pk, *amount.key, amount.hundredths, _stored(amount.working)) for amount in batch)
        )
        for amount in batch:
            touched[amount.player_id] = min(amount.date, touched.get(amount.player_id, amount.date))
            years.add(amount.player_id, amount.point_type, amount.date.year, amount.kind, amount.hundredths)
        if years.is_full:
            years.store()
    years.store()
    return touched


def _stored(working: Sequence[Step]) -> str | None:
    return msgspec.json.encode(working).decode() if working else None
