"""What was true of players on a given day."""

import datetime
from collections.abc import Collection

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Subquery, When
from django.utils.translation import gettext_lazy as _

from registry import jobs
from registry.bulk import among
from registry.models.facts import Grade, Status, Transfer
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.standing import paid_days

RECHECK_JOB = "recheck-holds"


class Hold(models.TextChoices):
    """Why an award is kept off the register."""

    NO_ID = "no-id", _("No ID was given")
    UNKNOWN_ID = "unknown-id", _("The ID is not on the register")
    UNREGISTERED = "unregistered", _("Not registered on the day")
    LAPSED = "lapsed", _("Membership had lapsed")
    SUSPENDED = "suspended", _("Suspended on the day")
    DECEASED = "deceased", _("Recorded as having died before the event")


def holds_on(register: Register, players: Collection[Player], day: datetime.date) -> dict[int, Hold]:
    """The players who could not earn points on that day, by primary key, with the gravest cause."""
    return membership_holds_on(register, players, day) | status_holds_on([player.pk for player in players], day)


def membership_holds_on(register: Register, players: Collection[Player], day: datetime.date) -> dict[int, Hold]:
    rules = register.edition_for_ranks(day).book.policy.holds
    holds = {}
    if "lapsed" in rules:
        paid = paid_days([player.pk for player in players])
        holds = {pk: Hold.LAPSED for pk, days in paid.items() if days.unpaid_on(day, register.grace_days)}
    if "unregistered" in rules:
        holds |= {p.pk: Hold.UNREGISTERED for p in players if p.guest or p.declined or (p.joined or day) > day}
    return holds


def status_holds_on(ids: Collection[int], day: datetime.date) -> dict[int, Hold]:
    holds: dict[int, Hold] = {}
    statuses = Status.objects.on(day).filter(among(ids))
    for player_id, kind, starts in statuses.values_list("player", "kind", "starts"):
        if kind == Status.Kind.DECEASED and starts < day:  # an award won on the day of death is paid
            holds[player_id] = Hold.DECEASED
        elif kind in (Status.Kind.SUSPENDED, Status.Kind.EXPELLED) and holds.get(player_id) != Hold.DECEASED:
            holds[player_id] = Hold.SUSPENDED
    return holds


def recheck_holds(actor: User, player: Player, since: datetime.date, reason: str, *, membership: bool = True) -> None:
    """Queue a job that holds or releases the player's awards from that day on, after a fact was entered late.

    Pass `membership=False` when neither the dues nor the date of joining changed, so that they are not judged again.
    """
    about = {"player": player.pk, "since": since.isoformat(), "reason": reason, "membership": membership}
    jobs.enqueue(RECHECK_JOB, key="", actor=actor, previewed_state="", **about)


def grades_on(ids: Collection[int], day: datetime.date) -> dict[int, str]:
    return dict(Grade.objects.filter(among(ids), starts__lte=day).values_list("player", "grade"))


def deaths(ids: Collection[int] | None = None) -> dict[int, datetime.date]:
    rows = Status.objects.filter(kind=Status.Kind.DECEASED).order_by("-starts")
    return dict(rows.filter(among(ids)).values_list("player", "starts"))


def region_on(day: datetime.date) -> Case:
    """Annotates players with the primary key of their region on that day."""
    later = Transfer.objects.filter(player=OuterRef("pk"), date__gt=day).order_by("date", "id")
    moved = When(Exists(later), then=Subquery(later.values("origin")[:1]))
    return Case(moved, default=F("region"), output_field=models.BigIntegerField())
