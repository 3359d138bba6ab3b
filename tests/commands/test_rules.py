"""`masterpoints rules`."""

import pytest
from click.testing import CliRunner

from portal.commands import masterpoints
from rulesets import catalogue


def rules(*words):
    return CliRunner().invoke(masterpoints, ["rules", *words], catch_exceptions=False)


def test_every_edition_is_listed():
    listed = [line.split()[0] for line in rules().stdout.splitlines()]
    assert listed == ["bfi-2002", "bfi-2020", "hkcba-2025", "nibu-2016", "sabf"]


@pytest.mark.parametrize("key", catalogue.edition_keys())
def test_an_edition_shows_its_scales_facts_point_types_and_readings(key):
    book, printed = catalogue.edition(key).book, rules(key).stdout
    facts = [name for scale in book.scales.values() for names in (scale.uses, *scale.needs.values()) for name in names]
    for name in (*book.scales, *facts, *book.point_types, *book.readings, *book.tables):
        assert f"\n  {name}: " in printed


def test_a_reading_that_is_a_setting_shows_its_default():
    assert "red-curve=two-lines (default)" in rules("sabf").stdout


def test_an_unknown_edition_is_refused_with_the_known_ones():
    done = rules("nowhere")
    assert done.exit_code == 1
    assert "sabf" in done.stderr
