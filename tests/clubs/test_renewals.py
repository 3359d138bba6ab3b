"""Renewals that a club collects and sends on as one payment."""

import datetime

import pytest
from django.core.exceptions import PermissionDenied

from awards.corrections.merges import merge
from awards.models.results import Award
from registry.fees import club_renewals, payments, renewals
from registry.fees.dues import standing_of
from registry.jobs import run_due
from registry.models.facts import Dues, Status
from registry.models.fees import Charge
from registry.models.notices import Notice
from rulesets.refusal import Refusal
from tests.bank.test_matching import Treasurer
from tests.made_up import make_club, make_member, make_officer, make_player, make_players, post, region

PAID_ON = datetime.date(2026, 3, 1)


def states(register, players):
    return [standing_of(register, player).state for player in players]


def test_one_confirmation_renews_each_member_and_voiding_takes_it_back(
    register, club, secretary, treasurer, lapsed, sent
):
    assert (sent.hundredths, sent.region, sent.payer) == (40_000, club.region, "Lakeside")
    payments.report(sent, "UTR 1", PAID_ON)
    assert states(register, lapsed) == ["lapsed"] * 3
    payments.confirm(treasurer, sent)
    payments.confirm(treasurer, sent)
    assert states(register, lapsed) == ["paid-up", "paid-up", "lapsed"]
    assert (Charge.objects.get().receipt, Dues.objects.filter(source=sent.source).count()) == ("BFI-WB-000001", 2)
    assert Notice.objects.filter(player__in=lapsed).count() == 2 and Notice.objects.filter(user=secretary).exists()

    payments.cancel(treasurer, sent, "The cheque bounced")
    assert states(register, lapsed) == ["lapsed"] * 3
    with pytest.raises(Refusal, match="back on the club's list"):
        payments.send_back(treasurer, sent, "Still owed")
    assert [charge.hundredths for charge in club_renewals.send_on(secretary, club)] == [40_000]


def test_it_gives_the_same_period_and_points_as_paying_the_office(club, treasurer, lapsed, sent):
    post([*lapsed, *make_players(17)], date=datetime.date(2026, 3, 5))
    theirs = Award.objects.filter(player__in=lapsed, hundredths__gt=0)
    assert set(theirs.values_list("hold", flat=True)) == {"lapsed"}
    payments.confirm(treasurer, sent, "UTR 1", PAID_ON)
    renewals.record_renewals(treasurer, [lapsed[2]], 2026, PAID_ON)
    run_due()
    assert len({tuple(player.dues.values_list("starts", "ends")) for player in lapsed}) == 1
    assert set(theirs.values_list("hold", flat=True)) == {""}


def test_next_year_is_not_taken_from_one_who_owes_this_year(register, club, secretary, treasurer, lapsed, today):
    today("2026-12-27")
    with pytest.raises(Refusal, match="would stay lapsed"):
        club_renewals.collect(secretary, club, [(lapsed[0], 2027)])
    club_renewals.collect(secretary, club, [(lapsed[0], 2027), (lapsed[0], 2026)])
    club_renewals.take_off(secretary, club.collected_renewals.get(year=2026))
    with pytest.raises(Refusal, match="would stay lapsed"):
        club_renewals.send_on(secretary, club)
    club_renewals.collect(secretary, club, [(lapsed[0], 2026)])
    payments.confirm_all(treasurer, club_renewals.send_on(secretary, club))
    assert standing_of(register, lapsed[0]).paid_until == datetime.date(2027, 12, 31)


def test_nobody_pays_twice(club, secretary, treasurer, lapsed):
    first, second, third = lapsed
    own, reported = (renewals.renewal_charge(treasurer, player, 2026) for player in (first, second))
    payments.report(reported, "UTR 2", PAID_ON)
    with pytest.raises(Refusal, match="payment of their own"):
        club_renewals.collect(secretary, club, [(first, 2026), (second, 2026)])
    assert not club.collected_renewals.exists()
    club_renewals.collect(secretary, club, [(first, 2026), (third, 2026)])
    with pytest.raises(Refusal, match="have been collected"):
        club_renewals.collect(secretary, club, [(first, 2026)])
    with pytest.raises(Refusal, match="Lakeside has collected"):
        renewals.renewal_charge(make_member(third), third, 2026)
    payments.confirm_all(treasurer, club_renewals.send_on(secretary, club))
    assert Charge.objects.get(pk=own.pk).state == "cancelled"
    with pytest.raises(Refusal, match="nothing to send"):
        club_renewals.send_on(secretary, club)
    with pytest.raises(Refusal, match="no dues to pay"):
        club_renewals.collect(secretary, club, [(first, 2026)])


def test_a_member_who_has_died_stops_the_payment_and_one_who_has_moved_is_paid_for_there(club, secretary, lapsed):
    club_renewals.collect(secretary, club, [(player, 2026) for player in lapsed])
    Status.objects.create(player=lapsed[0], kind="deceased", starts=PAID_ON)
    lapsed[1].region = region("KL")
    lapsed[1].save()
    with pytest.raises(Refusal, match="not a member who can renew"):
        club_renewals.send_on(secretary, club)
    club_renewals.take_off(secretary, lapsed[0].collected_renewals.get())
    sent = club_renewals.send_on(secretary, club)
    assert {charge.region.code: charge.hundredths for charge in sent} == {"KL": 20_000, "WB": 20_000}


def test_only_an_unpaid_payment_can_be_withdrawn(club, secretary, sent):
    with pytest.raises(Refusal, match="no longer waiting"):
        club_renewals.take_off(secretary, sent.collected.first())
    club_renewals.withdraw(secretary, club, sent)
    (again,) = club_renewals.send_on(secretary, club)
    payments.report(again, "UTR 1", PAID_ON)
    with pytest.raises(Refusal, match="has not been made"):
        club_renewals.withdraw(secretary, club, again)


def test_each_keeps_to_their_own_part(club, secretary, treasurer, lapsed, sent):
    with pytest.raises(PermissionDenied):
        payments.confirm(secretary, sent)
    with pytest.raises(PermissionDenied):
        club_renewals.collect(make_officer("club", club=make_club()), club, [(lapsed[2], 2026)])
    with pytest.raises(Refusal, match="home club"):
        club_renewals.collect(secretary, club, [(make_player(), 2026)])
    treasurer.player = lapsed[0]
    treasurer.save()
    with pytest.raises(Refusal, match="your own"):
        payments.confirm(treasurer, sent)


def test_a_renewal_follows_a_merged_record(register, club, secretariat, treasurer, lapsed, sent):
    merge(secretariat, lapsed[2], lapsed[0], "One person")
    payments.confirm(treasurer, sent)
    assert states(register, [lapsed[2]]) == ["paid-up"]


def test_the_pages_collect_send_on_and_name_the_members_only_to_officers(
    club, secretary, treasurer, lapsed, signed_in, client
):
    desk, page = signed_in(secretary), f"/my-club/{club.pk}/renewals/"
    offered = [value for _player, years in desk.get(page).context["owing"] for value in years]
    assert offered == [f"{player.pk}:2026" for player in sorted(lapsed, key=lambda each: each.search_name)]
    assert "list has changed" in desk.post(page, {"paid": [offered[0], "0:2026"]}).text
    desk.post(page, {"paid": offered[:2]})
    assert len(desk.get(page).context["owing"]) == 1
    payment = desk.post(page + "send-on/").url
    name = Charge.objects.get().collected.first().player.name
    assert name in desk.get(payment).text and name not in client.get(payment).text
    signed_in(treasurer).post(payment, {"paid_on": "2026-03-10"})
    assert Charge.objects.get().state == "paid"


def test_one_line_of_the_banks_statement_settles_it(register, client, lapsed, sent, today):
    today("2026-03-31")
    Charge.objects.update(raised_at="2026-03-10T00:00Z")
    treasurer = Treasurer(client, register)
    treasurer.pay((treasurer.note(sent), 400))
    assert states(register, lapsed) == ["paid-up", "paid-up", "lapsed"]
