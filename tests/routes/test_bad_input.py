"""What people really send gets an answer. The test client raises whatever would have been a server error."""

from urllib.parse import urljoin

import pytest

from tests.routes.forms import forms_in
from tests.routes.table import EVERY_PAGE

pytestmark = pytest.mark.django_db
bfi_only = pytest.mark.parametrize("world", ["bfi"], indirect=True)
HUGE = "9" * 20


def usable(world):
    """PDFs are left out, since they take no input and are slow to make."""
    return [row for row in world.rows if row.allowed and not row.address.endswith(".pdf")]


def spoilt(form):
    """Each kind of field is spoilt alone, since one refused field keeps the rest from the service."""
    for kind, value in (("text", None), ("number", HUGE), ("date", "2199-12-31")):
        if names := [name for name in form.values if form.kinds.get(name) == kind]:
            yield form.values | {name: value or "x" * form.longest[name] for name in names}


@pytest.mark.long
def test_every_form_can_be_sent_empty(world):
    for row in usable(world):
        if row.method != "GET":
            assert world.ask(row.main_user, "POST", row.address, {}).status_code < 500, row.address


@pytest.mark.long
@bfi_only
def test_a_form_can_be_sent_with_the_longest_text_a_huge_number_or_the_last_day(world):
    """Those of visitors and players or, with EVERY_PAGE=1, all."""
    sent = set()
    for row in usable(world):
        if row.method != "POST" and (EVERY_PAGE or row.main_user in ("visitor", "player")):
            page = world.ask(row.main_user, "GET", row.address).body.decode(errors="replace")
            for form in forms_in(page):
                if (address := urljoin(row.address, form.action), *form.values) not in sent:
                    sent.add((address, *form.values))
                    for values in spoilt(form):
                        assert world.ask(row.main_user, form.method, address, values).status_code < 500, address
    assert sent


@bfi_only
@pytest.mark.parametrize(
    ("method", "address", "form", "status", "message"),
    [
        ("GET", "/players/", {"q": "a\0b"}, 400, "invisible character"),
        ("POST", "/reports/half-yearly/", {"reason": "a\0b"}, 400, "invisible character"),
        ("GET", f"/events/1/revisions/{HUGE}/", None, 404, ""),
        ("GET", f"/api/v1/results/{HUGE}/", None, 404, "findings"),
        ("GET", "/uploads/logo/a%00b", None, 404, ""),
        ("GET", "/api/v1/players/a%00b/", None, 404, "findings"),
        ("GET", "/api/v1/log/", {"until": "0025-06-07"}, 400, "Check the year"),
        ("POST", "/news/write/", {"date": "0025-06-07"}, 200, "Check the year"),
        ("POST", "/news/write/", {"date": "2025-02-30"}, 200, "valid date"),
        ("POST", "/codes/", {"club": "9" * 5000}, 200, "<select"),
    ],
)
def test_bad_input_is_named(world, method, address, form, status, message):
    response = world.ask("secretariat", method, address, form)
    assert (response.status_code, response.writes) == (status, [])
    assert message in response.text
