import datetime

import pytest
from django.test import Client

from office.imports.importing import import_file
from office.sheets.options import Options
from registry.models.register import Register
from tests.made_up import make_club, make_officer, region


@pytest.fixture(autouse=True)
def today(monkeypatch, settings, tmp_path):
    """The register's day is 10 March 2026, until a test calls this to move it."""
    settings.MEDIA_ROOT = tmp_path

    def move_to(day):
        monkeypatch.setattr(Register, "today", lambda _register: datetime.date.fromisoformat(day))

    move_to("2026-03-10")
    return move_to


@pytest.fixture
def club(register):
    return make_club(name="Lakeside", region=region("WB") if register.federation.key == "bfi" else region())


@pytest.fixture
def secretary(club):
    return make_officer("club", club=club)


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def load(secretariat):
    return lambda kind, text, **options: import_file(secretariat, kind, "list.csv", text.encode(), Options(**options))
