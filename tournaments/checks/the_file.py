"""What the reader had to say about the file, and a date that is not the file's own."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    for note in revision.file_notes:
        yield Finding("file-note", note, severity="warning")
    if (day := revision.result.date) and day != revision.date and not revision.scale.in_instalments:
        yield Finding(
            "file-date", _("The file itself is dated %(date)s.") % {"date": date_format(day)}, severity="warning"
        )
