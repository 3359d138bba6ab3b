"""Backing up the tests' own database."""

from types import SimpleNamespace

from django.apps import apps


def use_todays_models(monkeypatch):
    """Its tables come straight from the models, so it has no migrations to work them out from."""
    loader = SimpleNamespace(applied_migrations=[], project_state=lambda _applied: SimpleNamespace(apps=apps))
    monkeypatch.setattr("portal.operations.backup.known_migrations", lambda: loader)
