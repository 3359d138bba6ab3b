"""Importing places, and exporting any table, under "All records"."""

import csv
import io
from datetime import date

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from awards.models.ledger import Line
from office.imports.importing import import_file
from office.imports.undoing import undo
from office.place_merges import merge_places, preview_merge
from portal.admin import exports
from portal.admin.tables import site
from registry.access import operator
from registry.audit import trail_of
from registry.models.places import Affiliation, Club, District, Region, Zone
from registry.models.players import Player
from tests.admin.using import url
from tests.made_up import grant, make_club, make_player, make_players, post, region

XLSX, CSV = 0, 1
CLUBS = "Our clubs\n\nName of club;STATE;City;Web;Affiliated on\nLakeside;wb;Howrah;lakeside.example;2019\nHill;Kerala"


def preview(client, model, data):
    file = SimpleUploadedFile("list.csv", data if isinstance(data, bytes) else data.encode())
    return client.post(url(model, "import"), {"import_file": file, "format": 0})


def confirm(client, model, shown):
    assert "confirm_form" in shown.context
    return client.post(url(model, "process_import"), shown.context["confirm_form"].initial, follow=True).text


def bring_in(client, model, data):
    return confirm(client, model, preview(client, model, data))


def export(client, model, kind=CSV, query=""):
    return client.post(url(model, "export") + query, {"format": kind}).content


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def clubs():
    return list(Club.objects.values_list("name", "region__code", "town", "website", "affiliations__starts"))


def test_clubs_are_previewed_then_saved_as_moving_in_would_save_them(office):
    batch = import_file(operator(), "clubs", "list.csv", CLUBS.encode())
    moved_in = clubs()
    undo(operator(), batch, "To compare")
    shown = preview(office, Club, CLUBS)
    assert ("Lakeside" in shown.text, clubs()) == (True, [])
    assert "2 new, 0 updated" in confirm(office, Club, shown)
    assert clubs() == moved_in
    assert clubs()[1] == ("Lakeside", "WB", "Howrah", "https://lakeside.example", date(2019, 1, 1))
    assert trail_of(Club.objects.get(name="Hill")).get().reason == "Imported from list.csv"
    assert "dealt with already" in confirm(office, Club, shown)
    assert "0 new, 0 updated, 0 deleted and 2 skipped" in bring_in(office, Club, CLUBS)
    assert "0 new, 1 updated" in bring_in(office, Club, "Club,Town,Website\nLAKE SIDE,Bally,\n")
    assert clubs()[1][:4] == ("Lakeside", "WB", "Bally", "https://lakeside.example")
    assert Affiliation.objects.count() == 1


def test_zones_regions_and_districts_come_in_and_their_export_reads_back(office):
    assert "1 new" in bring_in(office, Zone, "Zone\nIslands\n")
    assert "1 new, 1 updated" in bring_in(office, Region, "Name,Code,Zone\nAtolls,AT,islands\nBangla,WB,\n")
    assert "2 new" in bring_in(office, District, "District,State\nNorth,AT\nNorth,WB\n")
    assert "1 new" in bring_in(office, Club, "Club,State,District\n=Reef,Atolls,North\n")
    assert (Club.objects.get().district.region.zone.name, region("WB").name) == ("Islands", "Bangla")
    for model in (Zone, Region, District, Club):
        for kind in (CSV, XLSX):
            assert "0 new, 0 updated" in bring_in(office, model, export(office, model, kind))


@pytest.mark.parametrize(
    ("model", "text", "cause"),
    [
        (Club, "Clubs\n\nClub,State\nLakeside,WB\nHill,Keralla\n", "Row 5: &quot;Keralla&quot; is not on the list"),
        (Club, "Club,State\nLakeside,WB\n,WB\n", "Row 3"),
        (Club, "Colour\nRed\n", "has no Club column"),
        (Club, "", "empty"),
        (Region, "Name,Code\nAtolls,AT\nKerala,WB\n", "Row 3: Kerala is on the list already"),
        (Region, "Name\nAtolls\n", "Row 2, code: This field cannot be blank"),
        (Zone, "Zone\n" + "".join(f"Zone {n}\n" for n in range(2_001)), "more than 2,000 rows"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_one_bad_row_stops_the_file_and_is_named(office, model, text, cause):
    before, shown = model.objects.count(), preview(office, model, text)
    assert cause in shown.text
    assert ("confirm_form" in shown.context, model.objects.count()) == (False, before)


def test_a_file_that_goes_wrong_after_its_preview_imports_nothing(office):
    shown = preview(office, Club, CLUBS)
    Region.objects.filter(code="KL").update(name="Malabar")
    assert ("Nothing was imported" in confirm(office, Club, shown), clubs()) == (True, [])


def test_a_member_list_is_imported_under_moving_in(office):
    for address in ("/admin/registry/player/import/", "/admin/registry/player/process_import/"):
        assert office.get(address, follow=True).request["PATH_INFO"] == "/moving-in/new/players/"


def test_every_table_exports_all_its_rows_in_a_fixed_number_of_queries(office):
    def queries():
        players = make_players(20, club=make_club())
        post(players)
        for player in players[:3]:
            player.dues.create(ends=date(2030, 1, 1))
        with CaptureQueriesContext(connection) as captured:
            for model in site._registry:
                assert len(rows(export(office, model))) == model.objects.count(), model
        return len(captured)

    assert queries() == queries()


def test_an_export_follows_the_search_keeps_numbers_and_runs_no_formula(office, monkeypatch):
    grant(make_player(name="==1+1 Rao", number="007"), local="-1.5")
    grant(make_player(), local="2")
    (line,) = rows(export(office, Line, query="?q=007"))
    assert (line["ID"], line["Name"], line["Points"]) == ("007", "'==1+1 Rao", "-1.50")
    cells = list(openpyxl.load_workbook(io.BytesIO(export(office, Line, XLSX, "?q=007"))).active)[1]
    assert [(cell.value, cell.data_type) for cell in (*cells[:2], cells[4])] == [
        ("007", "s"),
        ("==1+1 Rao", "s"),
        (-1.5, "n"),
    ]
    monkeypatch.setattr(exports, "MOST_ROWS", 1)
    assert b"Search or filter the list first" in export(office, Player)


def test_a_file_with_its_months_first_is_sent_to_where_the_date_order_can_be_stated(office):
    shown = preview(office, Club, "Club,Region,Affiliated\nLakeside,Kerala,4/23/2019")
    assert ("has its month first" in shown.text, "import the file under" in shown.text) == (True, True)


def test_an_old_list_does_not_bring_back_a_merged_club_or_region(office):
    bring_in(office, Region, "Name,Code\nBengall,BGL\n")
    bring_in(office, Club, "Club,State\nLakeside,WB\nLakeshore,WB\n")
    for model, duplicate, kept in ((Club, "Lakeshore", "Lakeside"), (Region, "Bengall", "West Bengal")):
        pair = model.objects.get(name=duplicate), model.objects.get(name=kept)
        merge_places(operator(), *pair, "One place", preview_merge(operator(), *pair).fingerprint)
    shown = preview(office, Club, "Club,State\nLakeshore,WB\n")
    assert "confirm_form" not in shown.context
    assert "Lakeshore is on the list as Lakeside." in shown.text
    assert "Bengall is on the list as West Bengal." in preview(office, Region, "Name,Code\nBengall,BG\n").text
