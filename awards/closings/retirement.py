"""Ends a retirement automatically when the player plays an event that pays the point type that the rulebook names."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.closings.schedule import closings_of
from awards.ledger.writer import Touched
from awards.models.closings import Comeback
from awards.models.results import Award
from registry import audit
from registry.bulk import among
from registry.models.facts import Status
from registry.models.notices import Topic
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify, notify_secretariat
from registry.players.facts import Hold
from rulesets.closing import Retirement
from tournaments.models.events import Event, Revision

DAY = datetime.timedelta(days=1)


class RetirementPeriod(NamedTuple):
    status: Status
    stated_end: datetime.date | None
    played: datetime.date | None  # the date of the event that ended it early

    @property
    def last_day(self) -> datetime.date | None:
        return self.played - DAY if self.played else self.stated_end


def _periods(register: Register, players: Collection[int]) -> Iterator[RetirementPeriod]:
    retired = Status.objects.filter(among(players), kind=Status.Kind.RETIRED)
    if not retired.exists():
        return
    ending = {closing.terms.retirement_ends_with for closing in closings_of(register)}
    counts = Q(pk__in=[])
    for edition in register.editions:
        scales = [key for key, scale in edition.book.scales.items() if ending & set(scale.pays)]
        counts |= Q(revision__edition_key=edition.key, revision__scale_key__in=scales)
    seats = Award.objects.filter(counts, player=OuterRef("player"), revision__state=Revision.State.POSTED)
    seats = seats.filter(date__gt=OuterRef("starts")).exclude(hold=Hold.DECEASED)
    first = seats.order_by("date").values("date")[:1]
    for status in retired.select_related("comeback").annotate(played=Subquery(first)):
        stated_end = status.comeback.stated_end if hasattr(status, "comeback") else status.ends
        in_time = status.played and status.played <= (stated_end or datetime.date.max)
        yield RetirementPeriod(status, stated_end, status.played if in_time else None)


def retirements(register: Register, players: Collection[int]) -> dict[int, tuple[Retirement, ...]]:
    found: defaultdict[int, tuple[Retirement, ...]] = defaultdict(tuple)
    for period in _periods(register, players):
        found[period.status.player_id] += (Retirement(period.status.starts, period.last_day and period.last_day + DAY),)
    return dict(found)


def retired_in(event: Event) -> Touched:
    """Return the retired players in any revision of an event. Playing can end a retirement even if it paid nothing."""
    seated = Award.objects.filter(revision__event=event).values("player")
    retired = Status.objects.filter(kind=Status.Kind.RETIRED, player__in=seated).order_by("-starts")
    return dict(retired.values_list("player", "starts"))


def record_returns(register: Register, players: Collection[int], actor: User) -> list[datetime.date]:
    """End or resume these players' retirements to match their events, and return each retirement's first day."""
    began = []
    for period in _periods(register, players):
        status = period.status
        began.append(status.starts)
        if status.ends == period.last_day:
            continue
        if period.played:
            Comeback.objects.get_or_create(retirement=status, defaults={"stated_end": period.stated_end})
            _announce(status, period.played)
        else:
            Comeback.objects.filter(retirement=status).delete()
        action = _("Retirement ended by an event") if period.played else _("Retirement resumed after a correction")
        audit.record(actor, action, status, changes={_("Retired until"): (status.ends, period.last_day)})
        Status.objects.filter(pk=status.pk).update(ends=period.last_day)
    return began


def _announce(status: Status, played: datetime.date) -> None:
    subject = _("Return from retirement: ID %s") % status.player.number
    body = _("An event played on %s has ended the retirement. Any deductions that it put off are charged on that day.")
    body %= date_format(played)
    notify(Topic.RECORD, [Message(status.player, subject, body)])
    notify_secretariat(subject, body)
