"""A player too old for a junior event. The message never gives the date of birth."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    limit, day = subject.policy.junior_under, subject.revision.date
    if limit is None or subject.revision.fact("category") != "junior":
        return
    for at, player in subject.players():
        said = {"name": player.name, "age": limit.value}
        if player.born is None:
            message = _("%(name)s has no date of birth on record, and a junior must be under %(age)s.")
            yield subject.remark(at, "age-unknown", message % said, limit.clause)
        elif (player.born.year + limit.value, player.born.month, player.born.day) <= (day.year, day.month, day.day):
            message = _("%(name)s was not under %(age)s on the day, as a junior must be.")
            yield subject.objection(at, "over-age", message % said, limit.clause)
