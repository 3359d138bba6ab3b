"""The same event sent before, under any name."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.repeats import repeats_of


def check(subject: Subject) -> Iterator[Finding]:
    event = subject.revision.event
    for earlier, identical, in_part in repeats_of(subject.revision):
        # Another host's result is not for this one's eyes until it is posted.
        known = earlier.event.posted_id or earlier.event.host == event.host
        said = {"event": f"“{earlier.name}”" if known else _("A result"), "date": date_format(earlier.date)}
        if in_part:
            message = _("%(event)s of the same day has many of these players. Is one a stage of the other?")
            yield Finding("shared-field", message % said, severity="warning")
        elif identical:
            message = _("%(event)s of %(date)s has already been sent, with these players in these places.")
            yield Finding("sent-before", message % said, waivable=True)
        else:
            message = _("%(event)s of the same day has already been sent with these players. Is this it, rescored?")
            yield Finding("sent-before", message % said, waivable=True)
