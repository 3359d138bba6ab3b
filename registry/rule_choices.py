"""The readings and uploaded tables in force on a day."""

import datetime

from registry.models.register import ReadingChoice, TableVersion
from rulesets.book import Table
from rulesets.edition import Edition


def readings_on(edition: Edition, day: datetime.date) -> dict[str, str]:
    chosen = ReadingChoice.objects.filter(edition=edition.key, starts__lte=day)
    return edition.choose_readings(dict(chosen.values_list("name", "value")))


def tables_on(edition: Edition, day: datetime.date) -> dict[str, Table]:
    if not edition.book.tables:
        return {}
    versions = TableVersion.objects.filter(edition=edition.key, starts__lte=day)
    return {version.name: Table(version.label, tuple(version.rows)) for version in versions}
