"""Importing members and what else is known of them, and the reconciliation. Every person here is made up."""

import datetime
import io
import zipfile

import pytest

from awards.corrections.merges import merge
from awards.models.standings import RankChange, Standing
from office.export import export_everything
from office.imports.importing import Consent, ImportFile, import_file, new_batch, run_batch
from office.imports.reconciliation import ReconciledTotal, reconcile, sign
from office.imports.undoing import undo
from office.sheets.options import Options
from registry.models.facts import Dues, Honour, Status
from registry.models.places import Club, Region
from registry.models.players import Player
from registry.players.facts import Hold, holds_on
from registry.players.lookup import player_by_number
from rulesets.refusal import Refusal
from tests.made_up import DAY, grant

MEMBERS = """ID,Name,State,Club,Email,Paid until,Status,Old no
007,Asha Rao,west bengal,Lakeside,rao@example.org,,,AP/01/Feb/07
8,Bimal Rao,WB,LAKESIDE,rao@example.org,31/12/2020,,
9,=Chen,Atlantis,Lakeside,,,Deceased,
"""


@pytest.fixture
def load(secretariat):
    return lambda kind, text: import_file(secretariat, kind, f"{kind}.csv", text.encode())


def test_a_member_list_adds_members_places_and_marks(load, register):
    load("players", MEMBERS)
    asha, bimal, chen = (player_by_number(number) for number in ("ap/01/feb/07", "08", "9"))
    assert (asha.number, asha.region.code, chen.region.name) == ("007", "WB", "Atlantis")
    assert asha.club == bimal.club != chen.club
    assert holds_on(register, [asha, bimal, chen], DAY) == {bimal.pk: Hold.LAPSED, chen.pk: Hold.DECEASED}


def test_a_mark_with_no_date_starts_after_the_last_imported_points(load, secretariat):
    load("players", MEMBERS)
    first = Status.objects.get().starts
    batch = load("history", "ID,Date,Type,Points\n9,2023-05-01,local,1")
    assert Status.objects.get().starts == datetime.date(2023, 5, 2)
    undo(secretariat, batch, "Wrong file")
    assert Status.objects.get().starts == first


def test_a_second_list_updates_details_but_never_a_name_or_a_region(load, secretariat):
    load("players", MEMBERS)
    with pytest.raises(Refusal, match=r'Row 2: The ID of "Dev Sen" is on the register as Asha Rao \(007\)'):
        load("players", "ID,Name\n7,Dev Sen")
    batch = load("players", "ID,Name,State,Email,Born,Club\n7,RAO Asha,Atlantis,new@example.org,1/2/1960,Hill Top")
    asha = player_by_number("7")
    assert (asha.name, asha.region.code, asha.email, asha.club.name) == (
        "Asha Rao",
        "WB",
        "new@example.org",
        "Hill Top",
    )
    assert "until a transfer is recorded" in batch.outcome.warnings[0].message
    undo(secretariat, batch, "Wrong file")
    asha = player_by_number("7")
    assert (asha.email, asha.born, asha.club.name, Club.objects.count()) == ("rao@example.org", None, "Lakeside", 2)


def test_undoing_a_list_keeps_only_those_who_have_points(load, secretariat):
    batch = load("players", MEMBERS)
    grant(player_by_number("8"), local=1)
    assert "They are kept" in undo(secretariat, batch, "Wrong file")
    assert [player.number for player in Player.objects.all()] == ["8"]
    assert [period.player.number for period in Dues.objects.all()] == ["8"]
    assert not Region.objects.filter(name="Atlantis").exists()


@pytest.mark.parametrize(
    ("kind", "sheet"), [("numbers", "ID,Old ID\n8,7"), ("players", "ID,Name,Old ID\n20,Dev Sen,21\n21,Esha Pal,")]
)
def test_an_old_number_that_is_somebody_elses_is_refused(load, kind, sheet):
    load("players", MEMBERS)
    with pytest.raises(Refusal, match=r"Row 2: The old number \d+ is in use by"):
        load(kind, sheet)


def test_clubs_and_regions(load):
    load("regions", "Name,Code,Zone\nAtlantis,AT,Far West")
    load("clubs", "Club,State,District,Town,Affiliated since\nLakeside,AT,Harbour,Port,1998")
    club = Club.objects.get()
    assert (club.region.zone.name, club.district.name, club.town) == ("Far West", "Harbour", "Port")
    assert club.affiliations.get().starts == datetime.date(1998, 1, 1)


def test_titles_and_honours_are_recorded_once_and_can_be_undone(load, secretariat):
    load("players", MEMBERS)
    titles = load("titles", "ID,Title,Date\n7,LIFE MASTER,1/6/2004\n7,Life Master,1 June 2004")
    honours = load("honours", "ID,Honour,Year\n7,National win,2003")
    load("honours", "ID,Honour,Date\n7,national-win,31/12/2003")
    recorded = RankChange.objects.filter(kind="recorded", voided_at=None)
    assert list(recorded.values_list("title", "edition")) == [("Life Master", "bfi-2002")]
    assert Honour.objects.count() == 1
    for batch in (titles, honours):
        undo(secretariat, batch, "Wrong file")
    assert not recorded.exists()
    assert not Honour.objects.exists()


def test_the_reconciliation_shows_each_difference_and_needs_a_remark(load, secretariat, register):
    load("players", MEMBERS)
    data = b"ID,State,Date,Federation,Local,Rank\n7,WB,31/12/2019,600,700,Life Master\n8,WB,31/12/2019,,5,New Entrant\n"
    data += b"99,WB,31/12/2019,,50,\n"
    run_batch(
        ImportFile(new_batch(secretariat, "openings", "2019.csv", data, Options()), data, Consent(valid_rows=True))
    )
    figures = reconcile(register)
    assert figures.members == [ReconciledTotal("Atlantis", "", 1, 1), ReconciledTotal("West Bengal", "", 2, 2)]
    assert figures.openings == [
        ReconciledTotal("West Bengal", "federation", 60000, 60000),
        ReconciledTotal("West Bengal", "local", 75500, 70500),
    ]
    [rank] = figures.ranks
    assert (rank.on_sheet, rank.on_portal) == ("Life Master", Standing.objects.get(player=rank.player).rank)
    assert "no longer in force" in rank.why
    assert "more Federation" in rank.why
    with pytest.raises(Refusal, match="remarks"):
        sign(secretariat, figures.batches, " ")
    with pytest.raises(Refusal, match="while you were reading"):
        sign(secretariat, figures.batches[:1], "99 left in 1990")
    assert sign(secretariat, figures.batches, "99 left in 1990").signed_by == secretariat


def test_a_list_of_clubs_warns_of_a_new_region_and_keeps_codes_without_a_number_format(load):
    batch = load("clubs", "Club,Code,State\nLakeside,11.0,Bengal West\nAces,12.0,Kerala")
    assert [str(each) for each in batch.outcome.warnings] == [
        'Row 2: "Bengal West" is not on the list of states, and is added to it.'
    ]
    assert set(Club.objects.values_list("code", flat=True)) == {"11", "12"}


def test_a_later_list_gives_an_address_and_hides_a_member_until_it_is_undone(load, secretariat):
    load("players", MEMBERS)
    batch = load("players", 'ID,Name,Postal address,Hide\n7,Asha Rao,"1 Lake Road,\nKolkata",Y\n8,Bimal Rao,n/a,FALSE')
    details = Player.objects.filter(key__in="78").order_by("key").values_list("address", "hidden")
    assert list(details.all()) == [("1 Lake Road, Kolkata", True), ("", False)]
    undo(secretariat, batch, "Wrong list")
    assert list(details.all()) == [("", False)] * 2


@pytest.mark.long
def test_an_export_holds_no_password_or_formula_and_founds_an_equal_register(
    load, secretariat, register, masterpoints, initialised, tmp_path
):
    load("players", MEMBERS)
    load("players", "ID,Name,Address,Hidden\n10,Dev Sen,1 Lake Road,yes\n11,D Sen,,")
    load("titles", "ID,Title,Date\n7,Life Master,2001-05-06")
    load("honours", "ID,Honour,Date\n7,National win,2002-05-06")
    history = "7,2010-12-31,local,100,opening\n7,2009-01-01,local,-2.5,\n9,2021-01-01,FP,3,\n11,2021-01-01,FP,4,"
    load("history", f"ID,Date,Type,Points,Kind\n{history}")
    merge(secretariat, player_by_number("10"), player_by_number("11"), "One person")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(export_everything(secretariat, register))))
    assert secretariat.password.encode() not in b"".join(map(archive.read, archive.namelist()))
    assert "9,'=Chen," in archive.read("members.csv").decode()
    assert "1 Lake Road,yes," in archive.read("members.csv").decode()
    archive.extractall(tmp_path)
    initialised("bfi")
    sheets = {"players": "members.csv"} | {kind: f"{kind}.csv" for kind in ("numbers", "history", "titles", "honours")}
    for kind, name in sheets.items():
        done = masterpoints("import", kind, tmp_path / name)
        assert done.returncode == 0, done.stderr
    masterpoints("export", "all", tmp_path / "again.zip")
    again = zipfile.ZipFile(tmp_path / "again.zip")
    for name in {*sheets.values(), "balances.csv"} - {"history.csv"}:
        assert again.read(name) == archive.read(name)
        assert again.read(name).count(b"\n") > 1
