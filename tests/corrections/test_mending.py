"""`verify` names what was changed without its effects, and no more. Rows are written as the old admin wrote them."""

from datetime import date, timedelta

import pytest

from awards.closings.grading import remove_grade, set_grade
from awards.corrections.deaths import record_death
from awards.corrections.events import restore_event, void_event
from awards.corrections.mending import mend_faults
from awards.corrections.merges import merge, undo_merge
from awards.corrections.rulings import rule_on
from awards.verification import differences
from office.privacy.erasure import erase
from registry import federation, jobs
from registry.fees import renewals
from registry.membership import discipline
from registry.models.facts import Dues, Honour, Status
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.users import User
from registry.players.facts import grades_on
from rulesets.refusal import Refusal
from tests.corrections.records import award_in, close, event_of, lapse, points
from tests.made_up import DAY, grant, make_club, make_member, make_player, make_players

EVE, MORROW = DAY - timedelta(days=1), DAY + timedelta(days=1)


@pytest.fixture
def players():
    return make_players(20)


def named():
    return "\n".join(differences())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda player: player.statuses.create(kind="suspended", starts=DAY), "Suspended"),
        (lambda player: player.statuses.create(kind="deceased", starts=EVE), "having died"),
        (lapse, "lapsed"),
        (lambda player: Player.objects.filter(pk=player.pk).update(joined=MORROW), "Not registered"),
    ],
)
def test_an_award_that_should_be_held_is_named_and_mended_and_so_is_the_reverse(secretariat, players, change, cause):
    event_of(players, "A")
    change(players[0])
    (line,) = differences()
    assert line.startswith(f"Player {players[0].number}: the award of 1.50 ")
    assert "(A, 2025-06-07) is paid, but should be held" in line and cause in line
    mend_faults(secretariat, "Checked")
    assert (points(players[0]), points(players[1]), named()) == (0, 150, "")

    Status.objects.all().delete(), Dues.objects.update(ends=DAY), Player.objects.update(joined=None)
    assert "but should be paid" in named()
    mend_faults(secretariat, "Checked")
    assert (points(players[0]), named()) == (150, "")
    with pytest.raises(Refusal, match="nothing here"):
        mend_faults(secretariat, "Again")


def test_dues_that_were_judged_once_are_no_fault(secretariat, players, today):
    renewed, listed, excused, graced, doubled, _waiting = players[:6]
    for player in (renewed, listed, excused):
        lapse(player)
    graced.dues.create(ends=EVE)
    event = event_of(players[:2] + players[2:], "A")
    event_of([doubled, *players[5:], *make_players(4)], "B")
    federation.change_details(secretariat, grace_days=30)
    renewals.state_period(secretariat, renewed, MORROW, date(2026, 12, 31), "Renewed")
    listed.dues.create(ends=date(2026, 12, 31), source="import:1")  # as release 1 imported a later list
    rule_on(secretariat, award_in(event, entry=1), "A plea", pay=True)
    lapse(duplicate := make_player())
    made = merge(secretariat, doubled, duplicate, "One person")
    jobs.run_due()
    assert ([points(player) for player in players[:5]], named()) == ([0, 0, 135, 0, 150], "")
    undo_merge(secretariat, made, "Two people")
    assert named() == ""


def test_a_change_whose_job_has_not_run_yet_is_no_fault(secretariat, players):
    event_of(players)
    discipline.impose(secretariat, players[0], "suspended", DAY, None, "Minute 2")
    assert (points(players[0]), named()) == (150, "")


def test_an_award_that_is_lost_for_good_stays_so(secretariat, players, today):
    period = lapse(players[0])
    event_of(players)
    today(2027, 1, 1)
    renewals.correct_period(secretariat, period, None, DAY, "Found a receipt")
    jobs.run_due()
    assert (points(players[0]), named()) == (0, "")


def test_dues_corrected_while_an_event_is_void_count_when_it_is_restored(secretariat, players):
    period, event = lapse(players[0]), event_of(players)
    void_event(secretariat, event, "Doubts")
    renewals.correct_period(secretariat, period, None, DAY, "Found a receipt")
    jobs.run_due()
    restore_event(secretariat, event, "None left")
    assert points(players[0]) == 150


def test_an_undated_mark_that_release_1_imported_holds_no_earlier_award(players):
    event_of(players)
    players[0].statuses.create(kind="suspended", starts=date(2020, 4, 1), start_estimated=True, source="import:1")
    assert named() == ""


def test_accounts_erasures_and_wins_are_mended(secretariat, players):
    dead, alive, erased = players[-3:]
    accounts = [make_member(dead), make_member(alive)]
    event_of(make_players(100), "N", scale="winter-national", date=date(2019, 1, 31), boards=60)
    record_death(secretariat, alive, DAY, "A mistake")
    erase(secretariat, erased, "Asked")
    wins = set(Honour.objects.values_list("player", "kind", "date"))
    alive.statuses.all().delete()
    dead.statuses.create(kind="deceased", starts=DAY)
    Player.objects.filter(pk=erased.pk).update(hidden=False, email="made-up@example.org")
    Honour.objects.first().delete()
    for words in ("account is open", "no longer on record", "erased, but is not hidden", "the win in"):
        assert words in named()
    assert len(mend_faults(secretariat, "Checked")) == 4
    assert [User.objects.get(pk=account.pk).is_active for account in accounts] == [False, True]
    assert Player.objects.values_list("hidden", "email").get(pk=erased.pk) == (True, "")
    assert set(Honour.objects.values_list("player", "kind", "date")) == wins


@pytest.mark.federation("nibu")
def test_a_yearly_grade_that_was_edited_is_kept_as_a_decision_and_a_deleted_one_comes_back(secretariat):
    edited, moved, deleted, decided, erased, _untouched = players = make_players(6)
    for player in players:
        grant(player, date(2024, 6, 1), red="120")
    close(2025)
    day = edited.grades.get().starts
    set_grade(secretariat, decided, "Novice", day, "Minute 4")
    erase(secretariat, erased, "Asked")
    assert named() == ""
    (
        edited.grades.update(grade="Novice"),
        moved.grades.update(starts=day + timedelta(days=9)),
        deleted.grades.all().delete(),
    )
    assert (named().count("is not what"), named().count("is not on record")) == (2, 2)
    mend_faults(secretariat, "Checked")
    assert [grades_on([each.pk], day)[each.pk] for each in players[:4]] == ["Novice", "Expert", "Expert", "Novice"]
    remove_grade(secretariat, edited.grades.get(), "Never decided")
    assert (edited.grades.get().grade, named()) == ("Expert", "")


def test_the_background_check_tells_the_page_whose_holds_to_judge(client, secretariat, players):
    client.force_login(secretariat)
    event_of(players)

    def after_a_check():
        jobs.enqueue("check-holds")
        jobs.run_due()
        return client.get("/corrections/faults/")

    assert "No fault was found" not in client.get("/corrections/faults/").text
    assert "No fault was found" in after_a_check().text
    players[0].statuses.create(kind="suspended", starts=DAY)
    assert [fault.subject for fault in after_a_check().context["mendable"]] == [players[0]]
    mend_faults(secretariat, "Checked")
    assert "No fault was found" in client.get("/corrections/faults/").text


def test_holds_are_checked_once_a_night_and_the_page_reads_that_check(client, secretariat, players):
    event_of(players)
    players[0].statuses.create(kind="suspended", starts=DAY)
    jobs.enqueue_daily()
    jobs.run_due()
    assert not Job.objects.filter(name="check-holds").exists()
    assert Job.objects.get(name="verify").message.endswith(": 1")
    client.force_login(secretariat)
    assert [fault.subject for fault in client.get("/corrections/faults/").context["mendable"]] == [players[0]]
    mend_faults(secretariat, "Checked")


def test_the_page_previews_then_mends_and_links_to_what_needs_a_decision(client, secretariat, players):
    client.force_login(secretariat)
    User.objects.filter(pk=secretariat.pk).update(player=players[1])
    event_of(players)
    merge(secretariat, players[-1], players[-2], "One person")
    penalties = [player.statuses.create(kind="suspended", starts=DAY) for player in players[:2]]
    impossible = [
        players[2].statuses.create(kind="suspended", starts=DAY, ends=EVE),
        players[-2].statuses.create(kind="suspended", starts=MORROW),
        players[3].dues.create(starts=date(2027, 1, 1), ends=DAY),
        make_club().affiliations.create(starts=DAY, ends=EVE),
    ]
    unchecked = client.get(address := "/corrections/faults/")
    assert ("have not been checked yet" in unchecked.text, unchecked.context["mendable"]) == (True, [])
    client.post(address, {"check": ""})
    jobs.run_due()
    page = client.get(address)
    assert (page.text.count("ends before it starts"), "ask a colleague" in page.text) == (3, True)
    assert [client.get(link).status_code for _fault, link in page.context["left"] if link] == [200] * 4
    shown = client.post(address, {"reason": "Checked"})
    assert ([each.total_after for each in shown.context["preview"].players], points(players[0])) == ([0], 150)
    client.post(address, {"reason": "Checked", "confirm": shown.context["shown"]})
    assert [points(player) for player in players[:2]] == [0, 150]
    for row in (penalties[1], *impossible):
        row.delete()
    assert "No fault was found" in client.get(address).text
