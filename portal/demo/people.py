"""The demonstration's clubs, members, opening balances and officers."""

import datetime
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from office.imports.importing import import_file
from portal.demo.careers import earlier_awards
from portal.demo.club_nights import PLAYING_DAYS, weekday_of
from portal.demo.names import made_up_name
from registry.access import Role, operator
from registry.exports.csv import to_csv
from registry.exports.tables import Report, ReportTable, Row
from registry.models.facts import Dues, Status
from registry.models.places import Club, District, Region
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.players import roster
from registry.players.facts import deaths
from rulesets.amounts import to_decimal, to_hundredths
from rulesets.edition import Edition
from rulesets.ranks import RankRow

PASSWORD = "made-up-demo"
COLLEAGUE = "colleague"  # the secretariat's second login, for whatever needs two people
MEMBERS_A_CLUB = 70
CAREERS = 50  # the leading players, whose earlier awards are imported too
# Shares of a rank's minimums. Many start just short of one, so that the seasons bring promotions.
WHOLE = 99_991
WELL_OVER, JUST_SHORT = range(WHOLE, 125_000), range(93_000, WHOLE)
FOUNDERS = 26  # a club's first members, who neither come nor go, so that it can always fill its tables
JOIN_A_YEAR, DIE_A_YEAR, LAPSE = 0.07, 0.02, 0.06  # shares of the others
CLUB_NAMES = ("Finesse", "Grand Slam", "Overtrick", "Queen of Hearts", "No Trump", "Four Aces", "Endplay", "Squeeze")


@dataclass(frozen=True)
class Login:
    title: str
    user: User


def enrol(register: Register, chance: random.Random, count: int, opening: datetime.date) -> None:
    """Import made-up members and their balances, as an office would on its first day."""
    regions = list(Region.objects.order_by("pk"))
    chance.shuffle(regions)
    hosts = chance.choices(regions, [1 / n for n in range(1, len(regions) + 1)], k=max(1, count // MEMBERS_A_CLUB))
    clubs = [(host, _club_name(host, hosts[:n].count(host))) for n, host in enumerate(hosts)]
    columns = ("ID", "Name", "Sex", "Region", "Club", "Born", "Email", "Joined", "Paid until")
    members = [
        _member(register, chance, serial, *clubs[serial % len(clubs)], opening, _turn(serial, len(clubs)))
        for serial in range(1, count + 1)
    ]
    _import("players", columns, members)
    _record_deaths(register, chance, opening)
    for club in Club.objects.all():
        address, days = f"{club.pk} Made-up Road", PLAYING_DAYS[weekday_of(club)]
        Club.objects.filter(pk=club.pk).update(address=address, playing_days=days, contact=f"club{club.pk}@example.org")
    newcomers = set(Player.objects.filter(joined__gt=opening).values_list("number", flat=True))
    members = [member for member in members if member[0] not in newcomers]
    edition = register.edition_for_ranks(opening)
    ladder = edition.book.ranks
    drawn = chance.choices(ladder, [0.6**level for level in range(len(ladder))], k=len(members))
    rows = [(row, WELL_OVER) for row in ladder] + [(row, chance.choice([WELL_OVER, JUST_SHORT])) for row in drawn]
    del rows[len(members) :]
    chance.shuffle(rows)
    ranked = [(str(member[0]), row, chance.choice(share)) for member, (row, share) in zip(members, rows, strict=True)]
    balances = [(number, opening, *held) for number, row, share in ranked for held in _holding(edition, row, share)]
    leaders = {number for number, row, _share in sorted(ranked, key=lambda each: -ladder.index(each[1]))[:CAREERS]}
    with_a_past = [balance for balance in balances if balance[0] in leaders or balance[0] == members[0][0]]
    _import("history", ("ID", "Date", "Type", "Points", "Event"), list(earlier_awards(chance, with_a_past)))
    _import("openings", ("ID", "Date", "Type", "Points"), balances)
    _import("honours", ("ID", "Honour", "Date"), [(n, row.honour, opening) for n, row, _share in ranked if row.honour])


def appoint(register: Register, chance: random.Random, since: datetime.date) -> None:
    """An account for each office, all over the first club. Then a second for the secretariat, and a player's."""
    club = Club.objects.earliest("pk")
    region, federation, password = club.region, register.federation, make_password(PASSWORD)
    if region and Role.DISTRICT in federation.roles:
        club.district = District.objects.create(name="Made-up District", region=region)
        club.save()
    places = {"club": club, "district": club.district, "region": region, "zone": region and region.zone}
    for role in federation.roles:
        place = {role: places[role]} if role in places else {}
        if all(place.values()):
            name, _sex = made_up_name(chance, federation.country)
            username = federation.words.region.replace(" ", "-").lower() if role == "region" else role
            user = User.objects.create(username=username, name=name, email=f"{role}@example.org", password=password)
            top_class = federation.director_classes[-1:] if role == "director" else ()
            Appointment.objects.create(user=user, role=role, starts=since, director_class="".join(top_class), **place)
    name, _sex = made_up_name(chance, federation.country)
    user = User.objects.create(username=COLLEAGUE, name=name, email="colleague@example.org", password=password)
    Appointment.objects.create(user=user, role=Role.SECRETARIAT, starts=since)
    player = regulars()[0]
    User.objects.create(username=player.number, name=player.name, player=player, password=password)


def regulars() -> list[Player]:
    """The first club's paid-up members, who fill the sample files. The one who can sign in comes first."""
    register = Register.current()
    members = roster.members(register).filter(club=Club.objects.earliest("pk"))
    return list(members.exclude(dues__ends__lt=made_on(register)).order_by("pk"))


def made_on(register: Register) -> datetime.date:
    """The day on which the demonstration was made. It may be kept into a year for which nobody has paid."""
    return timezone.localdate(register.set_up_at, ZoneInfo(register.federation.time_zone))


def last_days(register: Register) -> dict[int, datetime.date]:
    """The day after which each member who has lapsed or died plays no more."""
    return dict(Dues.objects.filter(ends__lt=register.today()).values_list("player", "ends")) | deaths()


def logins(register: Register) -> list[Login]:
    titles: dict[str, str] = {str(role): title for role, title in register.federation.roles.items()}
    users = User.objects.filter(is_active=True).order_by("pk")
    if not (first := users.first()):
        return []
    made_together = users.filter(password=first.password).prefetch_related("appointments")
    return [
        Login(", ".join(titles[office.role] for office in user.appointments.all()) or "player", user)
        for user in made_together
    ]


def _club_name(region: Region, earlier: int) -> str:
    lap, turn = divmod(earlier + region.pk, len(CLUB_NAMES))
    return f"{region.name} {CLUB_NAMES[turn]} Club" + (f" {lap + 1}" if earlier >= len(CLUB_NAMES) else "")


def _turn(serial: int, clubs: int) -> int:
    """How many of the same club's members are listed before this one."""
    return (serial - 1) // clubs


def _member(
    register: Register, chance: random.Random, serial: int, region: Region, club: str, opening: datetime.date, turn: int
) -> Row:
    name, sex = made_up_name(chance, register.federation.country)
    number, today = register.id_pattern.format(region=region.code, serial=serial), register.today()
    born = opening - datetime.timedelta(days=int(365 * chance.triangular(26, 90, 70)))
    joined = opening - datetime.timedelta(days=chance.randrange(10 * 365, 16 * 365))
    years_owed = 2 if turn == FOUNDERS else 0  # long enough to have lapsed in any season
    if turn > FOUNDERS:
        if day := _day_by_chance(chance, JOIN_A_YEAR, opening, today):
            joined = day
        elif chance.random() < LAPSE:
            years_owed = chance.randint(1, 2)
    has_dues = "renewal" in register.edition.book.policy.fees
    paid_until = datetime.date(today.year - years_owed, 12, 31) if has_dues else None
    return number, name, sex, region.code, club, born, f"member{serial}@example.org", joined, paid_until


def _record_deaths(register: Register, chance: random.Random, opening: datetime.date) -> None:
    later = Player.objects.order_by("pk").values_list("pk", "joined")[(FOUNDERS + 1) * Club.objects.count() :]
    Status.objects.bulk_create(
        Status(player_id=pk, kind=Status.Kind.DECEASED, starts=day, reason="Made-up history")
        for pk, joined in later
        if joined and joined < opening and (day := _day_by_chance(chance, DIE_A_YEAR, opening, register.today()))
    )


def _day_by_chance(
    chance: random.Random, yearly: float, after: datetime.date, before: datetime.date
) -> datetime.date | None:
    """The day on which it befalls one member, if that is between the two."""
    days = 1 + int(365 * chance.expovariate(yearly))
    return after + datetime.timedelta(days) if days < (before - after).days else None


def _holding(edition: Edition, row: RankRow, share: int) -> Iterator[tuple[str, Decimal]]:
    """That share of the rank's minimums. For a rank that has none, less than those of the next."""
    if not row.minimums:
        row, share = edition.book.ranks[1], share * 7 % WHOLE
    held = {key: to_hundredths(points) * share // WHOLE for key, points in row.minimums.items()}
    types, total = edition.book.point_types, held.pop("total", 0)
    filler = [key for key, kind in types.items() if kind.weight == 1][-1]
    held[filler] = held.get(filler, 0) + max(0, total - edition.total(held))
    for key, hundredths in held.items():
        if hundredths:
            yield key, to_decimal(hundredths + (-hundredths % 100 if types[key].decimals == 0 else 0))


def _import(kind: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
    if rows:
        import_file(operator(), kind, f"made-up {kind}.csv", to_csv(Report(kind, [ReportTable(columns, rows)])))
