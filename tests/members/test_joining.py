import io
import uuid
from datetime import date

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader

from awards.verification import differences
from registry.fees import payments
from registry.jobs import run_due
from registry.membership import admission, joining, numbers, photos
from registry.membership.lookalikes import lookalikes
from registry.models.applications import Application
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import Hold, holds_on
from registry.players.lookup import player_by_number
from registry.players.roster import live_records
from rulesets.refusal import Refusal
from tests.corrections.records import points
from tests.made_up import make_member, make_officer, make_player, make_players, post, region

BORN = date(1961, 4, 9)


def answers(**given):
    usual = {"name": "Meera Iyer", "region": region("WB").pk, "born": BORN, "email": "meera@example.org"}
    return {"token": uuid.uuid4(), **usual, **given}


def applicant(name="Meera Iyer", **details):
    return Application(name=name, **{"region": region("WB")} | details)


def test_a_newcomer_registers_pays_and_gets_an_id_a_receipt_and_an_invitation(
    client, secretariat, signed_in, snapshot, register
):
    make_player(number="WB000777")
    Register.objects.update(payment_address="bfi@bank")
    client.post("/join/details/", answers(photo=snapshot))
    application = Application.objects.get()
    pay = application.charge.get_absolute_url()
    assert "upi://pay?pa=bfi@bank&amp;pn=Bridge%20Federation%20of%20India&amp;am=500.00" in client.get(pay).text
    client.post(pay, {"reference": "UTR 12345", "paid_on": "2026-03-10"})

    office, review = signed_in(secretariat), f"/members/applications/{application.pk}/"
    assert "must first be confirmed" in office.post(review, {}).text
    office.post(review, {"fee_arrived": "on"})

    player = Player.objects.get(name="Meera Iyer")
    assert (player.number, player.joined, player.born) == ("WB000778", date(2026, 3, 10), BORN)
    assert player.dues.get().ends == date(2026, 12, 31)
    assert "WB000778" in client.get(application.get_absolute_url()).text
    receipt = PdfReader(io.BytesIO(client.get(f"{pay}receipt.pdf").content)).pages[0].extract_text()
    assert all(text in receipt for text in ("BFI-000001", "Meera Iyer", "500.00", "UTR 12345"))
    run_due()
    assert any("/accounts/code/" in message.body for message in mail.outbox)
    photo = b"".join(office.get(f"/members/{player.pk}/photo.jpg").streaming_content)
    assert Image.open(io.BytesIO(photo)).size == (450, 600)
    assert b"taken at home" not in photo


def test_a_form_sent_twice_makes_one_application(client, register):
    form = answers()
    assert client.post("/join/details/", form).url == client.post("/join/details/", form).url
    assert Application.objects.count() == 1


def test_applications_are_rate_limited(client, register, settings):
    settings.ACCOUNT_RATE_LIMITS = {"join": "2/h/ip"}
    assert [client.post("/join/details/", answers()).status_code for _ in range(3)] == [302, 302, 429]


def test_the_public_search_shows_nothing_private_and_no_hidden_member(client, register):
    make_player(name="Anil Sharma", number="WB000001", born=BORN, email="anil@example.org", mobile="9830012345")
    make_player(name="Anil Sharma", number="WB000002", hidden=True)
    page = client.get("/join/", {"name": "Anil K. Sharma"}).text
    assert "WB000001" in page
    assert not any(secret in page for secret in ("WB000002", "1961", "anil@", "98300"))


def test_a_middle_initial_does_not_defeat_the_duplicate_check(secretariat, signed_in):
    make_player(name="Anil Sharma", born=BORN, hidden=True, mobile="9830012345")
    application = joining.apply(applicant("Anil K. Sharma", born=BORN, mobile="9000000001"))
    page = signed_in(secretariat).get(f"/members/applications/{application.pk}/").text
    assert all(text in page for text in ("may be on the register already", "9830012345", "9000000001"))
    with pytest.raises(Refusal, match="This may be Anil Sharma"):
        admission.approve(secretariat, application, fee_arrived=True)
    assert admission.approve(secretariat, application, fee_arrived=True, distinct=True).name == "Anil K. Sharma"


@pytest.mark.parametrize(
    ("on_record", "likely"),
    [
        ({"name": "Anil Sarma", "born": BORN}, [True]),
        ({"name": "Sharma Anil"}, [True]),
        ({"name": "Anil Sharma", "born": date(1990, 1, 1)}, [False]),
        ({"name": "Gita Rao", "born": BORN}, []),
        ({"name": "Sunita Sharma", "email": "home@example.org"}, []),
    ],
)
def test_who_counts_as_a_likely_duplicate(register, on_record, likely):
    make_player(**on_record)
    found = lookalikes(applicant("Anil Sharma", born=BORN, email="home@example.org"), live_records())
    assert [each.likely for each in found] == likely


@pytest.mark.parametrize("name", ["Padmanabhan", "K. R. Venkataraman", "सुनीता", "陳大文", "O'Neill"])
def test_any_real_name_is_accepted(client, register, name):
    client.post("/join/details/", answers(name=name))
    assert Application.objects.get().name == name


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"name": "..."}, "at least one letter"),
        ({"born": "2030-01-01"}, "date of birth"),
        ({"email": ""}, "mobile number or an email"),
        ({"photo": SimpleUploadedFile("me.jpg", b"<svg/>")}, "not a picture"),
    ],
)
def test_a_bad_application_says_why_and_stores_nothing(client, register, given, complaint):
    assert complaint in client.post("/join/details/", answers(**given)).text
    assert not Application.objects.exists()


def test_a_photo_past_either_limit_is_refused():
    with pytest.raises(Refusal, match="10 MB"):
        photos.reencode_photo(SimpleUploadedFile("me.jpg", bytes(10 * 2**20 + 1)))
    Image.new("1", (8_000, 8_000)).save(file := io.BytesIO(), "PNG")
    with pytest.raises(Refusal, match="megapixels"):
        photos.reencode_photo(SimpleUploadedFile("me.png", file.getvalue()))


def test_a_declined_application_keeps_no_details(secretariat, snapshot, tmp_path, client):
    application = joining.apply(applicant(born=BORN), snapshot)
    admission.decline(secretariat, application, "You are WB000001 already.")
    assert "You are WB000001 already." in client.get(application.get_absolute_url()).text
    assert (application.name, application.born, application.charge.state) == ("", None, "cancelled")
    assert not list(tmp_path.rglob("*.jpg"))
    with pytest.raises(Refusal, match="already been answered"):
        admission.approve(secretariat, application)


def test_a_director_registers_a_newcomer_who_earns_from_that_day(register, secretariat, signed_in):
    desk = signed_in(make_officer("director", region=region("WB")))
    page = desk.post("/members/on-the-spot/", answers(reference="cash, with me"), follow=True).text
    player = Player.objects.get()
    assert player.number == "WB000001" and player.number in page
    assert holds_on(register, [player], date(2026, 3, 10)) == {}
    assert holds_on(register, [player], date(2026, 3, 9)) == {player.pk: Hold.UNREGISTERED}
    assert "This may be Meera Iyer" in desk.post("/members/on-the-spot/", answers(reference="cash")).text
    admission.decline(secretariat, Application.objects.get(), "The cash never came.")
    player.refresh_from_db()
    assert holds_on(register, [player], date(2026, 3, 10)) == {player.pk: Hold.UNREGISTERED}


def test_a_member_cannot_register_others_on_the_spot(register):
    with pytest.raises(PermissionDenied):
        joining.register_on_the_spot(make_member(), applicant(), reference="cash")


def test_a_temporary_number_is_replaced_and_still_resolves(secretariat, today):
    today("2007-02-14")
    director = make_officer("director")
    first = joining.register_on_the_spot(director, applicant(region=region("AP")))
    second = joining.register_on_the_spot(director, applicant("Gita Rao", region=region("AP")))
    assert [first.player.number, second.player.number] == ["AP/07/Feb/01", "AP/07/Feb/02"]
    player = admission.approve(secretariat, second)
    assert (player.number, player_by_number("ap/07/feb/02")) == ("AP000001", player)
    third = joining.register_on_the_spot(director, applicant("Ravi Das", region=region("AP")))
    assert third.player.number == "AP/07/Feb/03"


def test_a_guest_keeps_one_number_and_their_record_when_they_register(secretariat):
    guest = joining.add_guest(secretariat, "Meera Iyer", "Nepal")
    assert joining.add_guest(secretariat, "meera iyer", "nepal") == guest
    player = admission.approve(secretariat, joining.apply(applicant()), fee_arrived=True, guest=guest)
    assert (player.pk, player.number, player.guest) == (guest.pk, "WB000001", False)
    assert player_by_number("GUEST1") == player


def test_a_guest_who_registers_is_paid_from_the_day_of_applying_and_no_earlier(secretariat, today):
    guest = joining.add_guest(secretariat, "Meera Iyer", "Nepal")
    application, players = joining.apply(applicant()), [guest, *make_players(19)]
    if application.charge:
        payments.report(application.charge, "Cash", date(2026, 3, 10))
    today("2026-03-20")
    for day in (9, 10):
        post(players, date=date(2026, 3, day))
    assert points(guest) == 0
    admission.approve(secretariat, application, fee_arrived=True, guest=guest)
    run_due()
    assert (points(guest), guest.awards.get(hold="unregistered").date.day, list(differences())) == (150, 9, [])


def test_a_used_or_former_id_is_refused_and_an_old_one_resolves(secretariat):
    holder, other = make_player(number="0042"), make_player()
    account = make_member(holder)
    with pytest.raises(Refusal, match="belongs to another"):
        numbers.renumber(secretariat, other, "42", "Asked for it")
    numbers.renumber(secretariat, holder, "WB000042", "New series")
    with pytest.raises(Refusal, match="once belonged"):
        admission.approve(secretariat, joining.apply(applicant()), number="042", fee_arrived=True)
    account.refresh_from_db()
    assert (player_by_number("42"), account.username) == (holder, "WB000042")


@pytest.mark.federation("nibu")
def test_a_federation_without_fees_shows_none_and_numbers_on_from_its_highest(client, secretariat, signed_in):
    make_player(number="0999"), make_player(number="X5000")
    form = {"token": uuid.uuid4(), "name": "Ann Orr", "born": BORN, "mobile": "028 9000 0000"}
    assert "Pay" not in client.post("/join/details/", form, follow=True).text
    player = admission.approve(secretariat, Application.objects.get())
    assert (player.number, player.region, player.dues.count()) == ("1000", region("NI"), 0)
    office = signed_in(secretariat)
    for path in ("/home/", "/members/", f"/members/{player.pk}/"):
        assert not any(word in office.get(path).text for word in ("Dues and", "Renewals", "Paid until", "Fees and"))
    assert office.get(f"/members/{player.pk}/dues/").status_code == 404
