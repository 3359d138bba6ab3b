"""Chooses the age bands that can be published without revealing anybody's age.

Places nest: the federation, its regions, their clubs. The parts of one place are given the same bands, and what is
left of it once they are subtracted must be as safe as they are. So whatever can be worked out is a sum of safe groups.
"""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec import Struct

FEWEST = 5
LIMITS = (26, 45, 60, 75)  # the first age of each band after the youngest
Limits = tuple[int, ...]


class AgeBand(Struct, frozen=True, array_like=True):
    youngest: int | None
    oldest: int | None
    count: int


class AgeGroup(NamedTuple):
    place: str
    ages: dict[int, int]  # by player, where the date of birth is known
    parts: Sequence["AgeGroup"] = ()  # they share no player, and each is within this group


class AgePublisher:
    """Give it the years in order, oldest first. It remembers whom it has counted, since years can be subtracted too."""

    def __init__(self) -> None:
        self.published: defaultdict[int, list[Sequence[int]]] = defaultdict(list)

    def bands(self, everybody: AgeGroup) -> dict[str, list[AgeBand]]:
        """Return one year's bands by place. A place that is left out must not be shown."""
        return dict(self._publish([everybody], None, LIMITS))

    def _publish(
        self, groups: Sequence[AgeGroup], whole: AgeGroup | None, allowed: Limits
    ) -> Iterator[tuple[str, list[AgeBand]]]:
        tallies = {group.place: _tally(group.ages.values()) for group in groups}
        fresh = sorted(
            (each for each in groups if not self._nearly_repeats(each.ages)), key=lambda each: -len(each.ages)
        )
        options = [limits for size in range(len(allowed), 0, -1) for limits in combinations(allowed, size)]
        total = _tally(whole.ages.values()) if whole else None
        choices = ((limits, _safe_groups(fresh, tallies, total, limits)) for limits in options)
        limits, shown = max(choices, key=lambda choice: len(choice[1]) * (len(choice[0]) + 1))
        while whole and shown and self._nearly_repeats(_rest(whole, shown)):
            shown = _safe_groups(shown[:-1], tallies, total, limits)
        if whole and shown:
            self._remember(_rest(whole, shown))
        for group in shown:
            self._remember(group.ages)
        for group in shown:
            edges = pairwise([None, *limits, None])
            counts = zip(edges, _in_bands(tallies[group.place], limits), strict=True)
            yield group.place, [AgeBand(low, high and high - 1, count) for (low, high), count in counts]
            yield from self._publish(group.parts, group, limits)

    def _remember(self, players: Iterable[int]) -> None:
        """Two groups that differ by fewer than FEWEST share one of their FEWEST lowest keys, so those find them."""
        keys = array("q", sorted(players))
        for key in keys[:FEWEST]:
            self.published[key].append(keys)

    def _nearly_repeats(self, players: Iterable[int]) -> bool:
        """Whether a published group is the same but for a few people, whose ages the difference would show."""
        own = set(players)
        earlier = {id(keys): keys for key in sorted(own)[:FEWEST] for keys in self.published.get(key, ())}
        alike = (keys for keys in earlier.values() if abs(len(keys) - len(own)) < FEWEST)
        return any(0 < len(own.symmetric_difference(keys)) < FEWEST for keys in alike)


def _safe_groups(
    largest_first: Sequence[AgeGroup], tallies: Mapping[str, Counter[int]], total: Counter[int] | None, limits: Limits
) -> list[AgeGroup]:
    """Return the groups that are safe in these bands, less the smallest, until the rest of the total is safe too."""
    shown = [group for group in largest_first if _is_safe(tallies[group.place], limits)]
    rest = Counter(total)
    for group in shown if total else ():
        rest -= tallies[group.place]
    while shown and rest and not _is_safe(rest, limits):
        rest += tallies[shown.pop().place]
    return shown


def _is_safe(tally: Counter[int], limits: Limits) -> bool:
    """No band may be small, and no band may hold everybody."""
    filled = [count for count in _in_bands(tally, limits) if count]
    return len(filled) > 1 and min(filled) >= FEWEST


def _tally(ages: Iterable[int]) -> Counter[int]:
    """Count ages by the first age of their band."""
    firsts = (0, *LIMITS)
    return Counter(firsts[bisect_right(LIMITS, age)] for age in ages)


def _in_bands(tally: Counter[int], limits: Limits) -> list[int]:
    counts = [0] * (len(limits) + 1)
    for first_age, count in tally.items():
        counts[bisect_right(limits, first_age)] += count
    return counts


def _rest(whole: AgeGroup, shown: Iterable[AgeGroup]) -> set[int]:
    return set(whole.ages).difference(*(group.ages for group in shown))
