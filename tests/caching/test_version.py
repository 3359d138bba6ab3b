"""The register's version moves with every visible write, and with no other."""

import datetime
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.utils import timezone

from awards.verification import differences, rebuild
from registry import version_triggers
from registry.bulk import insert_rows
from registry.models.jobs import Job
from registry.models.notices import NewsItem
from registry.models.players import Player
from registry.models.users import User
from registry.version import register_version
from tests.made_up import grant, make_player


def run_sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def add_news():
    NewsItem.objects.create(title="Made up", text="News", date=datetime.date(2024, 1, 1))


WRITES = {
    "a service": lambda: grant(Player.objects.get(), local=1),
    "an update": lambda: Player.objects.update(name="Another Name"),
    "a deletion": lambda: NewsItem.objects.all().delete(),
    "raw SQL": lambda: run_sql("UPDATE registry_register SET name = 'Another'"),
    "a bulk copy": lambda: insert_rows(NewsItem, ["title", "text", "date"], [("A", "B", "2024-01-02")]),
    "an officer's name": lambda: User.objects.update(name="Another Name"),
    "the end of a migration": version_triggers.install,
}


@pytest.mark.parametrize("write", WRITES)
def test_a_visible_write_moves_it(secretariat, write):
    make_player()
    add_news()
    before = register_version()
    assert register_version() == before
    WRITES[write]()
    assert register_version() != before


def test_signing_in_and_a_jobs_progress_do_not(secretariat, client):
    before = register_version()
    client.force_login(secretariat)
    Job.objects.create(name="made-up", key="made-up")
    Job.objects.update(done=1)
    assert User.objects.get(pk=secretariat.pk).last_login
    assert register_version() == before


def test_a_version_that_was_rolled_back_never_returns(register):
    before = register_version()
    with transaction.atomic():
        add_news()
        undone = register_version()
        transaction.set_rollback(True)
    assert register_version() == before
    add_news()
    assert register_version() not in (before, undone)


def test_it_moves_at_the_federations_midnight(register, monkeypatch):
    def at(hour, minute):
        monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(2025, 3, 1, hour, minute, tzinfo=datetime.UTC))
        return register_version()

    assert at(0, 0) == at(18, 29) != at(18, 30)  # India is five and a half hours ahead


def test_it_moves_with_the_code(register, monkeypatch):
    before = register_version()
    monkeypatch.setattr("registry.version.release", lambda: "a later one")
    assert register_version() != before


def test_a_model_that_becomes_seen_or_unseen_follows_at_the_next_migration(register, monkeypatch):
    monkeypatch.setattr(version_triggers, "UNSEEN_MODELS", {"registry.NewsItem"})
    assert not version_triggers.are_in_place()
    version_triggers.install()
    assert version_triggers.are_in_place()
    before = register_version()
    add_news()
    assert register_version() == before
    Job.objects.create(name="made-up", key="made-up")
    assert register_version() != before


@contextmanager
def another_connection():
    with ThreadPoolExecutor(1) as pool:
        try:
            yield lambda act: pool.submit(act).result(timeout=20)
        finally:
            pool.submit(lambda: connection.close()).result()


@pytest.mark.django_db(transaction=True)
def test_others_see_it_move_only_at_the_commit(register):
    with another_connection() as elsewhere:
        before = elsewhere(register_version)
        with transaction.atomic():
            add_news()
            assert elsewhere(register_version) == before
        assert elsewhere(register_version) != before


def test_verify_notices_a_missing_trigger_and_rebuild_puts_it_back(register):
    name, table = version_triggers._present("default").popitem()
    connection.check_constraints()
    run_sql(f"DROP TRIGGER {name}" + f" ON {table}" * (connection.vendor != "sqlite"))
    assert ["cached pages" in text for text in differences()] == [True]
    rebuild()
    assert list(differences()) == []
