"""One member in two seats under two IDs, an old or merged one among them. The rulebook finds one ID used twice."""

from collections.abc import Iterator
from typing import Literal

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from rulesets.result import Seat, id_key
from tournaments.checks.subject import Subject
from tournaments.lineups import seat_key, seat_keys


def check(subject: Subject) -> Iterator[Finding]:
    first_seats: dict[int, tuple[int, Seat]] = {}
    for at, player in subject.players():
        seat = subject.members[at].seat
        entry, first = first_seats.setdefault(player.pk, (at[0], seat))
        if id_key(first.player_id) != id_key(seat.player_id):
            place = subject.revision.result.entries[entry].place
            there = _("row %(row)s") % {"row": first.row} if first.row else _("place %(place)s") % {"place": place}
            message = _("%(name)s appears twice: here as %(id)s, and as %(other)s in %(there)s. Correct one of them.")
            message %= {"name": player.name, "id": seat.player_id, "other": first.player_id, "there": there}
            yield Finding("player-twice", message, "", _severity(subject, first, seat), False, seat.row, *at)


def _severity(subject: Subject, *seats: Seat) -> Literal["error", "warning"]:
    """Records that were merged after the event was posted are already counted once."""
    posted = subject.revision.event.posted if subject.revision.event_id else None
    return "warning" if posted and set(map(seat_key, seats)) <= seat_keys(posted.result) else "error"
