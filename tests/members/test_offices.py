from datetime import date

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from registry import access
from registry.fees.charges import collected_by
from registry.jobs import run_due
from registry.membership import offices, places
from registry.models.places import Affiliation, Club
from registry.models.users import Appointment, User
from rulesets.refusal import Refusal
from tests.made_up import make_club, make_player, region

TODAY = date(2026, 3, 10)


def test_a_successor_takes_the_office_at_once_and_past_acts_keep_the_old_name(bengal, signed_in):
    club, successor = make_club(region=region("WB")), make_player(email="next@example.org")
    places.save_place(bengal, club, "Moved", town="Howrah")
    client, form = signed_in(bengal), {"who": successor.number, "day": TODAY, "reason": "Elected"}
    client.post(f"/staff/{bengal.appointments.get().pk}/hand-over/", form)
    assert access.holders_of("region", region("WB")) == [successor.user]
    assert client.get("/members/").status_code == 403
    run_due()
    assert any(m.to == ["next@example.org"] and "/accounts/code/" in m.body for m in mail.outbox)
    assert bengal.name in signed_in(successor.user).get(f"/members/clubs/{club.pk}/").text


def test_a_state_keeps_its_own_panel_of_directors_and_appoints_nobody_above(bengal, kerala, signed_in):
    form = {"who": "tdas", "name": "Tapan Das", "director_class": "State", "starts": TODAY}
    signed_in(bengal).post("/staff/appoint/director/", form)
    office = Appointment.objects.get(user__username="tdas")
    assert (office.region, office.director_class) == (region("WB"), "State")
    assert "Tapan Das" not in signed_in(kerala).get("/staff/?view=directors").text
    assert "already signs in" in signed_in(bengal).post("/staff/appoint/director/", form).text
    for post in (
        {"role": "secretariat"},
        {"role": "director"},
        {"role": "club", "club": make_club(region=region("KL"))},
    ):
        with pytest.raises(PermissionDenied):
            offices.appoint(bengal, Appointment(starts=TODAY, **post), bengal)


def test_the_secretariat_is_never_left_empty(secretariat):
    office = secretariat.appointments.get()
    with pytest.raises(Refusal, match="Nobody would be left"):
        offices.end(secretariat, office, TODAY, "Retiring")
    offices.hand_over(secretariat, office, User(username="next", name="Made-up Next"), TODAY, "Retiring")
    assert [user.username for user in access.holders_of("secretariat")] == ["next"]


def test_a_state_keeps_its_own_clubs_and_bank_details_only(bengal, signed_in):
    client = signed_in(bengal)
    client.post("/members/places/club/", {"name": "Lake Club"})
    club = Club.objects.get(region=region("WB"))
    assert "on the list already" in client.post("/members/places/club/", {"name": "lake club"}).text
    with pytest.raises(PermissionDenied):
        places.save_place(bengal, club, "Moved", region=region("KL"))
    form = {"payment_address": "wb@bank", "name": "Renamed", "reason": "New account"}
    client.post(f"/members/places/region/{region('WB').pk}/", form)
    assert (region("WB").name, region("WB").payment_address) == ("West Bengal", "wb@bank")
    assert client.post(f"/members/places/region/{region('KL').pk}/", form).status_code == 403


def test_affiliation_is_dated_and_periods_cannot_overlap(bengal):
    club = make_club(region=region("WB"))
    assert places.clubs_of(bengal, TODAY).get().affiliated
    places.set_affiliation(bengal, Affiliation(club=club), date(2020, 1, 1), date(2025, 12, 31), "Fee unpaid")
    assert [places.clubs_of(bengal, day).get().affiliated for day in (date(2025, 12, 31), TODAY)] == [True, False]
    with pytest.raises(Refusal, match="overlaps"):
        places.set_affiliation(bengal, Affiliation(club=club), date(2025, 12, 31), None, "Paid")


def test_a_state_collects_its_own_affiliation_fee(client, bengal):
    club = make_club(region=region("WB"))
    client.force_login(bengal)
    form = {"starts": "2025-01-01", "reason": "Joined", "fee": "1500.50"}
    client.post(reverse("members:affiliation", args=[club.pk]), form)
    charge = collected_by(bengal).get()
    assert (charge.payer, charge.hundredths, charge.region) == (club.name, 150_050, club.region)
