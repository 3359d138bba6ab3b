"""Filling a demonstration register from its first day to today."""

import datetime
import random

from django.db import transaction

from portal.demo import people
from portal.demo.seasons import Seasons
from registry.founding import found_register
from registry.models.register import Register
from rulesets.refusal import Refusal


@transaction.atomic
def build_demo(federation: str, players: int, years: int) -> Register:
    """Whole or not at all. A demonstration that is there already is left as it is."""
    if existing := Register.objects.first():
        if not existing.is_demo:
            raise Refusal("This is a real register. For a demonstration, set MASTERPOINTS_HOME to an empty folder.")
        return found_register(federation)
    register, chance = found_register(federation, is_demo=True), random.Random(52)
    first = max(register.today() - datetime.timedelta(days=365 * years), min(register.starts.values()))
    opening = first - datetime.timedelta(days=1)
    people.enrol(register, chance, players, opening)
    people.appoint(register, chance, opening)
    seasons = Seasons(register, chance)
    for fixture in seasons.fixtures(first):
        seasons.play(*fixture)
    seasons.leave_waiting()
    return register
