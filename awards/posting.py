"""Scoring an approved revision, and keeping the ledger equal to its event's awards."""

import msgspec

from awards import ledger
from awards.ledger import Cause, Due, Touched
from awards.models.ledger import Line
from awards.models.results import Award
from awards.settlement import Settled, carry_through, earliest
from registry.batches import insert_rows
from registry.locking import locked_register
from registry.models.records import Honour
from registry.models.register import Register
from registry.models.users import User
from tournaments.members import identify
from tournaments.models.events import Event, Revision
from tournaments.review import score

AWARD_COLUMNS = (
    *("revision_id", "entry", "seat", "place", "point_type"),
    *("hundredths", "working", "provisional", "player_id", "hold"),
)


def post_revision(revision_id: int) -> Settled | None:
    """Make an approved revision the one that counts. None if it is not, or no longer, waiting for that."""
    with locked_register() as register:
        approved = Revision.objects.filter(pk=revision_id, state=Revision.State.APPROVED)
        revision = approved.select_related("event", "approved_by").first()
        if revision is None or revision.approved_by is None:
            return None
        if not revision.void:
            _store_awards(register, revision)
        revision.event.revisions.filter(state=Revision.State.POSTED).update(state=Revision.State.SUPERSEDED)
        approved.update(state=Revision.State.POSTED, awaited_tables=revision.awaited_tables)
        Event.objects.filter(pk=revision.event_id).update(posted=revision, **revision.particulars())
        return settle_event(revision, f"revision:{revision.pk}", revision.approved_by, revision.reason)


def settle_event(posted: Revision, key: str, actor: User, reason: str) -> Settled:
    """Post the difference between the stored awards of an event's posted revision and the ledger."""
    with locked_register():
        awards = list(posted.awards.filter(hold="").exclude(player=None).exclude(hundredths=0))
        cause = Cause(posted.event.source, key, actor, reason, posted.edition_key, posted.readings, posted)
        touched = ledger.post_difference(cause, due_from(posted, awards))
        return carry_through(earliest(touched, _record_winners(posted, awards)), actor, reason)


def due_from(revision: Revision, paid: list[Award]) -> list[Due]:
    return [
        Due(award.player_id, award.point_type, revision.date, Line.Kind.AWARD.value, "", award.hundredths, award.steps)
        for award in paid
        if award.player_id
    ]


def _store_awards(register: Register, revision: Revision) -> None:
    scoring = score(revision, revision.counted_facts, revision.readings)
    members = identify(register, revision.result, revision.date)
    rows = []
    for award in scoring.awards:
        member, place = members[award.entry, award.seat], revision.result.entries[award.entry].place
        hold = member.hold.value if member.hold and award.hundredths else ""
        figures = (award.hundredths, msgspec.json.encode(award.working).decode(), award.provisional)
        whose = (member.player.pk if member.player else None, hold)
        rows.append((revision.pk, award.entry, award.seat, place, award.point_type, *figures, *whose))
    insert_rows(Award, AWARD_COLUMNS, rows)
    revision.awaited_tables = list(scoring.awaited_tables)


def _record_winners(posted: Revision, paid: list[Award]) -> Touched:
    """Some wins count towards a rank or a grade. They follow the event through its corrections."""
    kind, source = posted.scale.winners_honour, posted.event.source
    recorded = Honour.objects.filter(source=source)
    there = set(recorded.values_list("player", "kind", "date"))
    due = {(a.player_id, kind, posted.date) for a in paid if kind and a.player_id and a.place == 1}
    if due != there:
        recorded.delete()
        Honour.objects.bulk_create(Honour(player_id=pk, kind=kind, date=day, source=source) for pk, kind, day in due)
    return earliest(*({player: day} for player, _kind, day in due ^ there))
