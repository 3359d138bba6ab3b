"""A player whose grade is barred from the event."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    scale = subject.revision.scale
    for at, player in subject.players():
        if (grade := subject.members[at].grade) in scale.barred_grades:
            message = _("%(name)s is graded %(grade)s, and so may not play in this event.")
            yield subject.objection(at, "wrong-grade", message % {"name": player.name, "grade": grade}, scale.clause)
