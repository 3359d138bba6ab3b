"""Every test here runs on 1 March 2026 unless it moves the day, and must leave a register that verifies."""

import datetime

import pytest

from awards.verification import differences
from registry.models.register import Register


@pytest.fixture(autouse=True)
def today(register, monkeypatch):
    def move(year, month, day):
        monkeypatch.setattr(Register, "today", lambda _register: datetime.date(year, month, day))

    move(2026, 3, 1)
    yield move
    assert list(differences()) == []
