"""An event cannot have been played after today."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    if subject.revision.date > subject.register.today():
        yield Finding("future-date", _("The date %(date)s is in the future.") % {"date": subject.revision.date})
