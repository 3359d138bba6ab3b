"""A rulebook in YAML is amended like any other."""

import datetime

import pytest

from rulesets.amendments import Changes, DatedChanges, NewScale, dump_amendments, with_amendments, with_changes
from rulesets.figure_list import list_figures
from rulesets.ranks import Holding
from rulesets.refusal import Refusal
from rulesets.yaml_rulebook.folder import STARTER, build_edition, read_folder
from tests.yaml_rulebook.writing import paid, ranking, rulebook


def amended(edition, **changes):
    amendment = DatedChanges(datetime.date(2026, 1, 1), "Minute 7", Changes(**changes))
    return with_amendments(edition, dump_amendments([amendment]))


def test_a_scale_follows_the_one_that_it_is_like_and_cites_the_minute():
    edition = amended(build_edition(read_folder(STARTER)), values={"scales.club.awards.ranking.top.points": "6"})
    [first, *_rest] = edition.score(ranking(6), "county").awards
    assert first.hundredths == 3600
    assert any("Minute 7" in step.clause for step in first.working)


def test_a_copied_scale_leaves_alone_a_point_type_or_table_of_the_same_name():
    book = """
scales: {red: {title: Red, clause: B, forms: pairs, host: club, like: game}}
award_tables: {red: {title: T, clause: T, count: entries, rows: [{size_from: 2, awards: [4, 2]}]}}
year_ends: {form: {method: recent-years, title: Form, clause: Y, month: 1, day: 1, years: 2, weights: {red: 1}}}
"""
    printed = rulebook("table: red", book=book)
    values = {"scales.cup.factor": "3", "award_tables.red.rows.1.awards.1": "5"}
    edition = amended(printed, added=(NewScale("cup", "red", "Cup"),), values=values)
    assert [paid(edition, ranking(3), scale) for scale in ("game", "cup")] == [[500, 200], [1500, 600]]
    assert edition.closings()[0].figures == printed.closings()[0].figures
    assert list_figures(edition)["award_tables.red.rows.1.awards.1"].scale == ""


def test_a_conversion_is_amended():
    book = """
conversions: {up: {type: green, every: 10, counts_as: red, clause: C}}
ranks: [{title: M, clause: R, minimums: {red: 2}}]
"""
    printed, held = rulebook("points: 1", book=book), Holding({"green": 10_00})
    eased = with_changes(printed, Changes({"conversions.up.every": "5"}))
    assert (printed.rank(held).level, eased.rank(held).level) == (0, 1)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("scales.game.awards.a1.when.boards_to", "36", "would both be paid"),
        ("scales.game.awards.a1.points.2", "9", "out of order"),
        ("scales.game.rounding.to", "0", "must be 0.01 or a multiple"),
    ],
)
def test_what_would_be_a_mistake_in_the_file_is_refused(key, value, cause):
    awards = "points: [2, 1], when: {boards_to: 35}", "points: 3, when: {boards_from: 36}"
    with pytest.raises(Refusal, match=cause):
        with_changes(rulebook(*awards, scale="rounding: {to: 1, way: up}"), Changes({key: value}))
