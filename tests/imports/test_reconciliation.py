"""The reconciliation counts every rejected row, and says "agree" only when nothing is left out."""

import datetime

import pytest
from django.urls import reverse_lazy

from office.imports.importing import Consent, ImportFile, import_file, new_batch, run_batch
from office.imports.reconciliation import reconcile, sign
from office.models.imports import Reconciliation
from office.sheets.options import Options
from registry.models.facts import Transfer
from registry.models.players import Player
from registry.models.register import Register
from rulesets.refusal import Refusal
from tests.made_up import region

OPENINGS = "ID,Name,State,Date,Federation,Local,Total\n1,Asha Rao,WB,31/12/2019,1,20,21\n"
HISTORY = "ID,Name,State,Date,Type,Points\n1,Asha Rao,WB,01/03/2019,Local,5\n"
PAGE = reverse_lazy("imports:reconciliation")


@pytest.fixture
def load(secretariat, monkeypatch):
    def load(kind, text, **options):
        batch = new_batch(secretariat, kind, f"{kind}.csv", text.encode(), Options(**options))
        run_batch(ImportFile(batch, text.encode(), Consent(valid_rows=True)))
        return batch

    monkeypatch.setattr(Register, "today", lambda _register: datetime.date(2026, 3, 1))
    load("players", "ID,Name,State\n1,Asha Rao,WB\n2,Bimal Das,WB\n3,Chitra Sen,WB\n")
    return load


def missing(totals):
    return {each.point_type: each.sheets - each.portal for each in totals if each.sheets != each.portal}


def test_a_wrong_total_and_a_blank_id_are_a_difference_until_they_are_mended(load, register, secretariat, client):
    batch = load("openings", OPENINGS + "2,Bimal Das,WB,31/12/2019,0,1500.50,99\n,Chitra Sen,WB,31/12/2019,,300,300\n")
    figures = reconcile(register)
    assert (batch.outcome.rejected, missing(figures.openings), figures.unreadable) == (2, {"local": 1800_50}, 0)
    with pytest.raises(Refusal, match="remarks"):
        sign(secretariat, figures.batches, "")
    client.force_login(secretariat)
    page = client.get(PAGE).text
    assert ("portal agree" in page, "2 rows were rejected" in page, "-1,800.50" in page) == (False, True, True)
    load("openings", "ID,Date,Federation,Local\n2,31/12/2019,0,1500.50\n")
    assert missing(reconcile(register).openings) == {"local": 300_00}
    load("openings", "ID,Date,Local\n3,31/12/2019,300\n")
    assert "The sheets and the portal agree." in client.get(PAGE).text


@pytest.mark.parametrize(
    ("kind", "text", "difference", "unreadable"),
    [
        ("openings", OPENINGS + "2,Bimal Das,WB,31/12/2019,,lots,\n", {}, 1),
        ("openings", OPENINGS + "2,Bimal Das,WB,31/12/2019,2,lots,\n", {"federation": 2_00}, 1),
        ("openings", OPENINGS + "2,Bimal Das,WB,31/12/2019,0,1,234.50,1,234.50\n", {}, 1),
        ("openings", OPENINGS + "2,Bimal Das,WB,Someday,,7,\n", {"local": 7_00}, 0),
        ("openings", OPENINGS + "99,Nobody,WB,31/12/2019,,7,\n", {"local": 7_00}, 0),
        ("openings", OPENINGS + "1,Asha Rao,WB,31/12/2019,,7,\n", {"local": 7_00}, 0),
        ("openings", OPENINGS + ",A,WB,31/12/2019,,7,\n,B,WB,31/12/2019,,-7,\n", {}, 0),
        ("history", HISTORY + "99,Nobody,WB,01/03/2019,Local,7\n,Nobody,WB,01/03/2019,Local,1\n", {"local": 8_00}, 0),
        ("history", HISTORY + "2,Bimal Das,WB,01/03/2019,Mauve,7\n", {}, 1),
        ("players", "ID,Name,State\n4,Dev Roy,WB\n,Esha Roy,WB\n", {"": 1}, 0),
    ],
)
def test_every_rejected_row_prevents_agreement(load, register, secretariat, kind, text, difference, unreadable):
    load(kind, text)
    figures = reconcile(register)
    assert missing([*figures.members, *figures.openings, *figures.awards]) == difference
    assert (figures.agree, figures.unreadable) == (False, unreadable)
    with pytest.raises(Refusal, match="remarks"):
        sign(secretariat, figures.batches, "")


def test_a_rejected_later_balance_takes_the_place_of_the_earlier_one(load, register):
    load("openings", OPENINGS)
    load("openings", "ID,Date,Federation,Local,Total\n1,31/12/2020,1,25,999\n")
    assert missing(reconcile(register).openings) == {"local": 5_00}


def test_one_signed_before_rejected_rows_were_counted_does_not_claim_them(load, secretariat, client):
    figures = {"batches": [], "members": [], "openings": [], "awards": [], "ranks": []}
    figures["batches"] = [load("openings", OPENINGS).pk]
    signed = Reconciliation.objects.create(batches=figures["batches"], figures=figures, signed_by=secretariat)
    client.force_login(secretariat)
    page = client.get(reverse_lazy("imports:signed", args=[signed.pk])).text
    assert "did not count every rejected row" in page and "rejected ones included" not in page


def test_a_transfer_is_no_difference_but_a_wrong_region_is(load, register):
    load("openings", OPENINGS)
    load("history", HISTORY)
    Player.objects.filter(number="1").update(region=region("KL"))
    assert reconcile(register).differences == 8
    moved = Player.objects.get(number="1")
    Transfer.objects.create(player=moved, origin=region("WB"), destination=moved.region, date="2026-01-01")
    assert reconcile(register).agree


def test_an_opening_balance_cannot_be_dated_after_today(load, secretariat):
    for text, options in (
        ("ID,Date,Local\n1,02/03/2026,5\n", Options()),
        ("ID,Year,Local\n1,2026,5\n", Options()),
        ("ID,Local\n1,5\n", Options(as_at=datetime.date(2026, 12, 31))),
    ):
        with pytest.raises(Refusal, match="in the future"):
            import_file(secretariat, "openings", "totals.csv", text.encode(), options)
    assert not load("openings", "ID,Date,Local\n1,01/03/2026,5\n").outcome.errors
    [warning] = load("history", "ID,Date,Local\n2,02/03/2026,5\n").outcome.warnings
    assert "will count from today" in warning.message
