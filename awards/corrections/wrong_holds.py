"""Finds posted awards whose hold no longer follows from the player's record.

Suspensions and deaths are judged from today's record. Membership is judged once, so an award is wrong only if nothing
that may legitimately have happened since then explains it: see `_membership_is_explained`.
"""

import datetime
from collections.abc import Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, F, Min, OuterRef, Prefetch, Q, QuerySet

from awards.corrections.held import expires_on
from awards.models.corrections import Merge
from awards.models.ledger import IMPORT_PREFIX
from awards.models.results import Award
from awards.posting.holds import STATUS, set_holds
from registry import audit
from registry.models.facts import Dues, Status
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import RECHECK_JOB, Hold, membership_holds_on
from registry.players.standing import paid_days
from tournaments.models.events import Revision


class WrongHold(NamedTuple):
    player: Player
    stored: Award
    due: Award  # an unsaved copy, with the right `hold` and `first_hold`


def find_wrong_holds(register: Register, only: QuerySet[Player] | None = None) -> Iterator[WrongHold]:
    """Yield the awards whose hold is wrong, oldest event first, without changing anything."""
    awards = _awards_to_judge() if only is None else _awards_to_judge().filter(player__in=only)
    for _revision, group in groupby(awards, lambda award: award.revision_id):
        seats = [WrongHold(award.player, award, copy(award)) for award in group if award.player]
        players = {seat.player for seat in seats}
        holds = {day: membership_holds_on(register, players, day) for day in {seat.stored.date for seat in seats}}
        for player, stored, due in seats:
            hold = holds[stored.date].get(player.pk, "")
            if hold != stored.first_hold and not _membership_is_explained(register, player, stored, hold):
                due.first_hold = hold
        set_holds(register, [seat.due for seat in seats])
        yield from (seat for seat in seats if seat.due.hold != seat.stored.hold and not _predates_estimate(seat))


def _awards_to_judge() -> QuerySet[Award]:
    """Return the awards that might be wrong: a player's awards in an event where one is held or has a cause to be."""
    player, day = OuterRef("player"), OuterRef("date")
    statuses = Status.objects.filter(player=player, starts__lte=day).exclude(kind=Status.Kind.RETIRED)
    periods = Dues.objects.filter(player=player)
    covering = periods.filter(Q(starts=None) | Q(starts__lte=day), ends__gte=day)
    held = Award.objects.filter(revision=OuterRef("revision"), player=player).exclude(hold="")
    doubtful = (
        Q(Exists(held))
        | Exists(statuses.filter(Q(ends=None) | Q(ends__gte=day)))
        | (Exists(periods) & ~Exists(covering))
        | Q(player__guest=True)
        | Q(player__declined=True)
        | Q(player__owes_from__lte=F("date"))
        | Q(player__joined__gt=F("date"))
    )
    awards = Award.objects.filter(doubtful, revision__state=Revision.State.POSTED, player__isnull=False)
    awards = awards.exclude(player__in=_awaiting_recheck()).defer("working").select_related("ruling", "player")
    revisions = Revision.objects.defer("stored_result").select_related("event")
    return awards.prefetch_related(Prefetch("revision", revisions)).order_by("revision__date", "revision_id", "pk")


def _awaiting_recheck() -> list[int]:
    jobs = Job.objects.filter(name=RECHECK_JOB, state__in=Job.UNFINISHED)
    records = Player.objects.filter(pk__in=[job.arguments["player"] for job in jobs])
    return [record.merged_into_id or record.pk for record in records]


def _membership_is_explained(register: Register, player: Player, award: Award, hold_today: str) -> bool:
    """Whether an expiry, a merge, a later import or a change of grace days explains why `first_hold` differs from
    today's record.
    """
    if (last_day := expires_on(award)) and last_day < register.today():
        return True
    entered = _first_entered(award)
    merges = Merge.objects.filter(Q(kept=player) | Q(duplicate=player) | Q(kept__merged_into=player))
    # A merge takes no points away, and undoing one releases none.
    if merges.filter(undone_at__gte=entered).exists() or (
        not award.first_hold and merges.filter(at__gte=entered).exists()
    ):
        return True
    if player.declined and award.first_hold:  # release 1 held a declined applicant's awards as lapsed
        return True
    if {award.first_hold, hold_today} != {"", Hold.LAPSED}:
        return False
    # The days of grace may have changed since. A later member list gives a later paid-up date, but no day of payment.
    later_lists = player.dues.filter(source__startswith=IMPORT_PREFIX, reason="", recorded_at__gte=entered)
    later = list(later_lists.order_by("recorded_at").values_list("pk", flat=True))
    return any(
        paid_days([player.pk], ignoring=later[known:])[player.pk].unpaid_on(award.date, grace) == bool(award.first_hold)
        for grace in _grace_days_since(register, entered)
        for known in range(len(later) + 1)
    )


def _grace_days_since(register: Register, moment: datetime.datetime) -> set[int]:
    changes = audit.trail_of(register).filter(at__gte=moment, changes__has_key="grace_days")
    return {register.grace_days, *(int(days) for entry in changes for days in entry.changes["grace_days"])}


def _predates_estimate(seat: WrongHold) -> bool:
    """Whether the hold comes only from an undated death or suspension that was imported after the award was entered."""
    if seat.due.hold not in STATUS or seat.stored.hold in STATUS:
        return False
    day = seat.stored.date
    causes = Status.objects.on(day).filter(player=seat.player)
    causes = causes.exclude(kind__in=[Status.Kind.CENSURED, Status.Kind.RETIRED])
    return not causes.exclude(start_estimated=True, recorded_at__gte=_first_entered(seat.stored)).exists()


def _first_entered(award: Award) -> datetime.datetime:
    """Return when the event's first revision was created, which is the earliest that the award was judged."""
    first: datetime.datetime = award.revision.event.revisions.aggregate(first=Min("created_at"))["first"]
    return first
