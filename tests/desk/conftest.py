import pytest

from registry.jobs import run_due
from tests.desk.acting import Visitor
from tests.made_up import make_club, make_officer, make_players


@pytest.fixture
def club(register):
    return make_club()


@pytest.fixture
def players(register):
    return make_players(24)


@pytest.fixture
def director(club):
    return Visitor(make_officer("director", club=club))


@pytest.fixture
def state(club):
    return Visitor(make_officer("region", region=club.region))


@pytest.fixture
def office(secretariat):
    return Visitor(secretariat)


@pytest.fixture
def see_through(director, office):
    """Takes a draft along its whole route."""

    def take(revision, **said):
        director.press(revision, "submit", **said)
        if revision.waiting_for != "secretariat":
            office.press(revision, "forward")
        page = office.press(revision, "approve")
        run_due()
        revision.refresh_from_db()
        assert revision.state == "posted", [str(message) for message in page.context["messages"]]

    return take
