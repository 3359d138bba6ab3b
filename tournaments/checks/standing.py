"""A member who was unregistered, lapsed, suspended or no longer living on the day. Their award is held."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from registry.dated import Hold
from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    wording = {
        Hold.UNREGISTERED: _("%(name)s was not registered on the day, so any award is held."),
        Hold.LAPSED: _("The membership of %(name)s had lapsed, so any award is held."),
        Hold.SUSPENDED: _("%(name)s was suspended on the day, so any award is held. An officer rules on the partner."),
        Hold.DECEASED: _("%(name)s is recorded as having died before this event. Check the ID: any award is held."),
    }
    clauses = {str(hold): clause for hold, clause in subject.policy.holds.items()}
    for at, player in subject.players():
        if hold := subject.members[at].hold:
            yield subject.remark(at, hold.value, wording[hold] % {"name": player.name}, clauses.get(hold.value, ""))
