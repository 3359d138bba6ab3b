"""One event more than its host may hold."""

from collections.abc import Iterator

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.sanctions import matching, quotas
from tournaments.sanctions.fixtures import Sent


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    if quotas.quotas_for(subject.policy, revision.scale_key) and not matching.is_exempt(revision):
        tournament = matching.tournament_of(revision)
        yield from quotas.objections_to_result(
            Sent(revision, revision.result.form, tournament.pk if tournament else None)
        )
