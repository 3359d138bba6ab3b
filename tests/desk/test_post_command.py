import pytest
from click.testing import CliRunner

from awards.models.ledger import Posting
from portal.commands import masterpoints, post
from registry.models.players import FormerNumber
from tests.desk.acting import points_of, sheet_of
from tournaments.models.events import Event, Revision


@pytest.fixture
def run(register, tmp_path, monkeypatch):
    """The command, on the test's own register."""
    monkeypatch.setattr(post, "open_register", lambda: register)

    def invoke(sheet, *words, event="MON-1", date="2025-06-07", scale="club"):
        (file := tmp_path / "result.csv").write_text(sheet)
        words = ["post", str(file), "--event", event, "--date", date, "--scale", scale, *words]
        return CliRunner().invoke(masterpoints, words, catch_exceptions=False)

    return invoke


def test_the_same_result_changes_nothing_and_another_needs_a_reason(run, players):
    sheet, swapped = sheet_of(players), sheet_of(players[2:4] + players[:2] + players[4:])
    assert run(sheet).exit_code == 0
    header, *rows = sheet.upper().splitlines()
    assert run("\n".join([header, *reversed(rows)]), "--set", "online=no", "--set", "seats=6").exit_code == 0
    assert (Revision.objects.get().file.read(), Posting.objects.count()) == (sheet.encode(), 1)

    refused = run(swapped)
    assert (refused.exit_code, "reason" in refused.stderr, Revision.objects.count()) == (1, True, 1)
    assert run(swapped, "--reason", "An appeal").exit_code == 0
    assert points_of(players[0]) == 162
    assert run(sheet, "--reason", "The appeal was overturned").exit_code == 0
    assert points_of(players[0]) == 180


def test_what_an_officer_could_waive_is_only_a_warning(run, players):
    sheet = sheet_of(players).replace(f"{players[0].name},", "Somebody Else,").replace(f",{players[1].number},", ",99,")
    run(sheet, scale="state")
    again = run(sheet, event="MON-2", scale="state")
    assert again.exit_code == 0
    assert all(words in again.stderr for words in ("not to Somebody Else", "already been sent", "ID 99 is not on"))
    assert [points_of(player) for player in players[:2]] == [360, 0]


@pytest.mark.parametrize(
    ("boards", "twice", "options", "cause"),
    [
        (24, "", {"date": "2999-01-01"}, "future"),
        (24, "", {"scale": "galactic"}, "galactic"),
        (16, "", {}, "8(ix)"),
        (24, "same", {}, "appears twice"),
        (24, "former", {}, "appears twice"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(run, players, boards, twice, options, cause):
    FormerNumber.objects.create(player=players[0], number="77")
    players[9].number = {"same": players[0].number, "former": "77"}.get(twice, players[9].number)
    refused = run(sheet_of(players, boards), **options)
    assert (refused.exit_code, cause in refused.stderr, Event.objects.exists()) == (1, True, False)
