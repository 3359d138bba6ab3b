"""A player whose grade is barred from the event, by its scale or by the fact `highest_grade`."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject

HIGHEST = "highest_grade"  # a choice, whose labels are the grades


def check(subject: Subject) -> Iterator[Finding]:
    revision, grades = subject.revision, subject.policy.grades
    scale, barred = revision.scale, set(revision.scale.barred_grades)
    if HIGHEST in scale.uses and (highest := revision.fact(HIGHEST)):
        barred.update(grades[grades.index(revision.edition.facts[HIGHEST].choices[highest]) + 1 :])
    for at, player in subject.players():
        if (grade := subject.members[at].grade) in barred:
            message = _("%(name)s is graded %(grade)s, and so may not play in this event.")
            yield subject.objection(at, "wrong-grade", message % {"name": player.name, "grade": grade}, scale.clause)
