import pytest

from office.imports.importing import import_file
from office.sheets.options import Options
from tests.made_up import make_club, make_officer, region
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
