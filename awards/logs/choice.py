"""Which log is meant, and who may be on it."""

import datetime
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from registry.dated import region_on
from registry.models.places import Club, Region
from registry.models.players import Player
from registry.models.records import Status

TOTAL = "total"


@dataclass(frozen=True)
class Log:
    """With `since` it counts what was earned in a period, and otherwise what is held, or was on `until`."""

    kind: str = TOTAL  # or a point type, or the key of a closing
    region: Region | None = None
    club: Club | None = None
    rank_level: int | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    published: datetime.date | None = None  # leaves out whatever was posted after this day
    with_deceased: bool = False

    @property
    def day(self) -> datetime.date | None:
        """The day that it looks back to, if it does."""
        return min(filter(None, (self.until, self.published)), default=None)

    def left_out(self) -> list[QuerySet[Player, int] | QuerySet[Status, int]]:
        """Hidden members, and those who had died."""
        hidden = Player.objects.filter(hidden=True).values_list("pk", flat=True)
        dead = Status.objects.filter(kind=Status.Kind.DECEASED, starts__lte=self.day or datetime.date.max)
        return [hidden] if self.with_deceased else [hidden, dead.values_list("player", flat=True).order_by()]

    def members(self, *conditions: Q) -> QuerySet[Player, int] | None:
        """Those of its region, on its day, and club. None stands for everyone."""
        if not (self.region or self.club or conditions):
            return None
        players = Player.objects.filter(*conditions)
        if self.region and self.day:
            players = players.alias(region_then=region_on(self.day)).filter(region_then=self.region.pk)
        elif self.region:
            players = players.filter(region=self.region)
        return (players.filter(club=self.club) if self.club else players).values_list("pk", flat=True)
