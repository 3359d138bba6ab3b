"""Moving in through the browser and the admin. Every person here is made up."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from office.imports.importing import import_file
from office.models.imports import ImportBatch, Reconciliation
from registry.jobs import run_due
from registry.models.players import Player
from registry.models.register import Register
from tests.made_up import make_officer, make_player, region


@pytest.fixture
def office(office, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return office


def send(office, path, **data):
    """Posts, lets the job run, and gives the page that follows."""
    response = office.post(path, data)
    run_due()
    return office.get(response.url, follow=True) if response.status_code == 302 else response


def upload(office, text, kind="players"):
    page = send(office, f"/moving-in/new/{kind}/", file=SimpleUploadedFile("list.csv", text.encode()))
    return page, f"/moving-in/{ImportBatch.objects.first().pk}/"


def test_a_file_is_mapped_checked_imported_reconciled_and_undone(office, tmp_path):
    page, path = upload(office, "Card,Who\n1,Asha Rao\n2,\n3,<b>Dev</b>")
    assert "The file has no ID or Name column" in page.text
    page = send(office, f"{path}columns/", column0="id", column1="name")
    assert "<strong>Row 3:</strong> The name is empty." in page.text
    assert office.get(f"{path}rejects.csv").content.decode("utf-8-sig").startswith("Card,Who,Problem\n2,,Row 3")
    send(office, path)
    assert not Player.objects.exists()
    assert "This file is imported" in send(office, path, valid_rows="on").text
    assert Player.objects.count() == 2
    assert not list(tmp_path.glob("imports/*"))

    page = send(
        office, "/moving-in/reconciliation/", batches=str([ImportBatch.objects.get().pk]), agreed="on", remarks="Fine"
    )
    assert f"Signed by {Reconciliation.objects.get().signed_by}" in page.text
    assert office.get(page.request["PATH_INFO"], {"format": "pdf"}).content.startswith(b"%PDF")

    assert "Undone." in send(office, f"{path}undo/", reason="Wrong list").text
    assert not Player.objects.exists()
    assert "since this was signed" in office.get(page.request["PATH_INFO"]).text

    page, path = upload(office, "Who,Card\nEsha Pal,4")
    assert page.context["outcome"].counts == [("New members", 1)], "the mapping is remembered"
    send(office, f"{path}discard/")
    assert (ImportBatch.objects.count(), list(tmp_path.glob("imports/*"))) == (1, [])


def test_a_second_click_imports_once(office):
    make_player(number="1")
    _page, path = upload(office, "ID,Date,Type,Points\n1,1/1/2019,local,5", "history")
    office.post(path)
    send(office, path)
    assert "imported already" in str(send(office, path).context["form"].errors)
    assert Player.objects.get().standing.total == 500


@pytest.mark.parametrize("kind", ["regions", "clubs", "players", "numbers", "openings", "history", "titles", "honours"])
def test_a_template_is_read_whole_by_its_own_import(office, secretariat, kind):
    outcome = import_file(
        secretariat, kind, "empty.csv", office.get(f"/moving-in/new/{kind}/template.csv").content
    ).outcome
    assert outcome.headings
    assert all(field for _heading, field in outcome.headings)


def test_the_list_of_files_takes_the_same_queries_however_long(office, secretariat):
    counts = []
    for number in (1, 2, 3):
        import_file(secretariat, "players", "list.csv", f"ID,Name\n{number},Asha Rao".encode())
        with CaptureQueriesContext(connection) as queries:
            assert office.get("/moving-in/").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.parametrize("path", ["/set-up/", "/moving-in/", "/moving-in/export/", "/moving-in/1/rejects.csv"])
def test_a_regional_secretary_is_kept_out(client, register, path):
    client.force_login(make_officer("region", region=region()))
    assert client.get(path).status_code == 403


def test_the_set_up_redraws_the_logo_and_refuses_what_is_no_picture(office):
    refused = office.post(
        "/set-up/",
        {"name": "Made-up Union", "id_pattern": "{serial}", "logo": SimpleUploadedFile("logo.png", b"<svg/>")},
    )
    assert "not a picture" in refused.text
    Image.new("RGB", (1200, 600)).save(picture := io.BytesIO(), "JPEG")
    logo = SimpleUploadedFile("logo.jpg", picture.getvalue())
    assert office.post("/set-up/", {"name": "Made-up Union", "id_pattern": "{serial}", "logo": logo}).status_code == 302
    assert "Staff" in send(office, "/set-up/fees/", grace_days=30, **{"fee-renewal": "250.50"}).text
    office.post("/set-up/lists/")
    register = Register.current()
    assert (register.name, register.logo.width, bool(register.set_up_at)) == ("Made-up Union", 600, True)
    assert (register.fee_amount("renewal"), register.fee_amount("registration")) == (25050, 50000)


def test_a_list_with_no_headings_is_asked_about_by_column_number(office):
    page, path = upload(office, "01000;Asha Rao\n01001;Ben Ode\n01002;Dev Sen\n")
    assert "seems to have no headings" in page.text
    asked = office.get(f"{path}columns/")
    assert ("Column 2 (Asha Rao)" in asked.text, asked.context["options"]["no_headings"].value()) == (True, True)
    send(office, f"{path}columns/", column0="id", column1="name", no_headings="on")
    assert ImportBatch.objects.get().options.columns == {"Column 1": "id", "Column 2": "name"}
    send(office, path)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Asha Rao", "Ben Ode", "Dev Sen"]
