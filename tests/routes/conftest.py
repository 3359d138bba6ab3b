import pytest

from tests.routes.table import TABLE
from tests.routes.world import world_of


@pytest.fixture(scope="module", params=TABLE)
def world(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), world_of(request.param) as built:
        yield built
