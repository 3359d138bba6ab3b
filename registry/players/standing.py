"""A membership's standing on a day. Every page, report, card and hold takes it from here.

Each rule is a query expression on `Player`, so a list can filter by it and one member is judged in the same way.
"""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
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
    PAID_UP = "paid-up", _("Paid up")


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


def memberships_on(register: Register, ids: Collection[int], day: datetime.date) -> dict[int, Membership]:
    players = with_standing(Player.objects.filter(among(ids, "id")), register, day)
    rows = players.values_list("pk", "member_state", "paid_until", unpaid_on(day, register.grace_days))
    return {pk: Membership(MemberState(state), until, bool(lapsed)) for pk, state, until, lapsed in rows}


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


def unpaid_on(day: datetime.date, grace_days: int = 0, ignoring: Collection[int] = ()) -> Q:
    """The players whose dues had run out, by more than the days of grace. `ignoring` leaves out some periods.

    Before a player's first period nothing is known, so nothing is unpaid, unless they owe for their registration.
    """
    begun = _begun(day).exclude(pk__in=ignoring)
    owing = Q(Exists(begun)) | Q(owes_from__isnull=False, owes_from__lte=day)
    return owing & ~Exists(begun.filter(ends__gte=day - grace_days * DAY))


def paid_until(day: datetime.date) -> Case:
    """The last day of the unbroken run of paid days that holds this day or, if it is unpaid, that came before it.

    So a year paid in advance counts only if no unpaid day comes first.
    """
    eve = Cast(models.F("starts") - DAY, models.DateField())
    later = Dues.objects.filter(player=OuterRef("player"), ends__gt=OuterRef("ends")).alias(eve=eve)
    continued = Exists(later.filter(Q(starts=None) | Q(eve__lte=OuterRef("ends"))))
    last_of_run = Dues.objects.filter(~continued, player=OuterRef("pk"), ends__gte=day).order_by("ends")
    ran_out = Subquery(_begun(day).order_by("-ends").values("ends")[:1])
    return Case(When(unpaid_on(day), then=ran_out), default=Subquery(last_of_run.values("ends")[:1]))


def paid_for(year: int, day: datetime.date) -> Q:
    """The players who have paid for every day of that year, from `day` on."""
    first, last = max(day, datetime.date(year, 1, 1)), datetime.date(year, 12, 31)
    first = min(first, last)
    covered = Exists(_begun(first).filter(ends__gte=first))
    return Q(covered) & Q(GreaterThanOrEqual(paid_until(first), last))


def _begun(day: datetime.date) -> QuerySet[Dues]:
    return Dues.objects.filter(Q(starts=None) | Q(starts__lte=day), player=OuterRef("pk"))
