"""Names for made-up people."""

import random
from functools import cache
from pathlib import Path

from rulesets.datafiles import load


@cache
def _names(country: str) -> dict[str, list[str]]:
    countries = load(Path(__file__).with_suffix(".yaml"), dict[str, dict[str, str]])
    lists = next((lists for name, lists in countries.items() if name in country), [*countries.values()][-1])
    return {kind: names.split() for kind, names in lists.items()}


def made_up_name(chance: random.Random, country: str) -> tuple[str, str]:
    """A name, and the sex that goes with it."""
    names, sex = _names(country), chance.choice("FMM")
    initial = f" {chance.choice('ABCDGHJKLMNPRSTV')}." if chance.random() < 0.4 else ""
    return f"{chance.choice(names['female' if sex == 'F' else 'male'])}{initial} {chance.choice(names['family'])}", sex
