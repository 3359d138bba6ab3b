"""Regions and clubs that a sheet names: misspelt, renamed, really new, or left behind by a transfer."""

import datetime

import pytest
from click.testing import CliRunner

from office.imports.likely_places import likely_region
from office.imports.undoing import undo
from office.models.imports import ImportBatch
from portal import commands
from registry.membership import transfers
from registry.models.places import Club, Region, RegionSpelling
from registry.models.players import Player
from rulesets.refusal import Refusal
from tests.imports.test_pages import send, upload
from tests.made_up import make_club, region

LIST = "ID,Name,State,Club\n1,Asha Rao,Karnatka,Cubbon\n2,Bimal Das,Orissa,Puri\n3,Chitra Sen,Atlantis,Deep\n"


def regions_by_id():
    return dict(Player.objects.values_list("number", "region__name"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Karnatka", "Karnataka"),
        ("ORISSA", "Odisha"),
        ("Orisa", "Odisha"),
        ("Tamilnad", "Tamil Nadu"),
        ("Kerela", "Kerala"),
        ("Andra Pardesh", "Andhra Pradesh"),
        ("East Bengal", None),
        ("Atlantis", None),
        ("Gox", None),
        ("Zone B", None),
        ("District 12", None),
        ("Gauteng South", None),
    ],
)
def test_a_slip_or_an_old_name_is_told_from_a_new_region(register, typed, meant):
    sisters = [Region(name=name) for name in ("Zone A", "District 11", "Gauteng North")]
    found = likely_region(typed, [*Region.objects.all(), *sisters], register.federation)
    assert (found and found.name) == meant


@pytest.mark.parametrize(
    "federation", [pytest.param(key, marks=pytest.mark.federation(key)) for key in ("bfi", "sabf")]
)
def test_no_real_region_is_taken_for_another(register, federation):
    regions = list(Region.objects.all())
    for each in regions:
        assert likely_region(each.name, [other for other in regions if other != each], register.federation) is None


def test_an_answer_is_remembered_until_its_import_is_undone(load, secretariat):
    with pytest.raises(Refusal, match="Does it mean Karnataka"):
        load("players", LIST)
    batch = load("players", LIST, regions={"karnatka": "KA", "Orissa": "new"})
    assert regions_by_id() == {"1": "Karnataka", "2": "Orissa", "3": "Atlantis"}
    load("clubs", "Club,State\nLalbagh,KARNATKA")
    assert Club.objects.get(name="Lalbagh").region.name == "Karnataka"
    undo(secretariat, batch, "Wrong file")
    assert not RegionSpelling.objects.exists()


def test_an_answer_must_name_a_listed_region(load):
    with pytest.raises(Refusal, match="not on the list either"):
        load("clubs", "Club,State\nLalbagh,Karnatka", regions={"Karnatka": "Mysore"})


def test_the_command_asks_about_a_likely_match_and_adds_a_new_region(register, tmp_path, monkeypatch):
    monkeypatch.setattr("portal.commands.import_.open_register", lambda: register)
    (file := tmp_path / "members.csv").write_text(LIST)

    def run(*words):
        return CliRunner().invoke(commands.masterpoints, ["import", "players", str(file), *words])

    asked = run()
    assert asked.exit_code == 1 and '--region "Orissa=Odisha"' in asked.output and "Atlantis=" not in asked.output
    assert run("--region", "Orissa").exit_code == 2
    assert run("--region", "Orissa=Odisha", "--region", "Karnatka=Karnataka").exit_code == 0
    assert regions_by_id() == {"1": "Karnataka", "2": "Odisha", "3": "Atlantis"}


def test_the_page_offers_the_likely_match(secretariat, signed_in, django_capture_on_commit_callbacks):
    office = signed_in(secretariat)
    office.capture = django_capture_on_commit_callbacks
    upload(office, LIST)
    page = f"/moving-in/{ImportBatch.objects.get().pk}/"
    offered = office.get(page).context["spellings"]
    assert [field.field.choices[0][0] for field in offered] == ["Karnataka", "Odisha"]
    send(office, page + "spellings/", spelling0="Karnataka", spelling1="Odisha")
    send(office, page, confirm=ImportBatch.objects.get().outcome.fingerprint())
    assert regions_by_id() == {"1": "Karnataka", "2": "Odisha", "3": "Atlantis"}


@pytest.mark.parametrize("joined_another", [False, True])
@pytest.mark.parametrize(
    "again",
    [
        "ID,Name,State,Club\n1,Asha Rao,WB,Lakeside\n\n",
        "ID,Name,State,Club\n1,Asha Rao,Kerala,Lakeside",
        "ID,Name,Club\n1,Asha Rao,LAKESIDE",
    ],
)
def test_a_list_from_before_a_transfer_does_not_copy_the_old_club(load, secretariat, again, joined_another):
    load("players", "ID,Name,State,Club\n1,Asha Rao,WB,Lakeside")
    transfers.request_transfer(secretariat, Player.objects.get(), region("KL"), datetime.date(2026, 3, 1), "Moved")
    present = make_club(region=region("KL")) if joined_another else None
    Player.objects.update(club=present)
    batch = load("players", again)
    assert Club.objects.filter(name__iexact="Lakeside").count() == 1
    assert (Player.objects.get().region.code, Player.objects.get().club) == ("KL", present)
    assert batch.outcome.warnings


@pytest.mark.parametrize("sheet", [("players", "ID,Name,Club,State\n1,Asha Rao,{},{}"), ("clubs", "Club,State\n{},{}")])
@pytest.mark.parametrize(
    ("name", "state", "offered"),
    [("Lakesde", "WB", True), ("Lakeside Bridge Club", "WB", True), ("Lakesde", "KL", False), ("Seaside", "WB", False)],
)
def test_a_misspelt_club_is_pointed_out(load, club, sheet, name, state, offered):
    kind, text = sheet
    assert bool(load(kind, text.format(name, state)).outcome.warnings) == offered
