"""Every route, as everyone, against who_may.txt. No GET may take the ledger's lock or write to the ledger."""

import logging
import re
import uuid
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.http import HttpResponse
from django.urls import resolve

from tests.routes.table import GROUPS, TABLE, routes
from tests.routes.world import CONTACT

pytestmark = pytest.mark.django_db
SIGN_IN = ("/accounts/login/", "/admin/login/")


def is_refusal(response):
    return response.status_code in (401, 403, 404) or response.get("Location", "").startswith(SIGN_IN)


def test_the_table_names_every_route_and_no_other():
    tokens = dict.fromkeys(("application_token", "charge_token", "paid_token"), uuid.uuid4())
    anything = defaultdict(int, tokens, logo="logo/0")
    addresses = (row.address.format_map(anything) for rows in TABLE.values() for row in rows)
    entered = {resolve(urlsplit(address).path).route for address in addresses}
    assert {route for route in entered ^ set(routes()) if not route.startswith("admin/")} == set()
    assert all(row.allowed <= GROUPS["everyone"] for rows in TABLE.values() for row in rows)


def private_signs(world):
    """No page may give another state's secretary a member's contact details, or a link to what is closed to them."""
    closed = [row.address for row in world.rows if row.method != "POST" and "outsider" not in row.allowed]
    return [*CONTACT.values(), *(f'href="{address}"' for address in closed)]


def differences(world, row, who):
    allowed = who in row.allowed
    # Those who may send a form are not made to here, since test_bad_input.py does that.
    methods = [row.method] if row.method != "BOTH" else ["GET"] if allowed else ["GET", "POST"]
    for method in methods:
        form = {"reason": "Made up", **dict(parse_qsl(urlsplit(row.address).query))} if method == "POST" else None
        response = world.ask(who, method, row.address, form)
        asked = f"{who}: {method} {row.address} gave {response.status_code}"
        if is_refusal(response) == allowed or (response.status_code == 405 and allowed):
            yield asked
        elif response.writes and not allowed:
            yield f"{asked} after {response.writes[0][:60]}"
        elif method == "GET" and response.ledger_use:
            yield f"{asked} after using the ledger: {response.ledger_use}"
        elif who == "outsider" and (seen := [sign for sign in private_signs(world) if sign.encode() in response.body]):
            yield f"{asked} with {seen}"


@pytest.fixture(autouse=True)
def _bare_refusals(monkeypatch):
    """Drawing and logging thousands of error pages would be a third of the time."""
    handling = "django.core.handlers.exception"
    monkeypatch.setattr(f"{handling}.get_exception_response", lambda *about: HttpResponse(status=about[2]))
    monkeypatch.setattr(logging.getLogger("django.request"), "disabled", True)


@pytest.mark.parametrize("group", ["visitor", pytest.param("members", marks=pytest.mark.long)])
def test_everyone_is_allowed_or_refused_as_the_table_says(world, group):
    people = [who for who in world.clients if (who == "visitor") == (group == "visitor")]
    found = [line for row in world.rows for who in people for line in differences(world, row, who)]
    assert people
    assert not found, "\n".join(found)


@pytest.mark.parametrize("world", ["bfi"], indirect=True)
def test_every_route_of_the_admin_is_closed_to_a_state_secretary(world):
    for route in routes():
        if route.startswith("admin/") and route != "admin/logout/":
            address = "/" + re.sub(r"\(.*\)|<.*?>", "registry" if "app_label" in route else "1", route)
            response = world.ask("state", "POST", re.sub(r"[\^$]", "", address))
            assert is_refusal(response) and not response.writes, address
