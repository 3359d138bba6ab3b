"""A register founded on a rulebook in YAML, from its founding to its year end and its backup."""

import csv
import shutil
from importlib import import_module
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from portal import commands
from portal.commands import COMMANDS
from registry.federation import create_register, create_register_on_rulebook
from registry.jobs import run_due
from registry.models.register import Register
from rulesets import catalogue
from rulesets.refusal import Refusal
from rulesets.yaml_rulebook.folder import STARTER, read_folder
from tests.closings.doors import result_sheet
from tests.conftest import run_command
from tests.desk.acting import Visitor, points_of, sheet_of
from tests.made_up import make_club, make_member, make_officer, make_players
from tests.yaml_rulebook.writing import EXAMPLES


@pytest.fixture
def own_register(db):
    yield create_register_on_rulebook(read_folder(STARTER))
    catalogue.forget()


def test_from_upload_to_rank_and_card(own_register, client):
    club = make_club()
    winner, *_others = players = make_players(20, club=club)
    director, office = Visitor(make_officer("director", club=club)), Visitor(make_officer("secretariat"))
    revision = director.send(sheet_of(players), scale="county")
    assert "With the County secretary" in director.press(revision, "submit").text
    Visitor(make_officer("region", region=club.region)).press(revision, "forward", **{"from": "region"})
    office.press(revision, "approve")
    catalogue.forget()  # as in a worker that has only just started
    run_due()

    assert points_of(winner, "local") == 50_00
    page = client.get(f"/players/{winner.number}/").text
    for words in ("Club Master", "5 tables × 5 = 25.", "Example Scheme"):
        assert words in page
    assert Visitor(make_member(winner)).get(f"/cards/{winner.pk}.pdf").getvalue().startswith(b"%PDF")


def test_its_rules_and_calculator_are_published(own_register, client):
    rules = client.get("/rules/").text
    for words in ("Example Master Point Scheme", "First place gets 5 × the full tables.", "80%", "National Master"):
        assert words in rules
    asked = {"scale": "national-teams", "form": "teams", "contestants": 8, "boards": 48, "wins": 3}
    assert "6.75" in client.get("/calculator/", asked).text


def test_a_register_has_one_rulebook(own_register):
    files = read_folder(STARTER)
    assert create_register_on_rulebook(files | {"rulebook.yaml": "# A note\n" + files["rulebook.yaml"]}) == own_register
    with pytest.raises(Refusal, match="already here, with another rulebook"):
        create_register_on_rulebook(files | {"rulebook.yaml": files["rulebook.yaml"].replace("cap: 100", "cap: 90")})
    with pytest.raises(Refusal, match="already the register"):
        create_register("bfi")


def test_a_mistake_founds_nothing(masterpoints, tmp_path):
    folder = shutil.copytree(STARTER, tmp_path / "ours")
    (folder / "rulebook.yaml").write_text(read_folder(STARTER)["rulebook.yaml"].replace("example-1", "sabf"))
    done = masterpoints("init", "--rulebook", folder)
    assert (done.returncode, "installed edition" in done.stderr, (tmp_path / "home").exists()) == (1, True, False)


@pytest.mark.long
def test_the_register_and_its_backup_do_without_the_folder(masterpoints, tmp_path):
    folder, members, sheet = shutil.copytree(STARTER, tmp_path / "ours"), tmp_path / "members.csv", tmp_path / "r.csv"
    members.write_text("ID,Name\n" + "".join(f"{n},Made-up {chr(64 + n)}\n" for n in range(1, 13)))
    rows = (f"{n},Made-up {chr(63 + 2 * n)},{2 * n - 1},Made-up {chr(64 + 2 * n)},{2 * n}\n" for n in range(1, 7))
    sheet.write_text("Place,Name 1,ID 1,Name 2,ID 2\n" + "".join(rows))

    def run(home, *words):
        done = run_command(tmp_path / home, *words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("home", "init", "--rulebook", folder)
    shutil.rmtree(folder)
    run("home", "import", "players", members)
    run("home", "post", sheet, "--event=A", "--date=2024-05-01", "--scale=county", "--set=boards=24")
    run("home", "close-year", 2024)
    run("home", "backup", tmp_path / "backup.zip")
    run("restored", "restore", tmp_path / "backup.zip")
    run("restored", "init", "--federation=example")  # as Docker Compose does on each start
    run("restored", "close-year", 2025)
    [first] = [
        row for row in csv.DictReader(run("restored", "export", "balances").splitlines()) if row["player_id"] == "1"
    ]
    assert (first["local"], first["rating"], first["grade"]) == ("30", "24.00", "C")
    run("restored", "new-rulebook", folder, "--from-register")
    assert read_folder(folder) == read_folder(STARTER)


def command(*words):
    """On the test's own database."""
    with patch.object(import_module(COMMANDS[words[0]]), "open_register", Register.current):
        done = CliRunner().invoke(commands.masterpoints, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return list(csv.DictReader(done.stdout.splitlines()))


def import_history(folder, player, *lines):
    sheet = folder / "history.csv"
    sheet.write_text("ID,Date,Type,Points,Kind\n" + "".join(f"{player.number},{line}\n" for line in lines))
    command("import", "history", sheet)


@pytest.fixture
def new_zealand_with(db):
    """Founds the example's register, with one more year end and one player."""

    def found(year_end):
        files = read_folder(EXAMPLES / "new-zealand-club")
        files["rulebook.yaml"] += f"  form: {{title: Form, clause: F, month: 6, day: 30, {year_end}}}\n"
        create_register_on_rulebook(files)
        return make_players(1)[0]

    yield found
    catalogue.forget()


def test_recent_years_are_weighed_apart_and_a_small_type_counts_in_the_total(new_zealand_with, client, tmp_path):
    player = new_zealand_with("method: recent-years, years: 3, year_weights: [1, 0.5, 0.1]")
    won = ("2021-06-30,a,700,", "2021-07-01,a,30,", "2023-06-30,b,8,", "2023-07-01,c,145,", "2024-07-01,b,1,")
    import_history(tmp_path, player, *won)
    command("close-year", 2024)
    [row] = command("export", "balances")
    assert (row["total"], row["form"], row["rating"], row["grade"]) == ("740.45", "8.45", "1.00", "Open")
    assert "740.45" in client.get(f"/players/{player.number}/").text
    command("verify")


def test_a_balance_that_has_had_its_deduction_is_graded_as_it_stands(new_zealand_with, tmp_path):
    grades = "grades: [{title: Low}, {title: High, minimums: {a: 100}}]"
    player = new_zealand_with(f"method: deduction, type: a, share: 10%, held_at: end, {grades}")
    import_history(tmp_path, player, "2024-06-30,a,100,opening")
    command("close-year", 2024)
    assert [(row["a"], row["form_grade"]) for row in command("export", "balances")] == [("100.00", "High")]
    command("close-year", 2025)
    assert [(row["a"], row["form_grade"]) for row in command("export", "balances")] == [("90.00", "Low")]


def test_the_amend_command_rescores_a_scale_and_those_like_it(own_register, tmp_path):
    sheet = tmp_path / "result.csv"
    sheet.write_text(result_sheet(make_players(12)))
    for day in ("2024-04-30", "2024-05-01"):
        command("post", sheet, f"--event={day}", f"--date={day}", "--scale=county", "--set=boards=24")
    command("close-year", 2024)
    key = "scales.club.awards.ranking.top.points"
    command("amend", f"{key}=20", "ranks.club-master.minimums.total=150", "--from=2024-05-01", "--reason=Minute 7")
    first = command("export", "balances")[0]
    assert (first["local"], first["rank"], first["rating"]) == ("150", "Club Master", "150.00")
    command("amend", "rating.rule.keep=0.5", "--from=2025-01-01", "--reason=Minute 8")
    command("close-year", 2025)
    assert command("export", "balances")[0]["rating"] == "75.00"
    assert [row["value"] for row in command("figures", "--on=2024-04-30") if row["key"] == key] == ["5"]
    command("verify")
