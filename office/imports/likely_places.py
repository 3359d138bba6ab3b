"""Which region or club a name that is not on the list may stand for. It is only offered, since it may be new."""

from collections.abc import Iterable

from rapidfuzz.distance import DamerauLevenshtein

from registry.models.places import Club, Region
from registry.names import folded
from rulesets.federation import Federation

SHORTEST, LONG_NAME = 5, 9  # letters; one slip is allowed in a name, and two in a long one
ANY_CLUB = {"the", "bridge", "club", "bc"}


def likely_region(name: str, regions: Iterable[Region], federation: Federation) -> Region | None:
    former = {seed.code: seed.formerly for seed in federation.regions}
    found = [
        (slips, region.name, region)
        for region in regions
        for known in (region.name, *former.get(region.code, ()))
        if (slips := _slips(name, known)) is not None
    ]
    return min(found, key=lambda each: each[:2])[-1] if found else None


def likely_club(name: str, clubs: Iterable[Club]) -> Club | None:
    """Words that any club may have are left out, since sheets often drop them and they would make room for slips."""
    found = [(slips, club) for club in clubs if (slips := _slips(_own_words(name), _own_words(club.name))) is not None]
    return min(found, key=lambda each: each[0])[-1] if found else None


def _own_words(name: str) -> str:
    return " ".join(word for word in folded(name.replace("&", " and ")).split() if word not in ANY_CLUB) or name


def _slips(typed: str, known: str) -> int | None:
    """Count the typing slips between two names, or return None if they look like different names."""
    ours, theirs = (folded(name.replace("&", " and ")).split() for name in (typed, known))
    # Sister regions differ by a number, a letter or a whole word: Zone 1, Zone B, Gauteng South.
    if _labels(ours) != _labels(theirs) or (len(ours) == len(theirs) and _initials(ours) != _initials(theirs)):
        return None
    letters, slips = len("".join(theirs)), DamerauLevenshtein.distance("".join(ours), "".join(theirs))
    return slips if slips <= (letters >= SHORTEST) + (letters >= LONG_NAME) else None


def _labels(words: list[str]) -> list[str]:
    return [word for word in words if len(word) <= 3 or not word.isalpha()]


def _initials(words: list[str]) -> list[str]:
    return [word[0] for word in words]
