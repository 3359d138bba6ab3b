"""Who played when, from the results that have been sent in."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from awards.models.placings import PRESENT_RECORD, Placing
from awards.models.results import Award
from awards.standings.event_results import PENDING
from registry.bulk import among
from registry.models.places import Club
from registry.models.players import Player
from tournaments.models.events import Revision


class Month(NamedTuple):
    first_day: datetime.date
    games: int
    seats: int
    members: int  # the different members of the club who played
    visitors: int  # the seats of all others, those with no ID included

    @property
    def players_a_game(self) -> Decimal | None:
        return round(Decimal(self.seats) / self.games, 1) if self.games else None


class Attendance:
    """The club's own games in this month and the eleven before it. An event of several days counts on its first."""

    def __init__(self, club: Club, today: datetime.date) -> None:
        this_month = today.year * 12 + today.month - 1
        self.first_days = [datetime.date(n // 12, n % 12 + 1, 1) for n in range(this_month, this_month - 12, -1)]
        seats = _played().filter(revision__event__club=club, revision__date__gte=self.first_days[-1])
        self.seats: list[tuple[datetime.date, int, int | None]] = list(
            seats.values_list("revision__date", "revision", PRESENT_RECORD)
        )
        self.games_of = Counter(player for _game, player in {seat[1:] for seat in self.seats} if player)

    def months(self, members: Collection[int]) -> list[Month]:
        """Return each month, the latest first."""
        by_month = defaultdict(list)
        for day, game, player in self.seats:
            by_month[day.replace(day=1)].append((game, player))

        def month(first_day: datetime.date) -> Month:
            seats = by_month[first_day]
            own = [player for _game, player in seats if player in members]
            return Month(
                first_day, len({game for game, _player in seats}), len(seats), len(set(own)), len(seats) - len(own)
            )

        return [month(first_day) for first_day in self.first_days]


def last_played(ids: Collection[int]) -> dict[int, datetime.date]:
    """Return the day of each player's last event, at any club."""
    records = Player.objects.filter(among(ids, "pk") | among(ids, "merged_into")).values_list("pk", flat=True)
    theirs = _played().filter(among(list(records), "record")).annotate(player_pk=PRESENT_RECORD)
    last = dict(theirs.values_list("player_pk").annotate(last=Max("revision__date")))
    # A placing has only the event's first day. The awards of a long event say which later days were played.
    won = Award.objects.filter(among(ids), revision__state=Revision.State.POSTED, revision__void=False)
    for player, day in won.values_list("player").annotate(last=Max("date")):
        last[player] = max(day, last.get(player, day))
    return last


def _played() -> QuerySet[Placing]:
    """A result that still waits for approval was played all the same. One revision of each event counts."""
    waiting = Q(revision__state__in=PENDING, revision__event__posted=None)
    return Placing.objects.filter(Q(revision__state=Revision.State.POSTED) | waiting, revision__void=False)
