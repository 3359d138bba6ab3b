"""Uploads a table that the rulebook cites but does not print, and pays the events that were waiting for it."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.base import start_correction
from awards.corrections.rescoring import posted_results, rescore_event
from awards.ledger.locking import locked_register
from registry import audit
from registry.access import require_secretariat
from registry.models.register import TableVersion
from registry.models.users import User
from rulesets.edition import Edition
from rulesets.refusal import Refusal
from tournaments.models.events import Revision


class TableInForce(Refusal):
    def __init__(self, version: TableVersion, day: datetime.date) -> None:
        super().__init__(_("This very table is already in force on %s.") % date_format(day))
        self.version = version


def put_table_in_force(
    actor: User,
    edition: Edition,
    name: str,
    rows: Sequence[Mapping[str, str]],
    *,
    label: str,
    starts: datetime.date,
    reason: str,
    rescore: bool,
) -> int:
    """Record and apply a table in one transaction, and return the number of events scored again.

    Uploading the same table again pays any events that still wait for it.
    """
    with locked_register():
        try:
            version = record_table(actor, edition, name, rows, label=label, starts=starts, reason=reason)
        except TableInForce as repeat:
            if count := _score_again(actor, repeat.version, starts, reason, rescore):
                return count
            raise
        return apply_table(version, rescore=rescore)


def record_table(
    actor: User,
    edition: Edition,
    name: str,
    rows: Sequence[Mapping[str, str]],
    *,
    label: str,
    starts: datetime.date,
    reason: str,
) -> TableVersion:
    """Store a new version of a table, from the rows that `read_table` returned. Earlier versions are kept."""
    require_secretariat(actor)
    with locked_register():
        versions = TableVersion.objects.filter(edition=edition.key, name=name, starts__lte=starts)
        if (current := versions.last()) and (current.label, current.rows) == (label, list(rows)):
            raise TableInForce(current, starts)
        version = versions.create(
            edition=edition.key,
            name=name,
            label=label,
            rows=list(rows),
            starts=starts,
            reason=audit.require_reason(reason),
            actor=actor,
        )
        audit.record(actor, "Uploaded a table", version, version.reason)
    return version


def apply_table(version: TableVersion, *, rescore: bool = False) -> int:
    """Score the events that waited for this table or, with `rescore`, all since its start. Return how many changed."""
    return _score_again(version.actor, version, version.starts, version.reason, rescore)


def _score_again(actor: User, version: TableVersion, since: datetime.date, reason: str, rescore: bool) -> int:
    with start_correction(actor, reason) as correction:
        reached = posted_results(date__gte=since, edition_key=version.edition)
        correction.tell(_("Awards have been worked out from %s") % version.label)
        return sum(
            rescore_event(correction, revision)
            for revision in reached
            if rescore or version.name in revision.awaited_tables
        )


def awaited_tables() -> Counter[tuple[str, str]]:
    """How many posted results wait for each table, by edition and name."""
    posted = Revision.objects.filter(state=Revision.State.POSTED).exclude(awaited_tables=[])
    return Counter((key, name) for key, names in posted.values_list("edition_key", "awaited_tables") for name in names)
