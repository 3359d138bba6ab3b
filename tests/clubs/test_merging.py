"""Merging regions and clubs."""

import datetime

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from office.imports.undoing import undo
from office.models.reports import IssuedReport
from office.place_merges import merge_places, preview_merge
from office.reports.catalogue import HALF_YEARLY
from office.reports.permissions import issued_to
from office.statistics import storage
from registry.fees import payments
from registry.fees.charges import raise_charge
from registry.membership.places import save_place
from registry.models.applications import Application, TransferRequest
from registry.models.clubs import ClubMail, CollectedRenewal, FurtherClub
from registry.models.facts import Transfer
from registry.models.fees import Charge
from registry.models.jobs import Job
from registry.models.places import Affiliation, Club, District, Region, RegionSpelling
from registry.models.players import Player
from registry.previews import OutOfDate
from rulesets.refusal import Refusal
from tests.bank.test_matching import Treasurer
from tests.made_up import DAY, make_club, make_officer, make_player, make_players, post, region
from tournaments.models.calendar import Tournament
from tournaments.models.clubs import Alias, StandingDecision
from tournaments.models.events import Event


@pytest.fixture
def merge(secretariat):
    def merged(duplicate, kept):
        summary = preview_merge(secretariat, duplicate, kept)
        merge_places(secretariat, duplicate, kept, "Entered twice", summary.fingerprint)
        return summary

    return merged


@pytest.fixture
def misspelt(register):
    return Region.objects.create(name="Karnatka", code="KARN")


def keys_to(model):
    """Every foreign key to the model, found without the product's help."""
    return [field for each in apps.get_models() for field in each._meta.fields if field.related_model is model]


def rows_at(place):
    return {str(key): key.model._base_manager.filter(**{key.name: place}).count() for key in keys_to(type(place))}


def alias(club, key, player, officer):
    return Alias.objects.create(club=club, kind="name", name=key, key=key, player=player, confirmed_by=officer)


def fill(register, place, club, officer):
    """Give every foreign key to a region or a club a row."""
    where = {"region": place, "club": club}
    player, *others = make_players(20, **where)
    post([player, *others])
    Event.objects.update(**where)
    Tournament.objects.create(name="Cup", starts=DAY, ends=DAY, applicant=officer, **where)
    Application.objects.create(name="Dev Newcomer", applied_on=DAY, **where)
    make_officer("director", **where)
    District.objects.create(name="North", region=place)
    RegionSpelling.objects.create(name="Karnatak", region=place)
    Region.objects.create(name="Older", code="OLD", merged_into=place)
    make_club(merged_into=club)
    raise_charge(register, "renewal", player=player)
    for origin, destination in ((region("KL"), place), (place, region("KL"))):
        Transfer.objects.create(player=player, origin=origin, destination=destination, date=DAY)
    TransferRequest.objects.create(player=make_player(), destination=place, date=DAY)
    Affiliation.objects.create(club=club, starts=DAY)
    alias(club, "dev", player, officer)
    StandingDecision.objects.create(club=club, role="region", made_by=officer)
    FurtherClub.objects.create(club=club, player=make_player(), since=DAY)
    CollectedRenewal.objects.create(club=club, player=player, year=2026, hundredths=1, collected_on=DAY)
    ClubMail.objects.create(club=club, subject="Hello", readers=1, sent_by=officer)


@pytest.mark.parametrize("kind", ["region", "club"])
def test_every_foreign_key_follows(register, secretariat, misspelt, merge, kind):
    club = make_club(region=misspelt)
    fill(register, misspelt, club, secretariat)
    duplicate, kept = (misspelt, region("KA")) if kind == "region" else (club, make_club(region=misspelt))
    before = rows_at(duplicate)
    assert all(before.values()), "A new foreign key needs a row in `fill`, and perhaps a rule in the merge"
    preview_merge(secretariat, duplicate, kept)
    assert rows_at(duplicate) == before and not any(rows_at(kept).values())
    summary = merge(duplicate, kept)
    link = f"registry.{type(kept).__name__}.merged_into"
    assert rows_at(kept) == before | {link: before[link] + 1} and not any(rows_at(duplicate).values())
    assert summary.moved["Players"] == 20
    assert not type(kept).objects.filter(pk=duplicate.pk).exists()


def test_twin_clubs_and_districts_become_one_and_transfers_between_the_two_go(misspelt, merge):
    kept = region("KA")
    clubs = [
        make_club(name=name, region=place, district=District.objects.create(name="North", region=place), town=town)
        for name, place, town in (("CUBBON club", misspelt, "Mysuru"), ("Cubbon Club", kept, ""))
    ]
    player = make_player(region=misspelt, club=clubs[0])
    Transfer.objects.create(player=player, origin=kept, destination=misspelt, date=DAY)
    TransferRequest.objects.create(player=player, destination=kept, date=DAY)
    merge(misspelt, kept)
    player.refresh_from_db()
    assert (player.club, player.club.town, player.club.district) == (clubs[1], "Mysuru", District.objects.get())
    assert list(kept.clubs.all()) == [clubs[1]]
    assert not Transfer.objects.exists() and not TransferRequest.objects.exists()


def test_clubs_that_disagree_about_a_name_are_asked_again(club, secretariat, merge):
    copy, (one, other) = make_club(), make_players(2, club=club)
    for place, key, player in [(club, "a", one), (copy, "a", one), (club, "b", one), (copy, "b", other)]:
        alias(place, key, player, secretariat)
    alias(copy, "c", other, secretariat)
    StandingDecision.objects.create(club=copy, role="region", made_by=secretariat)
    FurtherClub.objects.create(club=copy, player=one, since=DAY)
    for place, starts, ends in [(club, 2010, 2020), (copy, 2015, 2022), (copy, 2024, None)]:
        Affiliation.objects.create(
            club=place, starts=datetime.date(starts, 1, 1), ends=ends and datetime.date(ends, 1, 1)
        )
    notes = merge(copy, club).notes
    assert dict(club.aliases.filter(ended_at=None).values_list("key", "player")) == {"a": one.pk, "c": other.pk}
    assert any("“b”" in note for note in notes)
    assert not StandingDecision.objects.filter(ended_at=None).exists() and not FurtherClub.objects.exists()
    periods = [(each.starts.year, each.ends and each.ends.year) for each in club.affiliations.all()]
    assert periods == [(2010, 2022), (2024, None)]


def test_old_spellings_lead_to_what_was_kept(load, club, misspelt, merge):
    merge(make_club(name="Lake Side BC", region=region("KL")), club)
    merge(misspelt, region("KA"))
    counts = Region.objects.count(), Club.objects.count()
    load("players", "ID,Name,State,Club\n1,Asha Rao,Karnatka,\n2,Bimal Das,karn,\n3,Chitra Sen,KL,Lake Side BC")
    load("regions", "Name,Code\nKarnatka,KARN")
    load("clubs", "Club,State\nLake Side BC,KL")
    assert (Region.objects.count(), Club.objects.count()) == counts
    found = Player.objects.order_by("number").values_list("region__name", "club__name", "club__region__code")
    assert list(found) == [("Karnataka", None, None), ("Karnataka", None, None), ("Kerala", "Lakeside", "WB")]


def test_undoing_an_import_never_puts_a_member_back_in_a_merged_club(load, club, secretariat, merge):
    player = make_player(region=club.region, club=make_club(region=club.region))
    batch = load("players", f"ID,Name,Club\n{player.number},{player.name},Riverside")
    merge(player.club, club)
    undo(secretariat, batch, "Wrong file")
    assert Player.objects.get().club == club


@pytest.mark.parametrize(
    "address",
    [
        "/regions/{region}/",
        "/clubs/{club}/",
        "/clubs/{club}/embed/ladder/",
        "/clubs/{club}/embed/results/",
        "/clubs/?region={region}",
        "/log/?region={region}&club={club}",
        "/events/?club={club}",
        "/calendar/?region={region}",
        "/calendar.ics?region={region}",
        "/api/v1/clubs/?region={region}",
        "/members/clubs/{club}/",
    ],
)
def test_old_addresses_redirect(club, misspelt, merge, secretariat, signed_in, address):
    copy, first = make_club(region=misspelt), make_club()
    merge(copy, first)
    merge(first, club)
    merge(misspelt, club.region)
    answer = signed_in(secretariat).get(address.format(region=misspelt.pk, club=copy.pk), follow=True)
    assert answer.redirect_chain == [(address.format(region=club.region_id, club=club.pk), 301)]
    assert answer.status_code == 200


def test_receipts_go_on_in_sequence_and_issued_reports_stay_readable(register, secretariat, misspelt, merge):
    def receipt(place):
        payments.confirm(secretariat, charge := raise_charge(register, "renewal", player=make_player(region=place)))
        return charge.receipt

    kept = region("KA")
    assert [receipt(kept), receipt(misspelt)] == ["BFI-KA-000001", "BFI-KARN-000001"]
    report = IssuedReport.objects.create(
        kind=HALF_YEARLY.key,
        place=f"region-{misspelt.pk}",
        starts=DAY,
        ends=DAY,
        number=1,
        tables=[],
        issued_by=secretariat,
    )
    merge(misspelt, kept)
    assert receipt(kept) == "BFI-KA-000002"
    assert list(issued_to(make_officer("region", region=kept), register)) == [report]
    with pytest.raises(Refusal, match="in use"):
        save_place(secretariat, Region(), name="Karnal", code="karn")


def test_a_merge_needs_the_office_a_fresh_preview_and_two_live_places(club, secretariat, merge):
    copy = make_club()
    with pytest.raises(PermissionDenied):
        preview_merge(make_officer("region", region=club.region), copy, club)
    seen = preview_merge(secretariat, copy, club).fingerprint
    make_player(club=copy)
    with pytest.raises(OutOfDate):
        merge_places(secretariat, copy, club, "Entered twice", seen)
    assert copy.players.count() == 1
    with pytest.raises(Refusal, match="two different"):
        merge(club, club)
    merge(copy, club)
    with pytest.raises(Refusal, match="has been merged"):
        merge(club, copy)


def test_the_page_previews_and_then_merges(club, secretariat, signed_in):
    copy, office = make_club(), signed_in(secretariat)
    make_player(club=copy)
    page, chosen = f"/members/places/club/{copy.pk}/merge/", {"kept": club.pk, "reason": "Entered twice"}
    assert page in office.get(f"/members/clubs/{copy.pk}/").text
    summary = office.post(page, chosen).context["summary"]
    assert not club.players.exists()
    assert office.post(page, chosen | {"confirm": summary.fingerprint}).url == f"/members/clubs/{club.pk}/"
    assert club.players.count() == 1


def test_going_back_to_a_finished_merge_says_that_it_is_done(club, secretariat, merge, signed_in):
    duplicate, desk = make_club(name="Lakesde"), signed_in(secretariat)
    merge(duplicate, club)
    for send in (desk.get, desk.post):
        page = send(f"/members/places/club/{duplicate.pk}/merge/", follow=True)
        assert "Lakesde has been merged into Lakeside" in page.text


def test_an_open_bank_preview_follows_its_account_into_the_kept_region(register, secretariat, misspelt, merge, client):
    treasurer = Treasurer(client, register)
    client.force_login(secretariat)
    fee = treasurer.fee(code=misspelt.code)
    preview = treasurer.upload((treasurer.note(fee), 200, 3), account=misspelt.pk)
    merge(misspelt, region("KA"))
    assert treasurer.confirm(preview).context["payee"] == region("KA")
    assert Charge.objects.get().receipt == "BFI-KA-000001"


def test_stored_statistics_are_counted_again(club, merge, monkeypatch):
    monkeypatch.setitem(storage.LARGE, Player, 0)
    merge(make_player(club=make_club()).club, club)
    assert Job.objects.filter(name=storage.JOB).count() == 1
