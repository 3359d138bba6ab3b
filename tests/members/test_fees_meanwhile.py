"""Fees that change while a page is open, and records that an earlier release or a late report left at odds."""

import re
from datetime import date

import pytest
from django.urls import reverse

from awards.corrections.mending import find_faults, mend_faults
from awards.models.ledger import StatedFigure
from office.imports.importing import import_file
from office.imports.undoing import undo
from office.sheets.options import Options
from registry.fees import payments, renewals
from registry.membership import admission, joining, transfers
from registry.models.applications import Application
from registry.models.facts import Dues
from registry.models.fees import Charge
from rulesets.refusal import Refusal
from tests.made_up import make_player, make_players, post, region
from tests.members.test_standing import TODAY, on_the_spot, paid_until, standing


def field(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]


def test_the_second_of_two_officers_is_told_that_nothing_changed(secretariat, bengal, signed_in):
    charge, desk = renewals.renewal_charge(bengal, paid_until(2024, 12, 31), 2026), signed_in(bengal)
    address = charge.get_absolute_url()
    cancelling = desk.get(address + "cancel/")
    payments.confirm(secretariat, charge, "Cash", TODAY)
    assert "had confirmed this already" in desk.post(address, {"paid_on": "2026-01-02"}, follow=True).text
    listed = desk.post("/fees/", {"charge": charge.pk}, follow=True).text
    assert "0 payments confirmed" in listed and "confirmed already: 1" in listed
    sent = {"reason": "Not wanted", "as_opened": field(cancelling, "as_opened")}
    assert "nothing was saved" in desk.post(address + "cancel/", sent).text
    assert Charge.objects.values_list("state", "paid_on").get() == ("paid", TODAY)


def test_a_reported_payment_is_not_used_for_another_year(bengal):
    player = paid_until(2024, 12, 31)
    payments.report(renewals.renewal_charge(bengal, player, 2027), "UTR 1", TODAY)
    with pytest.raises(Refusal, match="reported a payment for 2027"):
        renewals.record_renewals(bengal, [player], 2026, TODAY, "Cash")


def test_refunding_a_declined_application_leaves_the_next_one_paid(register, secretariat):
    first = on_the_spot(secretariat)
    payments.confirm(secretariat, first.charge)
    admission.decline(secretariat, first, "No photo")
    second = joining.apply(Application(name="Meera Iyer", region=region("WB")))
    player = admission.approve(secretariat, second, fee_arrived=True, guest=first.player)
    payments.cancel(secretariat, first.charge, "Refunded")
    assert (standing(register, player), find_faults(register)) == (("paid-up", date(2026, 12, 31)), [])


@pytest.mark.parametrize("state", ["cancelled", "due"])
def test_a_registration_that_release_1_voided_is_mended_as_if_voided_now(register, secretariat, state):
    player = admission.approve(secretariat, on_the_spot(secretariat), fee_arrived=True)
    post([player, *make_players(19)], date=TODAY)
    assert find_faults(register) == []
    Dues.objects.update(source="registration")
    Charge.objects.update(state=state)
    assert [fault.subject for fault in mend_faults(secretariat, "Upgrade")] == [player]
    assert (standing(register, player), player.awards.get().hold) == (("lapsed", None), "lapsed")
    assert find_faults(register) == []


def test_balances_that_release_1_dated_ahead_are_listed_once_for_their_import(register, secretariat, signed_in):
    sheet = "ID,Federation\n" + "".join(f"{player.number},100\n" for player in make_players(3))
    batch = import_file(secretariat, "openings", "list.csv", sheet.encode(), Options(as_at=TODAY))
    assert find_faults(register) == []
    StatedFigure.objects.exclude(date=None).update(date=date(2026, 12, 31))
    page = signed_in(secretariat).get("/corrections/faults/").text
    assert page.count("in this import: 3") == 1 and f"/moving-in/{batch.pk}/" in page
    undo(secretariat, batch, "Wrong date")
    assert find_faults(register) == []


def test_a_death_reported_late_points_to_the_transfer_after_it(register, secretariat, signed_in):
    player, desk = make_player(region=region("WB")), signed_in(secretariat)
    for code, day in (("GA", date(2026, 1, 5)), ("KL", date(2026, 3, 1))):
        transfers.request_transfer(secretariat, player, region(code), day, "Moved")
    address, form = reverse("corrections:death", args=[player.pk]), {"day": "2026-02-01", "reason": "Told late"}
    done = desk.post(address, form | {"confirm": field(desk.post(address, form), "confirm")}, follow=True)
    assert "A transfer on 1 Mar 2026 is dated after the death" in done.text
    mend_faults(secretariat, "The date of death is right")
    player.refresh_from_db()
    assert (player.region.code, player.transfers.count(), find_faults(register)) == ("GA", 1, [])
