"""Schemathesis: no generated request crashes the API, and every reply is as the schema says."""

import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from registry.accounts import tokens
from tests.made_up import make_club, make_players, post

CHECKS = (
    not_a_server_error,
    checks.status_code_conformance,
    checks.response_schema_conformance,
)


@pytest.fixture
def api(secretariat):
    post(make_players(20, club=make_club()))
    # As Django's own test client does, so that requests share the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    described = schemathesis.openapi.from_wsgi("/api/schema/?format=json", get_wsgi_application())
    described.config.update(headers={"Authorization": f"Bearer {tokens.issue(secretariat, 'Made-up')}"})
    yield described
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.long
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_generated_requests(api, mode):
    operations = [found.ok() for found in api.get_all_operations()]
    if mode.is_negative:  # any text is an ID, so there is no wrong request to make
        operations = [each for each in operations if each.path != "/api/v1/players/{number}/"]

    @given(data=strategies.data())
    @settings(max_examples=6, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    def check(operation, data):
        data.draw(operation.as_strategy(generation_mode=mode)).call_and_validate(checks=CHECKS)

    assert len(operations) > 15
    for operation in operations:
        check(operation)


def test_the_schema_is_valid_and_has_no_guesswork(register, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/players/" in (tmp_path / "schema.yaml").read_text()
