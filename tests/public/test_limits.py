"""The public pages that are costly on a large register are rationed by address."""

import pytest

from tests.made_up import make_player


@pytest.mark.parametrize(
    "address",
    [
        "/log/?since=2025-01-01",
        "/log/?until=2025-01-01",
        "/log/?published=2025-01-01",
        "/api/v1/log/?since=2025-01-01",
        "/log/?format=csv",
        "/statements/{}/?format=csv",
    ],
)
def test_a_costly_page_is_limited_and_the_plain_one_is_not(client, register, settings, address):
    settings.ACCOUNT_RATE_LIMITS = dict.fromkeys(settings.ACCOUNT_RATE_LIMITS, "2/m/ip")
    address = address.format(make_player().pk)
    assert [client.get(address).status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(address, REMOTE_ADDR="192.0.2.1").status_code == 200
    assert client.get(address.partition("?")[0]).status_code == 200
