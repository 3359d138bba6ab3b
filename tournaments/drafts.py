"""Starting and changing a result before it is submitted."""

import datetime
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from registry.access import require
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.models.users import User
from registry.names import folded
from rulesets.facts import Facts
from rulesets.refusal import Refusal
from rulesets.result import Result, Seat, id_key
from tournaments.models.events import Event, Revision
from tournaments.permissions import may_edit, may_send_for

WITH_AUTHOR = (Revision.State.DRAFT, Revision.State.RETURNED)
OPEN = (*WITH_AUTHOR, Revision.State.WAITING, Revision.State.APPROVED)


@dataclass(frozen=True)
class Draft:
    """What a director says about an event."""

    name: str
    date: datetime.date
    scale: str
    result: Result
    facts: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, revision: Revision) -> "Draft":
        return cls(revision.name, revision.date, revision.scale_key, revision.result, revision.facts)


@transaction.atomic
def start_event(
    actor: User, draft: Draft, *, region: Region | None = None, club: Club | None = None, code: str = ""
) -> Revision:
    region = (club.region if club else None) or region
    require(may_send_for(actor, region, club), _("You may not send results for that host."))
    revision = _filled(Revision(number=1, author=actor), draft)
    revision.event = Event.objects.create(
        code=code or f"{draft.date:%Y%m%d}-{secrets.token_hex(4)}",
        region=region,
        club=club,
        director=actor,
        **revision.particulars(),
    )
    revision.save()
    return revision


@transaction.atomic
def start_revision(actor: User, event: Event, draft: Draft, reason: str = "") -> Revision:
    """The event's next revision. An event has at most one on its way."""
    event = Event.objects.select_for_update().get(pk=event.pk)
    number = (event.revisions.aggregate(last=Max("number"))["last"] or 0) + 1
    revision = _filled(Revision(event=event, number=number, author=actor, reason=reason.strip()), draft)
    require(may_edit(actor, Revision(event=event)), _("You may not amend this event."))
    if pending := event.revisions.filter(state__in=OPEN).first():
        message = _("Revision %(number)s of this event is still on its way. Finish or withdraw it first.")
        raise Refusal(message % {"number": pending.number})
    revision.save()
    return revision


@transaction.atomic
def change_draft(actor: User, revision: Revision, draft: Draft) -> Revision:
    revision = Revision.objects.select_for_update().get(pk=revision.pk)
    require(may_edit(actor, revision), _("You may not change this result."))
    if revision.state not in WITH_AUTHOR:
        raise Refusal(_("This result has been submitted, so it can no longer be changed here."))
    _filled(revision, draft).save()
    Event.objects.filter(pk=revision.event_id, posted=None).update(**revision.particulars())
    return revision


def _filled(revision: Revision, draft: Draft) -> Revision:
    edition = Register.current().edition_on(draft.date)
    edition.scale(draft.scale)
    revision.name, revision.date = draft.name.strip()[:200], draft.date
    revision.edition_key, revision.scale_key = edition.key, draft.scale
    revision.facts = Facts(edition.facts, draft.facts).given
    revision.set_result(draft.result)
    return revision


def says_the_same(revision: Revision, draft: Draft) -> bool:
    """Whether nothing that bears on an award differs. The order of rows and the spelling of names do not."""
    other = _filled(Revision(), draft)
    return not revision.void and _substance(revision) == _substance(other)


def _substance(revision: Revision) -> tuple[object, ...]:
    result = revision.result
    entries = sorted(
        repr((entry.field, entry.place, entry.boards, entry.wins, entry.draws, entry.stages, entry.matches, seats))
        for entry in result.entries
        for seats in [sorted(map(_seat_substance, entry.seats))]
    )
    facts = result.facts | revision.facts
    return revision.date, revision.scale_key, facts, result.boards, result.interim, entries


def _seat_substance(seat: Seat) -> str:
    who = id_key(seat.player_id) or folded(seat.name)
    return repr((who, seat.boards, sorted(seat.stage_boards.items()), seat.absent_for_walk_over))
