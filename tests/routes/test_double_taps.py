"""Every form acts once when it is sent twice."""

from urllib.parse import urljoin

import pytest

from tests.routes.forms import forms_in

pytestmark = pytest.mark.django_db


@pytest.mark.long
@pytest.mark.parametrize("world", ["bfi"], indirect=True)
def test_every_form_sent_twice_acts_once_and_answers_the_same(world):
    seen, acted = set(), 0
    for row in world.rows:
        if row.method == "POST" or not row.allowed or row.address.endswith(".pdf") or row.address.startswith("/api/"):
            continue
        page = world.ask(row.main_user, "GET", row.address).body.decode(errors="replace")
        for form in forms_in(page, tokens=True):
            address = urljoin(row.address, form.action)
            if form.method != "POST" or (address, *form.values) in seen:
                continue
            seen.add((address, *form.values))
            assert "csrfmiddlewaretoken" in form.values, address
            first, second = (world.ask(row.main_user, "POST", address, form.values) for _tap in range(2))
            assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location")), address
            assert first.streaming or not second.writes, address
            acted += bool(first.writes)
    assert acted > 25
