"""What happens to a member between the club's collecting their dues and the office's confirming them."""

from datetime import date

import pytest

from awards.corrections.deaths import record_death
from awards.corrections.merges import merge, undo_merge
from office.privacy.erasure import erase, erasure_warnings
from registry.fees import club_renewals, payments, renewals
from registry.fees.cautions import cautions_for
from registry.models.notices import Notice
from rulesets.refusal import Refusal
from tests.bank.test_matching import Treasurer
from tests.clubs.test_renewals import PAID_ON, states
from tests.made_up import make_member


def test_each_door_says_whom_the_payment_no_longer_renews_as_asked(
    register, secretariat, club, secretary, treasurer, lapsed, client, signed_in, today
):
    today("2026-03-31")
    paid_too, died, erased = lapsed
    own = renewals.renewal_charge(treasurer, paid_too, 2026)
    club_renewals.collect(secretary, club, [(player, 2026) for player in lapsed])
    (sent,) = club_renewals.send_on(secretary, club)
    payments.report(own, "UTR 1", PAID_ON)
    assert "also reported a payment of their own" in signed_in(secretary).get(sent.get_absolute_url()).text
    payments.confirm(treasurer, own)
    record_death(secretariat, died, PAID_ON, "Told by the family")
    assert any("Lakeside has collected" in each for each in erasure_warnings(register, erased))
    erase(secretariat, erased, "Asked")
    assert died.name not in client.get(sent.get_absolute_url()).text
    desk, bank = signed_in(treasurer), Treasurer(client, register)
    for page in (desk.get(sent.get_absolute_url()), desk.get("/fees/?state=due"), bank.upload((bank.note(sent), 600))):
        assert f"{paid_too} is paid up for 2026 without this, so it will count for 2027" in page.text
        assert page.text.count("is no longer a member") == 2
    payments.confirm(treasurer, sent)
    assert paid_too.dues.last().ends == date(2027, 12, 31)
    assert not erased.notices.exists()


def test_a_member_sees_that_the_club_has_their_dues(club, secretary, lapsed, signed_in):
    account = make_member(lapsed[0])
    own = renewals.renewal_charge(account, lapsed[0], 2026)
    club_renewals.collect(secretary, club, [(lapsed[0], 2026)])
    page = signed_in(account).get(f"/members/{lapsed[0].pk}/dues/").text
    assert "Lakeside collected the dues for 2026" in page and "Pay for 2026" not in page and "Pay for 2027" in page
    assert "This would pay them twice" in signed_in(account).get(own.get_absolute_url()).text


def test_dues_held_over_the_new_year_count_for_the_years_that_were_said(
    register, club, secretary, treasurer, lapsed, today
):
    today("2026-12-27")
    club_renewals.collect(secretary, club, [(lapsed[0], 2026), (lapsed[0], 2027)])
    (sent,) = club_renewals.send_on(secretary, club)
    club_renewals.collect(secretary, club, [(lapsed[1], 2026)])
    today("2027-01-03")
    with pytest.raises(Refusal, match="2026 is over"):
        club_renewals.send_on(secretary, club)
    assert cautions_for(register, {sent: date(2026, 12, 28)})[sent] == []
    assert [text[-5:-1] for text in cautions_for(register, {sent: date(2027, 1, 2)})[sent]] == ["2027", "2028"]
    payments.confirm(treasurer, sent, "UTR 1", date(2027, 1, 2))
    assert [row.year for row in sent.collected.all()] == [2027, 2028]


def test_taking_a_renewal_off_twice_is_explained(club, secretary, lapsed, signed_in):
    club_renewals.collect(secretary, club, [(lapsed[0], 2026)])
    address = f"/my-club/{club.pk}/renewals/{club.collected_renewals.get().pk}/take-off/"
    assert "is off the list" in signed_in(secretary).post(address, follow=True).text
    assert "no longer waiting" in signed_in(secretary).post(address, follow=True).text


def test_two_records_of_one_person_are_not_sent_on_twice(secretariat, club, secretary, lapsed):
    club_renewals.collect(secretary, club, [(player, 2026) for player in lapsed[:2]])
    merge(secretariat, *lapsed[:2], "One person")
    with pytest.raises(Refusal, match="collected twice"):
        club_renewals.send_on(secretary, club)


@pytest.mark.parametrize("through_club", [True, False])
def test_a_year_paid_during_a_merge_goes_back_to_who_paid(register, secretariat, club, secretary, lapsed, through_club):
    payer, other, kept = lapsed
    if through_club:
        club_renewals.collect(secretary, club, [(payer, 2026), (other, 2026)])
        charges = club_renewals.send_on(secretary, club)
    else:
        charges = [renewals.renewal_charge(secretariat, player, 2026) for player in (payer, other)]
    made = merge(secretariat, kept, payer, "One person")
    payments.confirm_all(secretariat, charges)
    undo_merge(secretariat, made, "Two people")
    assert states(register, lapsed) == ["paid-up", "paid-up", "lapsed"]


def test_those_who_were_told_of_a_receipt_are_told_that_it_is_void(secretary, treasurer, lapsed, sent, signed_in):
    payments.confirm(treasurer, sent)
    payments.cancel(treasurer, sent, "The cheque bounced")
    told = Notice.objects.filter(subject__contains="no longer count")
    assert {each.player or each.user for each in told} == {secretary, *lapsed[:2]}
    page = signed_in(treasurer).get(sent.get_absolute_url()).text
    assert "It renews" not in page and "It is still owed" not in page
