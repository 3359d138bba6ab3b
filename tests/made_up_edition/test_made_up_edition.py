"""A sixth federation is one package: nothing in the product names it."""

import pytest
from click.testing import CliRunner

from portal.commands import masterpoints
from rulesets import catalogue
from tests.made_up_edition.fixture import made_up_edition  # noqa: F401

pytestmark = pytest.mark.usefixtures("made_up_edition")


def run(*words):
    return CliRunner().invoke(masterpoints, list(map(str, words))).stdout.splitlines()


def test_it_is_found_through_its_entry_point():
    assert catalogue.federations()["atlantis"].words.region == "island"
    assert "  pearl: Pearls" in run("rules", "atlantis-2030")


def test_it_scores_a_file(tmp_path):
    sheet = tmp_path / "regatta.csv"
    sheet.write_text("Place,Name 1,ID 1,Name 2,ID 2\n1,Ann,A1,Bo,A2\n2,Cy,A3,Di,A4\n2,Ed,A5,Flo,A6\n")
    rows = run("score", sheet, "--rules", "atlantis-2030", "--scale", "regatta", "--csv")
    assert [row.split(",")[1:5] for row in rows if ",A1," in row or ",A5," in row] == [
        ["A1", "Ann", "pearl", "2.00"],
        ["A1", "Ann", "shell", "0.50"],
        ["A5", "Ed", "shell", "0.13"],
    ]


def test_it_ranks_by_its_own_weights_and_words():
    assert run("rank", "--rules", "atlantis-2030", "pearl=2", "shell=0.5") == [
        "Navigator",
        "Admiral needs:",
        "  Treasure: 79.50 more, to reach 100",
        "  Pearls: 4 more, to reach 6",
    ]
