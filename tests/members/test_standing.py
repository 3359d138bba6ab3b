"""The turns of a membership that are easily got wrong. `test_any_membership.py` plays them in every order."""

import importlib
from datetime import date

import pytest
from django.apps import apps

from awards.corrections.deaths import record_death
from awards.corrections.merges import merge
from awards.corrections.wrong_holds import find_wrong_holds
from awards.models.results import Award
from office.imports.importing import import_file
from office.imports.undoing import undo
from office.reports.changes import new_members
from office.reports.scope import ReportScope
from registry.fees import payments, renewals
from registry.fees.dues import standing_of
from registry.jobs import run_due
from registry.membership import admission, details, discipline, joining, transfers
from registry.models.applications import Application, TransferRequest
from registry.models.fees import Charge
from registry.models.players import Player
from registry.players.lookup import player_by_number
from registry.players.standing import with_standing
from rulesets.refusal import Refusal
from tests.made_up import grant, make_member, make_officer, make_player, make_players, post, region

TODAY = date(2026, 3, 10)


def paid_until(*day, **fields):
    player = make_player(region=region("WB"), **fields)
    player.dues.create(ends=date(*day))
    return player


def standing(register, player):
    found = standing_of(register, player)
    return found.state, found.paid_until


def on_the_spot(officer, name="Meera Iyer", code="WB"):
    return joining.register_on_the_spot(officer, Application(name=name, region=region(code)), reference="cash")


@pytest.mark.parametrize(
    ("years", "receipts", "then"),
    [
        ("2026", [2026], ("paid-up", date(2026, 12, 31))),
        ("2026,2027", [2026, 2027], ("paid-up", date(2027, 12, 31))),
        ("2027", [2027], ("lapsed", date(2024, 12, 31))),
    ],
)
def test_renewals_in_december_ask_which_year_a_lapsed_member_paid_for(
    register, bengal, signed_in, today, years, receipts, then
):
    today("2026-12-27")
    lapsed, punctual, desk = paid_until(2024, 12, 31), paid_until(2026, 12, 31), signed_in(bengal)
    form = {"number": [lapsed.number, punctual.number], "paid_on": "2026-12-27"}
    assert f"{lapsed}: not paid to the end of 2026" in desk.post("/members/renewals/", form).text
    assert not Charge.objects.exists()
    desk.post("/members/renewals/", form | {"years_if_owing": years})
    assert [charge.year for charge in lapsed.charges.all()] == receipts
    assert standing(register, lapsed) == then
    assert standing(register, punctual) == ("paid-up", date(2027, 12, 31))


def test_this_year_can_be_paid_after_the_next(register, bengal, signed_in, today):
    today("2026-12-27")
    player, desk = paid_until(2024, 12, 31), signed_in(bengal)
    renewals.record_renewals(bengal, [player], 2027, date(2026, 12, 27), years_if_owing=[2027])
    assert player.number in desk.get("/members/renewals/?year=2026").text
    desk.post("/members/renewals/?year=2026", {"number": player.number, "paid_on": "2026-12-27"})
    assert standing(register, player) == ("paid-up", date(2027, 12, 31))
    assert [charge.year for charge in player.charges.all()] == [2027, 2026]


def test_a_period_that_never_ends_is_paid_up(register):
    player = paid_until(2020, 12, 31)
    player.dues.create(starts=date(2021, 1, 1), ends=date.max)
    assert standing(register, player) == ("paid-up", date.max)
    assert with_standing(Player.objects.all(), register, TODAY).get().paid_until == date.max


def test_voiding_a_registrations_receipt_holds_the_points_until_it_is_paid(register, secretariat, signed_in):
    application = on_the_spot(secretariat)
    player = admission.approve(secretariat, application, fee_arrived=True)
    post([player, *make_players(19)], date=TODAY)
    payments.cancel(secretariat, application.charge, "The cheque bounced.")
    run_due()
    assert "The registration fee has not been paid" in signed_in(secretariat).get(f"/members/{player.pk}/").text
    assert (standing(register, player), player.awards.get().hold) == (("lapsed", None), "lapsed")
    payments.send_back(secretariat, application.charge, "It is still owed.")
    payments.confirm(secretariat, application.charge, "Cash", TODAY)
    run_due()
    assert (standing(register, player), player.awards.get().hold) == (("paid-up", date(2026, 12, 31)), "")


@pytest.mark.parametrize("merged_first", [True, False])
def test_a_member_who_registered_again_is_unharmed_by_the_decline_and_the_refund(register, secretariat, merged_first):
    member, application = make_player(), on_the_spot(secretariat)
    steps = [
        lambda: merge(secretariat, member, application.player, "One person"),
        lambda: admission.decline(secretariat, application, "You have an ID."),
    ]
    for step in steps if merged_first else reversed(steps):
        step()
    payments.cancel(secretariat, application.charge, "Refunded")
    member.refresh_from_db()
    assert (standing(register, member), member.hidden) == (("paid-up", None), False)


def test_a_declined_applicant_is_not_public_or_new_and_may_apply_again(register, secretariat, client, signed_in):
    application = on_the_spot(secretariat)
    player, year = application.player, ReportScope(register, None, date(2026, 1, 1), TODAY)
    assert len(new_members(year).rows) == 1
    admission.decline(secretariat, application, "The cash never came.")
    assert client.get(player.get_absolute_url()).status_code == 404
    assert new_members(year).rows == []
    with pytest.raises(Refusal, match="stays hidden"):
        details.change_details(secretariat, player, "Asked", hidden=False)
    again = joining.apply(Application(name="Meera Iyer", region=region("WB")))
    signed_in(secretariat).post(f"/members/applications/{again.pk}/", {"guest": player.pk, "fee_arrived": "on"})
    assert standing(register, player) == ("paid-up", date(2026, 12, 31))
    assert client.get(player.get_absolute_url(), follow=True).status_code == 200


def test_an_upgrade_marks_those_whom_release_1_declined(register, secretariat):
    declined, renewed = (paid_until(2025, 12, 31, joined=TODAY) for _ in range(2))
    post([declined, *make_players(19)], date=TODAY)
    renewed.dues.create(starts=TODAY, ends=date(2026, 12, 31))
    for player in (declined, renewed):
        Application.objects.create(player=player, applied_on=TODAY, state="declined")
    migration = importlib.import_module("registry.migrations.0011_declined_and_unpaid_registrations")
    migration.mark_declined(apps, None)
    assert list(Player.objects.filter(declined=True, hidden=True)) == [declined]
    assert Award.objects.get(player=declined).hold == "lapsed"
    assert not list(find_wrong_holds(register))


def test_undoing_a_list_leaves_whole_the_members_that_it_must_keep(register, secretariat):
    sheet = (
        "ID,Name,Paid until,Status,Status date,Old ID\n7,Asha Rao,31/12/2020,,,A7\n8,Bimal Das,,Deceased,1/2/2025,\n"
    )
    batch = import_file(secretariat, "players", "list.csv", f"{sheet}9,Chen Li,31/12/2020,,,\n".encode())
    asha, bimal = player_by_number("7"), player_by_number("8")
    grant(asha, date(2020, 6, 1), local=1), grant(bimal, date(2020, 6, 1), local=1)
    assert "paid-up dates and deaths" in undo(secretariat, batch, "Wrong file")
    assert set(Player.objects.all()) == {asha, bimal}
    assert (standing(register, asha), standing(register, bimal)) == (("lapsed", date(2020, 12, 31)), ("deceased", None))
    assert player_by_number("A7") == asha


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_fact_on_two_lists_stays_until_both_are_undone(register, secretariat, order):
    player = make_player()
    sheet = f"ID,Name,Paid until,Status,Status date,Mobile\n{player.number},{player.name},31/12/2020,Deceased,1/2/2025,"
    batches = [import_file(secretariat, "players", "list.csv", f"{sheet}9000{n}".encode()) for n in range(2)]
    undo(secretariat, batches[order[0]], "Wrong file")
    assert standing(register, player) == ("deceased", date(2020, 12, 31))
    undo(secretariat, batches[order[1]], "Wrong file")
    assert standing(register, player) == ("paid-up", None)


def test_a_change_of_name_cannot_be_dated_ahead(secretariat):
    with pytest.raises(Refusal, match="on or after the day"):
        details.change_name(secretariat, make_player(), "Asha Sen", date(2030, 1, 1), "Marriage")


def test_a_transfer_falls_between_joining_and_death(secretariat, bengal, kerala):
    player = make_player(region=region("WB"), joined=date(2025, 6, 1))
    with pytest.raises(Refusal, match="before the member joined"):
        transfers.request_transfer(secretariat, player, region("KL"), date(2025, 5, 31), "Moved")
    transfers.request_transfer(bengal, player, region("KL"), TODAY, "Moved")
    record_death(secretariat, player, date(2026, 2, 1), "Told by the family")
    with pytest.raises(Refusal, match="died on"):
        transfers.agree(kerala, TransferRequest.objects.get())
    transfers.refuse(kerala, TransferRequest.objects.get(), "Has died")
    assert transfers.request_transfer(secretariat, player, region("KL"), date(2025, 7, 1), "Moved")
    with pytest.raises(Refusal, match="after the transfer"):
        details.correct_joining(secretariat, player, date(2025, 8, 1), False, "Mistyped")
    import_file(
        secretariat, "players", "list.csv", f"ID,Name,Joined\n{player.number},{player.name},2025-08-01".encode()
    )
    assert Player.objects.get(pk=player.pk).joined == date(2025, 6, 1)


@pytest.mark.parametrize("starts", [date(2026, 1, 1), TODAY])
def test_reinstating_with_the_form_as_it_opens_takes_effect_today(register, secretariat, signed_in, starts):
    player, desk = make_player(), signed_in(secretariat)
    page = f"/members/penalties/{discipline.impose(secretariat, player, 'suspended', starts, None, 'Conduct').pk}/"
    desk.post(page, {"last_day": desk.get(page).context["form"]["last_day"].value() or "", "reason": "Served"})
    assert standing(register, player) == ("paid-up", None)


def test_an_expelled_member_holds_no_office_until_it_is_quashed(secretariat, bengal, signed_in):
    bengal.player = make_player(region=region("WB"))
    bengal.save()
    desk, office = signed_in(bengal), signed_in(secretariat)
    expulsion = discipline.impose(secretariat, bengal.player, "expelled", TODAY, None, "Conduct")
    assert desk.get("/members/").status_code == 403
    assert bengal not in [each.user for each in office.get("/staff/").context["page"]]
    assert "has been expelled" in office.post("/staff/appoint/director/", appointing(bengal.player.number)).text
    discipline.lift(secretariat, expulsion, None, "On appeal")
    assert desk.get("/members/").status_code == 200


def test_neither_a_state_nor_a_list_can_expel_the_secretariat_from_office(secretariat, bengal):
    player = secretariat.player = make_player(region=region("WB"))
    secretariat.save()
    with pytest.raises(Refusal, match="loses their office"):
        discipline.impose(bengal, player, "expelled", TODAY, None, "Conduct")
    import_file(secretariat, "players", "list.csv", f"ID,Name,Status\n{player.number},{player.name},Expelled".encode())
    assert not player.statuses.exists()


def appointing(who, **more):
    return {"who": who, "director_class": "National", "region": region("WB").pk, "starts": TODAY, **more}


def test_a_state_secretary_is_not_made_or_raised_as_a_director_by_their_own_hand(secretariat, bengal, signed_in):
    desk = signed_in(bengal)
    assert "make yourself a director" in desk.post("/staff/appoint/director/", appointing(bengal.username)).text
    signed_in(secretariat).post("/staff/appoint/director/", appointing(bengal.username, director_class="Club"))
    directorship = bengal.appointments.get(role="director")
    desk.post(f"/staff/{directorship.pk}/class/", {"director_class": "National", "reason": "Experience"})
    assert bengal.appointments.get(role="director").director_class == "Club"


@pytest.mark.parametrize(
    ("who", "name", "appointed"),
    [("WB7", "Asha Rao", True), ("Asha Rao (WB7)", "", True), ("WB7 asha rao", "", True), ("WB7", "Dev Sen", False)],
)
def test_a_member_is_appointed_by_id_and_name_together(secretariat, signed_in, who, name, appointed):
    player = make_player(number="WB7", name="Asha Rao")
    page = signed_in(secretariat).post("/staff/appoint/director/", appointing(who, name=name), follow=True).text
    assert Player.objects.filter(pk=player.pk, user__appointments__role="director").exists() == appointed
    assert ("belongs to Asha Rao (WB7), not to Dev Sen" in page) != appointed


def test_a_director_gives_ids_only_in_their_own_state(register):
    with pytest.raises(Refusal, match="cannot give an ID in Kerala"):
        on_the_spot(make_officer("director", region=region("WB")), code="KL")
    assert on_the_spot(make_officer("director"), code="KL").player.number == "KL000001"


def test_an_id_that_is_somebodys_user_name_is_passed_over(secretariat, bengal):
    bengal.username = "wb000001"
    bengal.save()
    application = joining.apply(Application(name="Meera Iyer", region=region("WB")))
    assert admission.approve(secretariat, application, fee_arrived=True).number == "WB000002"


def test_a_second_application_is_flagged(secretariat, signed_in):
    people = [("Meera Iyer", 1961), ("Meera K Iyer", 1961), ("Meera Iyer", 1990), ("Dev Sen", 1961)]
    first, second, *_others = (
        joining.apply(Application(name=name, born=date(year, 4, 9), region=region("WB"))) for name, year in people
    )
    desk = signed_in(secretariat)
    assert desk.get("/members/applications/").text.count("May have applied twice") == 2
    assert f'href="/members/applications/{first.pk}/"' in desk.get(f"/members/applications/{second.pk}/").text


def test_a_renewal_reported_before_a_transfer_is_settled_by_the_old_state_or_follows_the_member(
    register, secretariat, bengal, kerala, signed_in
):
    player = paid_until(2025, 12, 31)
    charge = renewals.renewal_charge(make_member(player), player, 2026)
    payments.report(charge, "UTR 1", TODAY)
    transfers.request_transfer(secretariat, player, region("KL"), TODAY, "Moved")
    form = {"number": player.number, "paid_on": TODAY}
    assert "is with West Bengal, which must confirm it" in signed_in(kerala).post("/members/renewals/", form).text
    assert f'href="/members/{player.pk}/"' not in signed_in(bengal).get(charge.get_absolute_url()).text
    payments.send_back(bengal, charge, "Not on the statement")
    signed_in(kerala).post("/members/renewals/", form)
    assert (Charge.objects.get().receipt, standing(register, player)[0]) == ("BFI-KL-000001", "paid-up")
