"""A federation's world with everyone signed in. No request leaves a mark on it."""

from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from django.core.cache import cache
from django.core.files.storage import FileSystemStorage
from django.db import connection, transaction
from django.test import Client

from awards.ledger import locking
from registry.accounts import tokens
from registry.federation import create_register
from registry.models.places import District, Region
from registry.models.register import Register
from tests.made_up import PASSWORD, make_club, make_member, make_officer, make_players, region
from tests.routes import records
from tests.routes.table import TABLE, Row

CONTACT = {"email": "member@example.org", "mobile": "90000 00000"}
LEDGER_TABLES = ('"awards_posting"', '"awards_line"', "awards_line ", '"awards_award"', "awards_award ")


@dataclass
class World:
    rows: list[Row]
    clients: dict[str, Client]

    def ask(self, who, method, address, form=None, **options):
        """The response, with the statements that changed the register as `writes`, and its `ledger_use`."""
        writes, locks, lock = [], [], locking.locked

        def note(execute, sql, *rest):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
                writes.append(sql)
            return execute(sql, *rest)

        client = self.clients[who]
        if method == "POST" and address.startswith("/api/"):
            options["content_type"] = "application/json"
        cookies = client.cookies.output(header="", attrs=[], sep=";")
        cache.clear()
        with transaction.atomic(), connection.execute_wrapper(note), pytest.MonkeyPatch.context() as patch:
            patch.setattr(locking, "locked", lambda subject: locks.append("the lock") or lock(subject))
            response = getattr(client, method.lower())(address, form, **options)
            response.body, response.writes = response.getvalue(), writes
            transaction.set_rollback(True)
        response.ledger_use = locks + [sql[:40] for sql in writes if any(name in sql[:40] for name in LEDGER_TABLES)]
        client.cookies.clear()
        client.cookies.load(cookies)
        return response


def _people(club, players):
    home = club.region
    users = {
        "stranger": make_member(players[1]),
        "player": make_member(players[0]),
        "director": make_officer("director", region=home, director_class="National"),
        "club": make_officer("club", club=club),
        "district": make_officer("district", district=club.district),
        "state": make_officer("region", region=home),
        "secretariat": make_officer("secretariat"),
    }
    if home.zone:
        users["zone"] = make_officer("zone", zone=home.zone)
        users["outsider"] = make_officer("region", region=Region.objects.exclude(zone=home.zone).first())
    return users


def _signed_in(user):
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'Made up')}"} if user.offices else {})
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    return client


def _build(federation):
    create_register(federation)
    club = make_club(district=District.objects.create(name="Made-up District", region=region()))
    players = make_players(20, club=club, **CONTACT)
    users = _people(club, players)
    clients = {"visitor": Client()} | {who: _signed_in(user) for who, user in users.items()}
    named = {
        "player": players[0],
        "number": players[0].number,
        "club": club,
        "region": club.region,
        "club_secretary": users["club"],
        "club_office": users["club"].offices[0],
        "director_office": users["director"].offices[0],
        "token": users["director"].tokens.get(),
    } | getattr(records, federation)(users, club, players)
    keys = {name: getattr(record, "pk", record) for name, record in named.items()}
    return World([row._replace(address=row.address.format_map(keys)) for row in TABLE[federation]], clients)


@contextmanager
def world_of(federation):
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(Register, "today", lambda _register: records.TODAY)
        patch.setattr(FileSystemStorage, "delete", lambda _storage, _name: None)  # no rollback brings a file back
        cache.clear()
        yield _build(federation)
        transaction.set_rollback(True)
