"""A membership's standing on a day. Every page, report, card and hold takes it from here.

`memberships_on` judges given players. The query expressions below it are the same rules for filtering and counting a
whole register, and are too slow to build for one member. tests/members/test_any_membership.py holds both to one model.
"""

import datetime
from bisect import insort
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThanOrEqual
from django.utils.translation import gettext_lazy as _

from registry.bulk import among
from registry.models.facts import Dues, Status
from registry.models.players import Player
from registry.models.register import Register

DAY = datetime.timedelta(days=1)


class MemberState(models.TextChoices):
    """The first of these that is true is the player's standing."""

    DECEASED = "deceased", _("Deceased")
    EXPELLED = "expelled", _("Expelled")
    GUEST = "guest", _("Foreign guest")
    DECLINED = "declined", _("Registration declined")
    NOT_JOINED = "not-joined", _("Not yet a member")
    SUSPENDED = "suspended", _("Suspended")
    LAPSED = "lapsed", _("Lapsed")
    IN_GRACE = "in-grace", _("In grace")
    PAID_UP = "paid-up", _("In good standing")


GOOD_STANDING = (MemberState.IN_GRACE, MemberState.PAID_UP)
MEMBERS = (MemberState.SUSPENDED, MemberState.LAPSED, *GOOD_STANDING)


@dataclass(frozen=True)
class Membership:
    state: MemberState
    paid_until: datetime.date | None  # None if nothing had been paid
    lapsed: bool  # of the dues alone, so it can be true of a player who is also suspended or dead

    @property
    def is_member(self) -> bool:
        return self.state in MEMBERS

    @property
    def is_good(self) -> bool:
        return self.state in GOOD_STANDING


@dataclass
class PaidDays:
    """One player's paid-up periods, as first and last days, in order of their first."""

    owes_from: datetime.date | None = None
    periods: list[tuple[datetime.date, datetime.date]] = field(default_factory=list)

    def unpaid_on(self, day: datetime.date, grace_days: int = 0) -> bool:
        """Before the first period nothing is known, so nothing is unpaid, unless the registration is owed for."""
        if last := self._last_begun(day):
            return (day - last).days > grace_days
        return self.owes_from is not None and self.owes_from <= day

    def paid_until(self, day: datetime.date) -> datetime.date | None:
        """The end of the unbroken run of paid days that holds this day or, if it is unpaid, that came before it."""
        if self.unpaid_on(day):
            return self._last_begun(day)
        until = None
        for starts, ends in self.periods:
            if ends >= day and (until is None or (starts - until).days <= 1):
                until = max(ends, until or ends)
        return until

    def paid_for(self, year: int, day: datetime.date) -> bool:
        """Whether every day of that year is paid for, from `day` on."""
        first, last = _rest_of(year, day)
        return (self._last_begun(first) or datetime.date.min) >= first and (self.paid_until(first) or first) >= last

    def with_year(self, year: int) -> "PaidDays":
        whole = datetime.date(year, 1, 1), datetime.date(year, 12, 31)
        return PaidDays(self.owes_from, sorted([*self.periods, whole]))

    def _last_begun(self, day: datetime.date) -> datetime.date | None:
        return max((ends for starts, ends in self.periods if starts <= day), default=None)


def paid_days(ids: Collection[int] | None, ignoring: Collection[int] = ()) -> defaultdict[int, PaidDays]:
    """Return these players' paid days, or with None everybody's. `ignoring` leaves out some periods."""
    found: defaultdict[int, PaidDays] = defaultdict(PaidDays)
    columns = ("pk", "owes_from", "dues", "dues__starts", "dues__ends")
    for pk, owes_from, period, starts, ends in Player.objects.filter(among(ids, "id")).values_list(*columns):
        found[pk].owes_from = owes_from
        if period and period not in ignoring:
            insort(found[pk].periods, (starts or datetime.date.min, ends))
    return found


def memberships_on(register: Register, ids: Collection[int], day: datetime.date) -> dict[int, Membership]:
    paid, memberships = paid_days(ids), {}
    statuses = set(Status.objects.on(day).filter(among(ids)).values_list("player", "kind"))
    records = Player.objects.filter(among(ids, "id")).values_list("pk", "guest", "declined", "joined")
    for pk, guest, declined, joined in records:
        is_so = {
            MemberState.DECEASED: (pk, Status.Kind.DECEASED) in statuses,
            MemberState.EXPELLED: (pk, Status.Kind.EXPELLED) in statuses,
            MemberState.GUEST: guest,
            MemberState.DECLINED: declined,
            MemberState.NOT_JOINED: (joined or day) > day,
            MemberState.SUSPENDED: (pk, Status.Kind.SUSPENDED) in statuses,
            MemberState.LAPSED: paid[pk].unpaid_on(day, register.grace_days),
            MemberState.IN_GRACE: paid[pk].unpaid_on(day),
            MemberState.PAID_UP: True,
        }
        state = next(state for state in MemberState if is_so[state])
        memberships[pk] = Membership(state, paid[pk].paid_until(day), is_so[MemberState.LAPSED])
    return memberships


def with_standing(players: QuerySet[Player], register: Register, day: datetime.date) -> QuerySet[Any]:
    """Annotate each player with `member_state`, a value of `MemberState`, and with `paid_until`."""
    return players.annotate(member_state=state_on(register, day), paid_until=paid_until(day))


def state_on(register: Register, day: datetime.date) -> Case:
    rules = {
        MemberState.DECEASED: has_status(day, Status.Kind.DECEASED),
        MemberState.EXPELLED: has_status(day, Status.Kind.EXPELLED),
        MemberState.GUEST: Q(guest=True),
        MemberState.DECLINED: Q(declined=True),
        MemberState.NOT_JOINED: Q(joined__gt=day),
        MemberState.SUSPENDED: has_status(day, Status.Kind.SUSPENDED),
        MemberState.LAPSED: unpaid_on(day, register.grace_days),
        MemberState.IN_GRACE: unpaid_on(day),
    }
    cases = (When(rule, then=Value(state.value)) for state, rule in rules.items())
    return Case(*cases, default=Value(MemberState.PAID_UP.value))


def member_on(day: datetime.date) -> Q:
    """The players whose state is one of `MEMBERS`. It is quicker than `state_on`, since it reads no dues."""
    return registered_on(day) & ~has_status(day, Status.Kind.DECEASED, Status.Kind.EXPELLED)


def registered_on(day: datetime.date) -> Q:
    """The players who had joined by that day, whatever became of them afterwards."""
    return Q(guest=False, declined=False) & (Q(joined=None) | Q(joined__lte=day))


def has_status(day: datetime.date, *kinds: str) -> Q:
    return Q(Exists(Status.objects.on(day).filter(player=OuterRef("pk"), kind__in=kinds)))


def unpaid_on(day: datetime.date, grace_days: int = 0) -> Q:
    begun = _begun(day)
    owing = Q(Exists(begun)) | Q(owes_from__isnull=False, owes_from__lte=day)
    return owing & ~Q(Exists(begun.filter(ends__gte=day - grace_days * DAY)))


def paid_until(day: datetime.date) -> Case:
    eve = Cast(models.F("starts") - DAY, models.DateField())
    later = Dues.objects.filter(player=OuterRef("player"), ends__gt=OuterRef("ends")).alias(eve=eve)
    continued = Exists(later.filter(Q(starts=None) | Q(eve__lte=OuterRef("ends"))))
    last_of_run = Dues.objects.filter(~continued, player=OuterRef("pk"), ends__gte=day).order_by("ends")
    ran_out = Subquery(_begun(day).order_by("-ends").values("ends")[:1])
    return Case(When(unpaid_on(day), then=ran_out), default=Subquery(last_of_run.values("ends")[:1]))


def paid_for(year: int, day: datetime.date) -> Q:
    first, last = _rest_of(year, day)
    covered = Exists(_begun(first).filter(ends__gte=first))
    return Q(covered) & Q(GreaterThanOrEqual(paid_until(first), last))


def _rest_of(year: int, day: datetime.date) -> tuple[datetime.date, datetime.date]:
    last = datetime.date(year, 12, 31)
    return min(max(day, datetime.date(year, 1, 1)), last), last


def _begun(day: datetime.date) -> QuerySet[Dues]:
    return Dues.objects.filter(Q(starts=None) | Q(starts__lte=day), player=OuterRef("pk"))
