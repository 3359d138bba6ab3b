"""No published band, and no difference of published tables, describes fewer than five people."""

import random
from itertools import combinations

import pytest

from office.statistics.ages import FEWEST, AgeGroup, AgePublisher


def people(first, *ages):
    return dict(enumerate(ages, first))


def counts(bands):
    return {place: [band.count for band in each] for place, each in bands.items()}


def test_a_small_band_is_joined_to_its_neighbour():
    (bands,) = AgePublisher().bands(AgeGroup("all", people(0, 20, *[30] * 5, *[50] * 5, *[70] * 6, *[80] * 5))).values()
    assert [(band.youngest, band.oldest, band.count) for band in bands] == [
        (None, 44, 6),
        (45, 59, 5),
        (60, 74, 6),
        (75, None, 5),
    ]


@pytest.mark.parametrize("ages", [[], [30, 50, 70], [30] * 4 + [70] * 5, [70] * 40])
def test_a_small_group_or_one_of_a_single_age_is_not_shown(ages):
    assert AgePublisher().bands(AgeGroup("all", people(0, *ages))) == {}


def test_a_large_place_is_withheld_when_subtracting_it_would_show_a_small_one():
    large, middling = people(0, *[30, 70] * 20), people(100, *[30, 70] * 6)
    parts = [AgeGroup("large", large), AgeGroup("middling", middling)]
    assert set(AgePublisher().bands(AgeGroup("all", large | middling, parts))) == {"all", "large", "middling"}
    lone = people(200, 30)
    with_lone = AgeGroup("all", large | middling | lone, [*parts, AgeGroup("lone", lone)])
    assert set(AgePublisher().bands(with_lone)) == {"all", "large"}


def test_a_year_is_withheld_until_enough_people_have_changed():
    publisher, first = AgePublisher(), people(10, *[30, 70] * 10)
    years = [first, first, first | people(0, 30), first | people(0, *[30] * 5)]
    assert [bool(publisher.bands(AgeGroup("all", ages))) for ages in years] == [True, True, False, True]


def in_band(ages, band):
    return {pk for pk, age in ages.items() if (band.youngest or 0) <= age <= (band.oldest or 200)}


@pytest.mark.parametrize("seed", range(8))
def test_no_subtraction_isolates_a_few_people(seed):
    chance, publisher, published = random.Random(seed), AgePublisher(), []
    sizes = {(region, club): chance.choice((1, 3, 15, 60, 150)) for region in "ABC" for club in "xyz"}
    homes = [home for home, size in sizes.items() for _ in range(size)]
    ages = {pk: round(chance.triangular(15, 95, 68)) for pk in range(len(homes))}
    for _year in range(3):
        ages = {pk: age + 1 for pk, age in ages.items() if chance.random() > 0.02}

        def group(*path, ages=ages):
            parts = [group(*path, part) for part in ("ABC", "xy", "")[len(path)]]  # z is "no club"
            return AgeGroup("".join(path), {pk: n for pk, n in ages.items() if homes[pk][: len(path)] == path}, parts)

        everybody = group()
        bands = publisher.bands(everybody)
        for whole in (each for each in (everybody, *everybody.parts) if each.place in bands):
            shown = [part for part in whole.parts if part.place in bands]
            for each in (whole, *shown):
                assert counts(bands)[each.place] == [len(in_band(each.ages, band)) for band in bands[each.place]]
                assert not any(0 < count < FEWEST for count in counts(bands)[each.place])
                published.append(set(each.ages))
            for band in bands[shown[0].place] if shown else ():
                left = len(in_band(whole.ages, band)) - sum(len(in_band(part.ages, band)) for part in shown)
                assert not 0 < left < FEWEST
            published.append(set(whole.ages).difference(*(part.ages for part in shown)))
    assert len(published) > 10
    assert not any(0 < len(one ^ other) < FEWEST for one, other in combinations(filter(None, published), 2))
