"""The register's version makes no writer wait."""

import pytest
from django.db import connection, transaction

from registry import version_triggers
from registry.version import register_version
from tests.caching.test_version import add_news, another_connection
from tests.needs import skip_without


@pytest.mark.django_db(transaction=True)
def test_writers_do_not_wait_for_each_other_and_each_commit_moves_it(register):
    skip_without(connection.vendor == "postgresql", "DATABASE_URL to name a PostgreSQL database")
    with another_connection() as elsewhere:
        seen = [elsewhere(register_version)]
        with transaction.atomic():
            add_news()
            for _ in range(3):
                elsewhere(add_news)
                seen.append(elsewhere(register_version))
        seen.append(elsewhere(register_version))
    assert len(set(seen)) == 5
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {version_triggers.TABLE}")
        assert cursor.fetchone() == (2,)  # one for each writer at once, however many writes
