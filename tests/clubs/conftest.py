import datetime

import pytest

from office.imports.importing import import_file
from office.sheets.options import Options
from registry.fees import club_renewals
from registry.models.facts import Dues
from tests.made_up import make_club, make_officer, make_players, region
from tests.members.conftest import today  # noqa: F401


@pytest.fixture
def club(register):
    return make_club(name="Lakeside", region=region("WB") if register.federation.key == "bfi" else region())


@pytest.fixture
def secretary(club):
    return make_officer("club", club=club)


@pytest.fixture
def load(secretariat):
    return lambda kind, text, **options: import_file(secretariat, kind, "list.csv", text.encode(), Options(**options))


@pytest.fixture
def lapsed(club):
    players = make_players(3, club=club, region=club.region)
    Dues.objects.bulk_create(Dues(player=player, ends=datetime.date(2024, 12, 31)) for player in players)
    return players


@pytest.fixture
def treasurer(club):
    return make_officer("region", region=club.region)


@pytest.fixture
def sent(secretary, club, lapsed):
    club_renewals.collect(secretary, club, [(player, 2026) for player in lapsed[:2]])
    (charge,) = club_renewals.send_on(secretary, club)
    return charge
