"""A result ranked with handicaps. Whether it earns points is for the rulebook to say."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    if revision.fact("handicap") == "yes":
        yield Finding("handicap", _("This event was ranked with a handicap."), severity="warning")
    elif revision.result.facts.get("handicap") == "yes":
        message = _("The file has handicaps, but the event is described as having none.")
        yield Finding("handicap-denied", message, waivable=True)
