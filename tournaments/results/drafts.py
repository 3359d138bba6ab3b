"""Starting and changing a result before it is submitted."""

import datetime
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from registry.access import require
from registry.bulk import insert_rows
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.models.users import User
from rulesets.days import from_first_day
from rulesets.facts import Facts
from rulesets.refusal import Refusal
from rulesets.result import Entry, Result
from tournaments.editing import has_stages
from tournaments.matching.lineups import boards_by_match, digest, fingerprint, seat_key, seat_keys
from tournaments.matching.members import with_online_ids
from tournaments.matching.memory import with_remembered_ids
from tournaments.models.events import Event, Participant, Revision
from tournaments.permissions import may_edit, may_send_for
from tournaments.sanctions.matching import link_to_tournament
from tournaments.stages import plans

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
    highest_rank: str = ""

    @classmethod
    def of(cls, revision: Revision) -> "Draft":
        return cls(
            revision.name, revision.date, revision.scale_key, revision.result, revision.facts, revision.highest_rank
        )


@dataclass(frozen=True)
class HostAndOrigin:
    """Where an event was held, and how its result reached whoever enters it."""

    region: Region | None = None
    club: Club | None = None
    origin: str = ""


@transaction.atomic
def start_event(
    actor: User, draft: Draft, *, region: Region | None = None, club: Club | None = None, code: str = ""
) -> Revision:
    region = (club.region if club else None) or region
    require(may_send_for(actor, region, club), _("You may not send results for that host."))
    draft = replace(draft, result=with_remembered_ids(draft.result, club))
    revision = _filled(Revision(number=1, author=actor), draft)
    revision.event = Event.objects.create(
        code=code or f"{draft.date:%Y%m%d}-{secrets.token_hex(4)}",
        region=region,
        club=club,
        director=actor,
        **revision.particulars(),
    )
    link_to_tournament(revision)
    return _saved(revision)


@transaction.atomic
def start_revision(actor: User, event: Event, draft: Draft, reason: str = "") -> Revision:
    """Start a draft of the event's next revision. An event can have only one unfinished revision at a time."""
    event = Event.objects.select_for_update().get(pk=event.pk)
    number = (event.revisions.aggregate(last=Max("number"))["last"] or 0) + 1
    revision = _filled(Revision(event=event, number=number, author=actor, reason=reason.strip()), draft)
    require(may_edit(actor, Revision(event=event)), _("You may not amend this event."))
    if pending := event.revisions.filter(state__in=OPEN).first():
        message = _("Revision %(number)s of this event is still on its way. Finish or withdraw it first.")
        raise Refusal(message % {"number": pending.number})
    if (posted := event.posted) and (posted.date, posted.scale_key) == (revision.date, revision.scale_key):
        revision.waivers = posted.waivers
    return _saved(revision)


@transaction.atomic
def change_draft(actor: User, revision: Revision, draft: Draft) -> Revision:
    revision = lock_for_editing(actor, revision)
    if (revision.date, revision.scale_key) != (from_first_day(draft.result, draft.date)[1], draft.scale):
        revision.waivers = {}
    revision.participants.all().delete()
    _saved(_filled(revision, draft))
    if Event.objects.filter(pk=revision.event_id, posted=None).update(**revision.particulars()):
        link_to_tournament(revision)
    return revision


@transaction.atomic
def change_result(actor: User, revision: Revision, result: Result, seen: str) -> Revision:
    """Replace a draft's result, unless it has changed since the user saw digest `seen`, as after a double click."""
    revision = lock_for_editing(actor, revision)
    if digest(revision.result) != seen:
        raise Refusal(_("The result has changed since that page was shown. Check it as it is now."))
    # Once there are stages, they give the boards.
    newly_staged = has_stages(result) and not has_stages(revision.result)
    facts = {name: value for name, value in revision.facts.items() if not (newly_staged and name == "boards")}
    return change_draft(actor, revision, replace(Draft.of(revision), result=result, facts=facts))


@transaction.atomic
def change_setting(actor: User, revision: Revision, setting: HostAndOrigin) -> None:
    """Change a draft's host and origin. The host of a posted event is left unchanged."""
    revision = lock_for_editing(actor, revision)
    event = revision.event
    if not event.posted_id and (event.region, event.club) != (setting.region, setting.club):
        require(may_send_for(actor, setting.region, setting.club), _("You may not send results for that host."))
        event.region, event.club, revision.waivers = setting.region, setting.club, {}
        event.save(update_fields=["region", "club"])
        result = with_remembered_ids(revision.result, setting.club)
        change_draft(actor, revision, replace(Draft.of(revision), result=result))
    revision.origin = setting.origin
    revision.save(update_fields=["origin", "waivers"])


@transaction.atomic
def amend(actor: User, event: Event) -> Revision:
    """Return the event's unfinished revision, or else start a new draft from the latest result."""
    event = Event.objects.select_for_update().get(pk=event.pk)
    require(may_edit(actor, Revision(event=event)), _("You may not amend this event."))
    if pending := event.revisions.filter(state__in=OPEN).first():
        return pending
    latest = event.posted or event.revisions.latest("number")
    return start_revision(actor, event, Draft.of(latest), _("Further play.") if latest.result.interim else "")


def lock_for_editing(actor: User, revision: Revision) -> Revision:
    """Lock and return the revision, refusing unless the actor may edit it and it is a draft or returned."""
    revision = Revision.objects.select_for_update().get(pk=revision.pk)
    require(may_edit(actor, revision), _("You may not change this result."))
    if revision.state not in WITH_AUTHOR:
        raise Refusal(_("This result has been submitted, so it can no longer be changed here."))
    return revision


def _filled(revision: Revision, draft: Draft) -> Revision:
    """Copy a draft onto a revision.

    It is dated on its first day, whose rulebook, readings and tables score all of it.
    """
    draft = _as_its_stages_say(draft)
    result, first_day = from_first_day(draft.result, draft.date)
    edition = Register.current().edition_on(first_day)
    edition.scale(draft.scale)
    revision.name, revision.date = draft.name.strip()[:200], first_day
    revision.edition, revision.scale_key = edition, draft.scale
    revision.facts, revision.highest_rank = Facts(edition.facts, draft.facts).given, draft.highest_rank
    revision.set_result(with_online_ids(result))
    revision.fingerprint = fingerprint(revision.result)
    return revision


def _as_its_stages_say(draft: Draft) -> Draft:
    """Update a draft's facts and interim flag to match its stages, where those were sent separately."""
    result = draft.result
    if not (result.plan.slots and has_stages(result)):
        return draft
    edition = Register.current().edition_on(from_first_day(result, draft.date)[1])
    result = msgspec.structs.replace(result, interim=result.interim and edition.scale(draft.scale).in_instalments)
    return replace(draft, result=result, facts=plans.facts_of_whole(result, draft.facts))


def _saved(revision: Revision) -> Revision:
    revision.save()
    rows = [(revision.pk, key, revision.date.isoformat()) for key in seat_keys(revision.result)]
    insert_rows(Participant, ("revision_id", "key", "date"), rows)
    return revision


def gives_same_awards(revision: Revision, draft: Draft) -> bool:
    """Whether the draft would give the same awards as the revision. Row order and the spelling of names are ignored."""
    other = _filled(Revision(), draft)
    return not revision.void and _substance(revision) == _substance(other)


def _substance(revision: Revision) -> tuple[object, ...]:
    result, scale = revision.result, revision.scale
    facts = {name: revision.fact(name) for name in (*scale.uses, *scale.needs.get(result.form, ()))}
    rescored = facts.get("handicap") == "yes"
    by_section = has_stages(result) or not revision.edition.is_main_event(facts)
    entries = sorted(_entry_substance(entry, rescored=rescored, by_section=by_section) for entry in result.entries)
    return revision.date, revision.scale_key, facts, result.boards, result.interim, entries


def _entry_substance(entry: Entry, *, rescored: bool, by_section: bool) -> str:
    """Return what matters of an entry for its awards.

    Scores count only if a rulebook may re-rank without handicaps, and sections only if each may be paid by itself.
    """
    seats = sorted(
        repr((seat_key(s), s.boards, sorted(s.stage_boards.items()), s.absent_for_walk_over, boards_by_match(entry, n)))
        for n, s in enumerate(entry.seats)
    )
    matches = [msgspec.structs.replace(match, seat_boards=None) for match in entry.matches]
    figures = (
        entry.field,
        entry.place,
        entry.boards,
        entry.wins,
        entry.draws,
        entry.wins_or_draws,
        rescored and (entry.score, entry.handicap),
        by_section and entry.section,
    )
    return repr((figures, entry.stages, matches, seats))
