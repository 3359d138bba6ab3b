"""A standing with play still to come. It pays only where the scale pays by the match or night."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    if not subject.revision.result.interim:
        return
    if subject.revision.scale.in_instalments:
        message = _("This event is not over. It pays for the play so far, and for overall places when it ends.")
        yield Finding("interim-result", message, severity="warning")
    else:
        yield Finding(
            "interim-result", _("This is an interim standing, and only the final one pays. Send that instead.")
        )
