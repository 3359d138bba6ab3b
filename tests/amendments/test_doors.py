"""Amending through the pages and the command, and what the public then sees."""

import csv
import datetime
import io
import re
import zipfile
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from office.export import export_everything
from registry import jobs
from registry.models.jobs import Job
from registry.models.register import Amendment
from rulesets.amendments import NewScale
from rulesets.figure_list import list_figures
from tests.amendments.amending import FACTOR, amend
from tests.conftest import run_command
from tests.corrections.records import award_in, event_of, points
from tests.desk.acting import Visitor, sheet_of
from tests.made_up import make_players

AMEND = "/corrections/rules/bfi-2020/"
KEYS = ("bfi-2020", "bfi-2002", "sabf", "nibu-2016", "hkcba-2025")
MINUTE = {"starts": "2025-01-01", "minute": "Council minute 4"}


@pytest.fixture
def office(office, today):
    return office


def confirm(client, path, values):
    """Preview, confirm and run the job. Gives the preview's text."""
    seen = client.post(path, values)
    assert seen.context["preview"], seen.context["form"].errors
    assert client.post(path, values | {"confirm": seen.context["shown"]}).status_code == 302
    for job in Job.objects.filter(state=Job.State.QUEUED):
        jobs.run(job.pk)
    return seen.text


def test_the_secretariat_amends_and_withdraws_and_the_public_sees_each_days_rules(office):
    event_of(players := make_players(20))
    assert f"{AMEND}amend/" in office.get("/rules/").text
    shown = confirm(office, f"{AMEND}amend/scale-club/", MINUTE | {f"figure:{FACTOR}": "0.2"})
    assert "0.2, in place of 0.15" in shown
    assert players[0].name in shown
    assert (Amendment.objects.get().changes, points(players[0])) == ({"values": {FACTOR: "0.2"}}, 200)

    assert "Council minute 4" in office.get("/rules/").text
    for day, factor, top in (("2024-12-31", "0.15", 150), ("2025-01-01", "0.2", 200)):
        assert office.get("/rules/", {"on": day}).context["tables"][0].rows[0][2] == factor
        asked = {"on": day, "scale": "club", "form": "pairs", "contestants": 10, "boards": 24}
        assert office.get("/calculator/", asked).context["answer"].places[0].awards[0].hundredths == top
    assert office.get("/rules/", {"on": "2019-01-01", "figures": "all"}).context["edition"].key == "bfi-2002"
    assert office.get("/rules/", {"on": "soon"}).context["day_form"].errors

    confirm(office, f"/corrections/amendments/{Amendment.objects.get().pk}/withdraw/", {"reason": "Rescinded"})
    assert points(players[0]) == 150
    assert "Rescinded" in office.get(f"{AMEND}amend/").text


def test_a_day_to_come_shows_the_last_twelve_months(office):
    event_of(players := make_players(20))
    event_of(earlier := make_players(20), date=datetime.date(2025, 2, 28))
    shown = confirm(office, f"{AMEND}amend/scale-club/", MINUTE | {"starts": "2026-04-01", f"figure:{FACTOR}": "0.2"})
    assert (players[0].name in shown, earlier[0].name in shown) == (True, False)
    assert (points(players[0]), Amendment.objects.count()) == (150, 1)


def test_a_page_of_another_days_figures_asks_again_on_those_of_the_first_day(office):
    amend({FACTOR: "0.2"}, datetime.date(2026, 4, 1))
    page, cap = f"{AMEND}amend/scale-club/", "scales.club.rows.pairs.cap"
    typed = MINUTE | {"starts": "2026-06-01", f"figure:{FACTOR}": "0.15", f"figure:{cap}": "12"}
    asked = office.post(page, typed)
    assert "confirm" not in asked.text
    assert 'action="?on=2026-06-01"' in asked.text
    boxes = asked.context["form"]
    assert [boxes[name].value() for name in typed] == ["2026-06-01", "Council minute 4", "0.2", "12"]
    confirm(office, f"{page}?on=2026-06-01", typed)
    assert Amendment.objects.last().changes == {"values": {FACTOR: "0.15", cap: "12"}}

    copied = office.post(f"{AMEND}copy/club/", MINUTE | {"starts": "2026-05-01", "title": "Gala", "route": "club"})
    assert [figure.text for figure in copied.context["differing"]] == ["0.2"]
    assert [copied.context["form"][name].value() for name in ("title", "route")] == ["Gala", ["club"]]


def test_a_minimum_that_rises_only_on_the_first_day_asks_about_its_holders(office):
    amend({(master := "ranks.master.minimums.total"): "400"}, datetime.date(2025, 6, 1))
    typed = MINUTE | {f"figure:{master}": "350"}
    assert office.post(f"{AMEND}amend/ranks/", typed).context["differing"]
    assert "keep" in office.post(f"{AMEND}amend/ranks/?on=2025-01-01", typed).context["form"].errors


def test_the_preview_says_when_a_later_amendment_overrides_this_one(office):
    amend({FACTOR: "0.2"}, datetime.date(2025, 6, 1))
    shown = confirm(office, f"{AMEND}amend/scale-club/?on=2025-01-01", MINUTE | {f"figure:{FACTOR}": "0.3"})
    assert re.search(r"changes only until 1 Jun\w* 2025. From that day .* makes it 0.2", shown)


@pytest.mark.federation("nibu")
def test_keeping_ranks_is_said_not_to_cover_a_new_weight(office):
    typed = MINUTE | {"figure:weights.red": "50", "keep": "yes"}
    assert "not after a new weight" in confirm(office, "/corrections/rules/nibu-2016/amend/ranks/", typed)


def test_a_risen_minimum_asks_about_its_holders(office):
    values = MINUTE | {"figure:ranks.master.minimums.total": "350"}
    assert "Master" in office.post(f"{AMEND}amend/ranks/", values).context["form"].errors["keep"][0]
    assert "keep it: Master" in confirm(office, f"{AMEND}amend/ranks/", values | {"keep": "yes"})
    assert Amendment.objects.get().decided.holders_keep_ranks


def test_a_kind_of_event_is_added_and_retired(office):
    values = {"title": "Charity Gala", "route": "club", "figure:scales.new-kind-of-event.rows.pairs.factor": "0.5"}
    confirm(office, f"{AMEND}copy/club/", MINUTE | values)
    event = event_of(make_players(20), scale="charity-gala")
    assert (award_in(event).hundredths, event.scale.route) == (500, ("club",))
    assert "Charity Gala" in office.get("/calculator/").text
    confirm(office, f"{AMEND}retire/charity-gala/", MINUTE | {"starts": "2026-01-01"})
    assert "Charity Gala" not in office.get("/calculator/").text
    assert "Charity Gala" in office.get(f"/events/{event.pk}/").text


def test_a_late_result_of_a_retired_kind_can_still_be_sent(secretariat, today):
    amend({}, "2025-12-01", added=(NewScale("gala", "club", "Gala", ()),))
    amend({}, "2026-01-01", retired=("gala",))
    sender, sheet = Visitor(secretariat), sheet_of(make_players(20))
    page = sender.upload(sheet)
    assert "Gala (retired)" in page.text
    too_late = sender.fill(page, name="Gala", date="2026-01-01", scale="gala", shape="session")
    assert "has been retired" in sender.fill(too_late, shape="session").context["form"].errors["scale"][0]
    in_time = sender.fill(too_late, date="2025-12-31", shape="session", host=next(iter(too_late.context["form"].hosts)))
    assert in_time.context["revision"].scale_key == "gala"


def test_a_result_in_a_form_that_no_kind_of_event_has_is_refused(secretariat, register, today):
    kinds = tuple(key for key, scale in register.edition.book.scales.items() if "individual" in scale.forms)
    amend({}, "2021-01-01", retired=kinds)
    sheet = "Place,Name,ID\n" + "".join(
        f"{n},{each.name},{each.number}\n" for n, each in enumerate(make_players(12), 1)
    )
    assert "has no kind of event for individual" in Visitor(secretariat).upload(sheet).text


def test_the_page_after_the_job_says_that_it_is_done(office):
    confirm(office, f"{AMEND}amend/scale-club/", MINUTE | {f"figure:{FACTOR}": "0.2"})
    assert (
        "The rulebook is amended." in office.get(f"/jobs/{Job.objects.get(name='amend-rules').pk}/", follow=True).text
    )


@pytest.mark.parametrize("key", [pytest.param(key, marks=pytest.mark.federation(key.split("-")[0])) for key in KEYS])
def test_every_listed_figure_has_a_box_on_some_page(office, key):
    choice = office.get(f"/corrections/rules/{key}/amend/")
    boxes = set()
    for path in re.findall(rf'href="(/corrections/rules/{key}/amend/[\w-]+/)"', choice.text):
        boxes |= set(re.findall(r'name="figure:([^"]+)"', office.get(path).text))
    assert boxes == set(list_figures(choice.context["edition"]))


def test_pages_ask_no_more_queries_as_events_and_amendments_grow(office):
    players, counts = make_players(20), []
    for month in (2, 3, 4):
        event_of(players, date=datetime.date(2025, month, 10))
        amend({FACTOR: f"0.{month}"}, f"2025-0{month}-01")
        with CaptureQueriesContext(connection) as queries:
            for path in ("/events/", "/rules/", f"/players/{players[0].number}/", f"{AMEND}amend/"):
                assert office.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_export_carries_amendments(register, secretariat, today):
    amend({FACTOR: "0.2"})
    archive = zipfile.ZipFile(io.BytesIO(b"".join(export_everything(secretariat, register))))
    assert FACTOR in archive.read("tables/registry_amendment.csv").decode()


@pytest.mark.long
def test_the_commands_list_and_amend_and_a_backup_carries_it(masterpoints, initialised, tmp_path):
    def factor(*words, run=masterpoints):
        rows = csv.DictReader(io.StringIO(run("figures", *words).stdout))
        return next(row["value"] for row in rows if row["key"] == FACTOR)

    assert factor("--rules", "bfi-2020") == "0.15"
    initialised("bfi")
    dated = ("--from", "2025-01-01", "--reason", "Minute 4")
    refused = masterpoints("amend", f"{FACTOR}=plenty", *dated)
    assert (refused.returncode, FACTOR in refused.stderr) == (1, True)
    assert masterpoints("amend", f"{FACTOR}=0.3", *dated, "--dry-run").returncode == 0
    assert masterpoints("amend", f"{FACTOR}=0.20", *dated).returncode == 0
    assert factor("--on", "2024-12-31") == "0.15"
    masterpoints("backup", tmp_path / "backup.zip")
    elsewhere = partial(run_command, tmp_path / "other")
    assert elsewhere("restore", tmp_path / "backup.zip").returncode == 0
    assert factor(run=elsewhere) == "0.2"
