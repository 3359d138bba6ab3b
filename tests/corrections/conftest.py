import pytest

from tests.amendments.conftest import today  # noqa: F401


@pytest.fixture(autouse=True)
def _every_test_has_a_fixed_day_and_must_verify(today):  # noqa: F811
    pass
