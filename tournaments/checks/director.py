"""A director of too low a class. The sender counts as a director, and so does the one named for the tournament."""

from collections.abc import Iterator

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.sanctions import matching
from tournaments.sanctions.directors import class_findings


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    if revision.scale.director_class and not matching.is_exempt(revision):
        tournament = matching.tournament_of(revision)
        yield from class_findings(revision, [revision.event.director, tournament.director if tournament else None])
