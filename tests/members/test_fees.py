import io
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from pypdf import PdfReader

from awards.models.results import Award
from registry.fees import club_renewals, payments, renewals
from registry.fees.charges import raise_charge
from registry.jobs import enqueue, run_due
from registry.models.fees import Charge
from registry.models.notices import Notice
from registry.models.register import Register
from registry.players.facts import holds_on
from rulesets.refusal import Refusal
from tests.made_up import make_club, make_member, make_player, make_players, post, region
from tournaments.models.calendar import Tournament


def paid_until(day, **fields):
    player = make_player(**{"region": region("WB")} | fields)
    player.dues.create(ends=date.fromisoformat(day))
    return player


def is_held(player, day):
    return bool(holds_on(Register.current(), [player], date.fromisoformat(day)))


def test_a_member_renews_with_their_state_and_the_gap_stays_held(bengal, kerala, signed_in):
    player = paid_until("2025-12-31")
    member = signed_in(make_member(player))
    assert "Your membership has lapsed" in member.get("/home/").text
    page = member.post(f"/members/{player.pk}/dues/", {"year": 2026}, follow=True).text
    assert "₹200" in page and "to West Bengal" in page
    charge = Charge.objects.get()
    member.post(charge.get_absolute_url(), {"reference": "UTR 1", "paid_on": "2026-03-05"})
    assert is_held(player, "2026-03-06")

    assert signed_in(kerala).post("/fees/", {"charge": charge.pk}).status_code == 403
    signed_in(bengal).post("/fees/", {"charge": charge.pk})
    days = ("2025-12-31", "2026-01-01", "2026-03-04", "2026-03-05", "2026-12-31", "2027-01-01")
    assert [is_held(player, day) for day in days] == [False, True, True, False, False, True]


@pytest.mark.parametrize(
    ("until", "grace", "year", "period"),
    [
        ("2026-12-31", 0, 2027, ("2027-01-01", "2027-12-31")),
        ("2026-03-31", 0, 2026, ("2026-04-01", "2026-12-31")),
        ("2025-12-31", 69, 2026, ("2026-01-01", "2026-12-31")),
        ("2025-12-31", 68, 2026, ("2026-03-10", "2026-12-31")),
        ("2019-12-31", 0, 2026, ("2026-03-10", "2026-12-31")),
    ],
)
def test_the_period_that_a_renewal_buys(bengal, until, grace, year, period):
    Register.objects.update(grace_days=grace)
    player = paid_until(until)
    renewals.record_renewals(bengal, [player], year, date(2026, 3, 10))
    assert (str(player.dues.last().starts), str(player.dues.last().ends)) == period


def test_a_slow_confirmation_releases_points_won_since_the_payment_and_voiding_holds_them_again(bengal):
    player = paid_until("2025-12-31")
    field = [player, *make_players(19)]
    post(field, date=date(2026, 2, 1)), post(field, date=date(2026, 3, 1))

    def holds():
        run_due()
        return list(Award.objects.filter(player=player).order_by("pk").values_list("hold", flat=True))

    (charge,) = renewals.record_renewals(bengal, [player], 2026, date(2026, 2, 15))
    assert holds() == ["lapsed", ""]
    payments.cancel(bengal, charge, "The cheque bounced.")
    assert holds() == ["lapsed", "lapsed"]


def test_bulk_renewals_have_their_own_receipts_and_a_repeat_adds_nothing(bengal, secretariat, register, signed_in):
    players = [paid_until("2025-12-31") for _ in range(3)]
    payments.confirm(secretariat, raise_charge(register, "claim", player=players[0]))
    form = {
        "number": players[0].number,
        "pasted": f"{players[1].number}, 0{players[2].number}",
        "paid_on": "2026-03-10",
    }
    for _ in range(2):
        signed_in(bengal).post("/members/renewals/?year=2026", form)
    receipts = ["BFI-000001", "BFI-WB-000001", "BFI-WB-000002", "BFI-WB-000003"]
    assert list(Charge.objects.values_list("receipt", flat=True)) == receipts
    assert signed_in(secretariat).get("/fees/?state=paid").context["total"] == 1000_00
    assert signed_in(bengal).get("/fees/?state=paid").context["total"] == 600_00


def test_bulk_renewals_are_all_or_none(bengal, signed_in):
    own, other = paid_until("2025-12-31"), paid_until("2025-12-31", region=region("KL"))
    with pytest.raises(PermissionDenied):
        renewals.record_renewals(bengal, [own, other], 2026, date(2026, 3, 10))
    page = signed_in(bengal).post("/members/renewals/", {"pasted": f"{own.number}\nZZ9", "paid_on": "2026-03-10"})
    assert "nobody has these IDs: ZZ9" in page.text
    assert not Charge.objects.exists()


def test_a_charge_is_sent_back_reported_again_and_receipted_once(register, secretariat, bengal):
    charge = raise_charge(register, "claim", player=paid_until("2026-12-31"))
    with pytest.raises(PermissionDenied):
        payments.confirm(bengal, charge)
    with pytest.raises(Refusal, match="future"):
        payments.report(charge, "UTR 1", date(2026, 3, 11))
    payments.report(charge, "UTR 1", date(2026, 3, 9))
    payments.send_back(secretariat, charge, "Not on the statement.")
    payments.report(charge, "UTR 2", date(2026, 3, 9))
    for _ in range(2):
        payments.confirm(secretariat, charge)
    assert (charge.receipt, charge.reference) == ("BFI-000001", "UTR 2")
    with pytest.raises(Refusal, match="already paid"):
        payments.report(charge, "UTR 3", date(2026, 3, 9))


def test_a_voided_receipt_keeps_its_number_and_no_longer_prints(register, secretariat, client):
    void, good = (raise_charge(register, "online-organiser", payer="Made-up Online") for _ in range(2))
    payments.confirm(secretariat, void)
    payments.cancel(secretariat, void, "Confirmed in error.")
    payments.confirm(secretariat, good)
    assert good.receipt == "BFI-000002"
    assert client.get(f"{void.get_absolute_url()}receipt.pdf").status_code == 404
    payments.send_back(secretariat, void, "It is still owed.")
    payments.confirm(secretariat, void)
    assert void.receipt == "BFI-000001"


def test_each_reminder_goes_once_and_only_to_those_who_need_it(register, today):
    player, dead = paid_until("2026-12-31"), paid_until("2026-12-31")
    dead.statuses.create(kind="deceased", starts=date(2026, 6, 1))
    paid_until("2027-12-31"), paid_until("2020-12-31"), make_player()
    counts = []
    for day in ("2026-11-30", "2026-12-02", "2026-12-03", "2026-12-24", "2026-12-31", "2027-01-01", "2027-01-02"):
        today(day)
        enqueue("remind-of-dues")
        run_due()
        counts.append(Notice.objects.count())
    assert counts == [0, 1, 1, 2, 2, 3, 3]
    assert set(Notice.objects.values_list("player", flat=True)) == {player.pk}


def test_the_secretariat_waives_dues_and_corrects_periods_by_hand(secretariat, bengal, signed_in):
    player, office = paid_until("2025-12-31"), signed_in(secretariat)
    charge = renewals.renewal_charge(bengal, player, 2026)
    office.post(f"{charge.get_absolute_url()}waive/", {"reason": "Honorary member"})
    assert [is_held(player, day) for day in ("2026-03-09", "2026-03-10")] == [True, False]
    gap = {"starts": "2026-01-01", "ends": "2026-03-09", "reason": "Paid at the old office"}
    assert signed_in(bengal).post(f"/members/{player.pk}/dues/period/", gap).status_code == 403
    office.post(f"/members/{player.pk}/dues/period/", gap)
    assert not is_held(player, "2026-03-09")
    office.post(f"/members/periods/{player.dues.get(ends=gap['ends']).pk}/strike/", {"reason": "Another member's"})
    assert is_held(player, "2026-03-09")


def test_a_capitation_fee_leads_back_to_its_tournament_and_its_receipt_is_in_lakhs(register, secretariat, signed_in):
    charge = Charge.objects.create(fee="capitation", label="Capitation", hundredths=100_000_00, payer="Made-up Club")
    tournament = Tournament.objects.create(name="Open", starts="2026-09-01", ends="2026-09-01", charge=charge)
    office = signed_in(secretariat)
    page = office.post(charge.get_absolute_url(), {"paid_on": "2026-03-10"}, follow=True)
    assert f'href="{tournament.get_absolute_url()}"' in page.text
    receipt = office.get(f"{charge.get_absolute_url()}receipt.pdf").content
    assert "1,00,000.00" in PdfReader(io.BytesIO(receipt)).pages[0].extract_text()


def test_renewals_open_on_next_year_as_this_one_runs_out(bengal, signed_in, today):
    secretary = signed_in(bengal)
    assert "Renewals for 2026" in secretary.get("/members/renewals/").text
    today("2026-12-01")
    assert "Renewals for 2027" in secretary.get("/members/renewals/").text
    assert "Renewals for 2026" in secretary.get("/members/renewals/?year=2026").text


def test_an_officer_leaves_their_own_renewal_to_a_colleague(bengal, secretariat, signed_in):
    bengal.player, other = paid_until("2025-12-31"), paid_until("2025-12-31")
    bengal.save()
    Register.objects.update(fee_amounts={"renewal": 10000})
    charge, new_year = renewals.renewal_charge(bengal, bengal.player, 2026), date(2026, 1, 1)
    for attempt in (
        lambda: payments.confirm(bengal, charge, "Cash", new_year),
        lambda: payments.waive(bengal, charge, "For my services"),
        lambda: renewals.record_renewals(bengal, [other, bengal.player], 2026, new_year),
    ):
        with pytest.raises(Refusal, match="your own"):
            attempt()
    signed_in(bengal).post(charge.get_absolute_url(), {"reference": "Cash", "paid_on": new_year})
    assert (Charge.objects.get().state, is_held(bengal.player, "2026-03-01")) == ("reported", True)
    payments.confirm(secretariat, charge)
    assert not is_held(bengal.player, "2026-03-01")
    Register.objects.update(self_approval=True)
    assert len(renewals.record_renewals(bengal, [bengal.player], 2027, new_year)) == 1


def test_a_period_is_not_recorded_twice(secretariat):
    player = make_player()
    renewals.state_period(secretariat, player, None, date(2026, 12, 31), "Cash")
    with pytest.raises(Refusal, match="on record already"):
        renewals.state_period(secretariat, player, None, date(2026, 12, 31), "Cash, by the back button")


def test_no_reminder_goes_to_a_member_whose_club_has_reported_its_payment(secretariat, today):
    club = make_club()
    through_club, other = paid_until("2026-12-31"), paid_until("2026-12-31")
    club.players.add(through_club, other)
    today("2026-12-10")
    club_renewals.collect(secretariat, club, [(through_club, 2027)])
    payments.report(club_renewals.send_on(secretariat, club)[0], "UTR 1", date(2026, 12, 10))
    enqueue("remind-of-dues")
    run_due()
    assert [notice.player for notice in Notice.objects.filter(subject="Your dues run out soon")] == [other]
