"""Counts every figure for every place and year, in a fixed number of queries."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from dateutil.relativedelta import relativedelta
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from awards.models.placings import PRESENT_RECORD, Placing
from awards.standings.event_results import posted_events
from office.statistics.ages import AgeBand, AgeGroup, AgePublisher
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import region_on
from registry.players.standing import member_on, registered_on, unpaid_on
from rulesets.result import AT_TABLE
from tournaments.models.events import Revision

YEARS = 10
EVERYWHERE = "all"  # places are keyed as by `place_key`


class YearCounts(Struct, array_like=True):
    """One place's year. `tables.FIGURES` defines each figure."""

    active: int = 0
    active_before: int = 0
    played_again: int = 0
    events: int = 0
    seats: int = 0  # four to a table
    members: int = 0
    members_before: int = 0
    stayed: int = 0
    joiners: int = 0
    returned: int = 0
    leavers: int = 0
    ages: list[AgeBand] = []


class ClubTrend(Struct, array_like=True):
    """The last twelve months against the twelve before them."""

    seats_before: int = 0
    seats: int = 0
    members_before: int = 0
    members: int = 0


class Statistics(Struct):
    day: datetime.date
    counted_at: datetime.datetime
    years: dict[int, dict[str, YearCounts]]  # oldest first, by place
    trends: dict[int, ClubTrend]  # by club

    def of(self, place: str, year: int) -> YearCounts:
        return self.years[year].get(place) or YearCounts()


class _Person(NamedTuple):
    region: int | None
    club: int | None
    born: int | None  # the year
    is_member: bool
    is_joiner: bool


Year = defaultdict[str, YearCounts]


def count_statistics(register: Register) -> Statistics:
    today, started = register.today(), timezone.now()
    years = {year: Year(YearCounts) for year in range(today.year - YEARS + 1, today.year + 1)}
    trends: defaultdict[int, ClubTrend] = defaultdict(ClubTrend)
    _count_events(today, years, trends)
    _count_players(years)
    _count_members(register, years, trends)
    begun = (year for year, places in years.items() if _has_happenings(places[EVERYWHERE]))
    first = next(begun, today.year)
    return Statistics(today, started, {year: dict(years[year]) for year in years if year >= first}, dict(trends))


def counted_placings() -> QuerySet[Placing]:
    """The seats of posted results. A void revision has none, and the one that it replaced is no longer posted."""
    return Placing.objects.filter(revision__state=Revision.State.POSTED, revision__void=False)


def is_counted_member(register: Register, day: datetime.date) -> Q:
    erased = Q(erased_at__isnull=False, erased_at__date__lte=day)
    return member_on(day) & ~unpaid_on(day, register.grace_days) & ~erased


@cache
def _places(region: int | None, club: int | None) -> tuple[str, ...]:
    return EVERYWHERE, *([f"region-{region}"] if region else []), *([f"club-{club}"] if club else [])


def _has_happenings(counts: YearCounts) -> bool:
    return bool(counts.events or counts.joiners or counts.leavers)


def _count_events(today: datetime.date, years: dict[int, Year], trends: defaultdict[int, ClubTrend]) -> None:
    period = datetime.date(min(years), 1, 1), today
    entries = counted_placings().filter(seat=0, revision__date__range=period).values_list("revision", "form")
    seats = {revision: count * AT_TABLE[form] for revision, form, count in entries.annotate(Count("pk")).order_by()}
    year_ago, two_years_ago = today - relativedelta(years=1), today - relativedelta(years=2)
    events = posted_events().filter(date__range=period).order_by().values_list("posted", "date", "region", "club")
    for revision, day, region, club in events.iterator():
        for place in _places(region, club):
            years[day.year][place].events += 1
            years[day.year][place].seats += seats.get(revision, 0)
        if club and day > year_ago:
            trends[club].seats += seats.get(revision, 0)
        elif club and day > two_years_ago:
            trends[club].seats_before += seats.get(revision, 0)


def _count_players(years: dict[int, Year]) -> None:
    guests = set(Player.objects.filter(guest=True).values_list("pk", flat=True))

    def active_in(year: int) -> dict[str, set[int]]:
        seats = counted_placings().filter(record__isnull=False, revision__date__year=year)
        active = defaultdict(set)
        hosts = ("revision__event__region", "revision__event__club")
        for player, region, club in seats.values_list(PRESENT_RECORD, *hosts).distinct().iterator():
            for place in () if player in guests else _places(region, club):
                active[place].add(player)
        return active

    before = active_in(min(years) - 1)
    for year, places in years.items():
        now = active_in(year)
        for place in now.keys() | before.keys():
            counts, these, those = places[place], now.get(place, set()), before.get(place, set())
            counts.active, counts.active_before, counts.played_again = len(these), len(those), len(these & those)
        before = now


def _count_members(register: Register, years: dict[int, Year], trends: defaultdict[int, ClubTrend]) -> None:
    today, publisher = register.today(), AgePublisher()
    club_regions = dict(Club.objects.values_list("pk", "region"))
    before = _people_on(register, datetime.date(min(years) - 1, 12, 31))
    for year, places in years.items():
        now = _people_on(register, min(today, datetime.date(year, 12, 31)))
        _count_changes(places, before, now)
        for place, bands in publisher.bands(_age_groups(register, year, before, club_regions)).items():
            places[place].ages = bands
        before = now
    year_ago = _people_on(register, today - relativedelta(years=1))
    for club, count in Counter(each.club for each in year_ago.values() if each.is_member and each.club).items():
        trends[club].members_before = count
    for club, trend in trends.items():
        trend.members = years[today.year][f"club-{club}"].members


def _people_on(register: Register, day: datetime.date) -> dict[int, _Person]:
    """Return that day's members, and everybody else who had joined by then."""
    is_joiner = Q(joined__isnull=False, joined__year=day.year)
    columns: tuple[Any, ...] = (region_on(day), "club", "born", is_counted_member(register, day), is_joiner)
    rows = Player.objects.filter(registered_on(day), merged_into=None).values_list("pk", *columns)
    return {pk: _Person(region, club, born and born.year, *flags) for pk, region, club, born, *flags in rows.iterator()}


def _count_changes(places: Year, before: dict[int, _Person], now: dict[int, _Person]) -> None:
    for pk, person in now.items():
        earlier = before.get(pk)
        was_member = bool(earlier and earlier.is_member)
        for place in _places(earlier.region, earlier.club) if earlier and was_member else ():
            places[place].members_before += 1
            places[place].stayed += person.is_member
        was_in = was_member or person.is_joiner
        for place in _places(person.region, person.club):
            counts = places[place]
            counts.members += person.is_member
            counts.joiners += person.is_joiner
            counts.returned += person.is_member and not was_in
            counts.leavers += was_in and not person.is_member


def _age_groups(
    register: Register, year: int, people: dict[int, _Person], club_regions: Mapping[int, int | None]
) -> AgeGroup:
    """Group those who were members as the year began. A running count would show each newcomer's age as they joined."""
    ages: defaultdict[str, dict[int, int]] = defaultdict(dict)
    parts: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for pk, person in people.items():
        if person.is_member and person.born:
            region, club = person.region, person.club
            if not register.has_regions:
                region = None
            elif club and club_regions.get(club) != region:
                club = None  # so that a club lies wholly within its region
            above = ""
            for place in _places(region, club):
                ages[place][pk], parts[above][place], above = year - person.born, None, place

    def groups(places: dict[str, None]) -> Iterator[AgeGroup]:
        return (AgeGroup(place, ages[place], list(groups(parts[place]))) for place in sorted(places))

    return AgeGroup(EVERYWHERE, ages[EVERYWHERE], list(groups(parts[EVERYWHERE])))
