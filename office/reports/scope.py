"""What a report is asked for: a place, a period, and how much of the ledger had been published."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import capfirst

from awards.ledger import holdings
from awards.models.ledger import Line
from registry.models.facts import Transfer
from registry.models.places import Club, District, Region, Zone
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import region_on
from rulesets.amounts import plain
from rulesets.edition import Edition

ReportPlace = Zone | Region | District | Club | None  # None is the whole federation
DAY = datetime.timedelta(days=1)


def place_key(place: ReportPlace) -> str:
    return f"{place._meta.model_name}-{place.pk}" if place else "all"


def place_filter(place: ReportPlace, region: str = "region", club: str = "club") -> Q:
    """Return a filter for the rows in a place. `region` and `club` are the lookup paths to a row's region and club."""
    match place:
        case Zone():
            return Q(**{f"{region}__in": place.regions.values("pk")})
        case Region():
            return Q(**{region: place.pk})
        case District():
            return Q(**{f"{club}__in": place.clubs.values("pk")})
        case Club():
            return Q(**{club: place.pk})
    return Q()


@dataclass(frozen=True)
class ReportScope:
    register: Register
    place: ReportPlace
    starts: datetime.date
    ends: datetime.date
    published_on: datetime.date | None = None  # leaves out whatever was posted after that day

    @property
    def eve(self) -> datetime.date:
        return self.starts - DAY

    @property
    def period(self) -> tuple[datetime.date, datetime.date]:
        return self.starts, self.ends

    @property
    def edition(self) -> Edition:
        return self.register.edition_for_ranks(self.ends)

    @cached_property
    def moment(self) -> datetime.datetime:
        return self.register.end_of(self.published_on) if self.published_on else timezone.now()

    @cached_property
    def cut_off(self) -> int:
        """The last posting that the report counts.

        It is read once, so a result posted meanwhile cannot unbalance it.
        """
        return holdings.last_posting(self.moment if self.published_on else None)

    def lines(self) -> QuerySet[Line]:
        return holdings.lines(self.ends, self.cut_off).filter(date__gte=self.starts)

    def players_on(self, day: datetime.date) -> QuerySet[Any]:
        """Return the place's players on that day, each annotated with the region that they were in as `region_then`."""
        players = Player.objects.all()
        if isinstance(self.place, Zone | Region):  # narrow first, since `region_on` is slow over everyone
            left = Transfer.objects.filter(place_filter(self.place, region="origin"), date__gt=day).order_by()
            players = players.filter(
                pk__in=players.filter(place_filter(self.place)).values("pk").union(left.values("player"))
            )
        return players.annotate(region_then=region_on(day)).filter(place_filter(self.place, region="region_then"))

    def amount(self, hundredths: int, point_type: str = "total") -> Decimal:
        kind = self.register.point_types.get(point_type) or self.register.unit
        return Decimal(plain(hundredths, kind.decimals))

    def word(self, name: str) -> str:
        """One of the federation's own words, as a heading."""
        return str(capfirst(getattr(self.register.federation.words, name)))

    def label(self, point_type: str) -> str:
        return self.register.point_types[point_type].label
