"""A host that was not affiliated on the day played."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    event, day, clause = subject.revision.event, subject.revision.date, subject.policy.affiliation_clause
    periods = list(event.club.affiliations.all()) if event.club else []
    if periods and not any(period.starts <= day <= (period.ends or day) for period in periods):
        message = _("%(club)s was not affiliated on the day played.") % {"club": event.club}
        yield Finding("unaffiliated", message, clause, waivable=True)
    if event.region and not event.region.active:
        message = _("%(region)s is not an active member of the federation.") % {"region": event.region}
        yield Finding("inactive-region", message, clause, waivable=True)
