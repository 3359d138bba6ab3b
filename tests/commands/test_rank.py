"""`masterpoints rank`."""

import pytest
from click.testing import CliRunner

from portal.commands import masterpoints


def rank(edition, *words):
    return CliRunner().invoke(masterpoints, ["rank", "--rules", edition, *words], catch_exceptions=False)


def test_the_title_stands_alone_above_what_the_next_one_needs():
    assert rank("sabf", "Red=60", "blue=40.5").stdout.splitlines() == [
        "Regional Master",
        "National Master needs:",
        "  Masterpoints: 49.50 more, to reach 150",
        "  Red points: 15 more, to reach 75",
    ]


def test_the_ends_of_the_ladder():
    assert rank("sabf").stdout.startswith("Member\n")
    assert rank("sabf", "red=2000").stdout == "Grandmaster\nThere is no higher title.\n"


@pytest.mark.parametrize(("answer", "title"), [("yes", "Grand Master"), ("no", "Senior Life Master")])
def test_a_yes_or_no_fact_is_an_honour(answer, title):
    done = rank("bfi-2002", "federation=2600", "local=2600", "--set", f"national_win={answer}")
    assert done.stdout.splitlines()[0] == title


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gold=1"], "no point type 'gold'"),
        (["red=-1"], "below zero"),
        (["red=1", "--set", "wins=3"], "no fact 'wins'"),
        *(
            ([f"red={typed}"], "to two decimals")
            for typed in ("", "many", "1,200", "1.999", "1e999999999", "nan", "1/0")
        ),
    ],
)
def test_bad_input_names_its_cause(words, cause):
    done = rank("sabf", *words)
    assert (done.exit_code, done.stdout) == (1, "")
    assert cause in done.stderr
