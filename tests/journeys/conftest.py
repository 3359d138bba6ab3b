"""Visitors to a live portal."""

import pytest

from tests.journeys.visitor import Visitor


@pytest.fixture
def visit(browser, live_server, settings):
    """`visit()` is a new person at a desk, and `visit(phone=True)` one with a phone 360 pixels wide."""
    settings.SITE_URL = live_server.url
    yield lambda phone=False: Visitor(browser, live_server.url, phone=phone)
    for context in browser.contexts:
        context.close()
