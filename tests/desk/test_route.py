import datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from registry.jobs import run_due
from registry.models.audit import AuditEntry
from registry.models.notices import Notice
from registry.models.register import Register
from tests.desk.acting import Visitor, latest, points_of, sheet_of
from tests.made_up import DAY, draft_of, make_member, make_officer, make_players, region
from tournaments.models.events import Event
from tournaments.results import drafts


def test_a_file_goes_from_the_director_to_the_ledger_once(director, state, office, players):
    revision = director.send(sheet_of(players))
    preview = director.get(revision.path).text
    assert f"{players[0].name} · {players[0].number} · {players[0].region}" in preview
    assert "12 pairs × 0.15 = 1.8 for first place." in preview

    for _click in range(2):
        director.press(revision, "submit")
    assert revision.name in state.get("/desk/queue/").text
    assert revision.name not in office.get("/desk/queue/").text
    for _click in range(2):
        state.press(revision, "forward", **{"from": "region"})
    for _click in range(2):
        office.press(revision, "approve")
        run_due()

    assert points_of(players[0]) == 180
    assert [decision.action for decision in revision.decisions.all()] == ["submitted", "forwarded", "approved"]
    assert f'href="/events/{revision.event_id}/"' in director.get(revision.path).text
    assert "Approved by" in state.get(f"/events/{revision.event_id}/").text
    assert "Approved by" not in Client().get(f"/events/{revision.event_id}/").text


def test_a_return_needs_a_reason_and_reaches_the_sender(director, state, players):
    revision = director.send(sheet_of(players))
    director.press(revision, "submit")
    assert "is waiting for you" in Notice.objects.get(user=state.user).subject
    state.press(revision, "return", reason=" ")
    assert revision.state == "waiting"
    state.press(revision, "return", reason="Wrong date")
    assert "Wrong date" in Notice.objects.get(user=director.user).body
    assert "Wrong date" in director.get(revision.path).text
    director.fill(f"{revision.path}details/", date="2025-06-08")
    director.press(revision, "submit")
    assert (revision.waiting_for, revision.date.day) == ("region", 8)


def test_another_state_can_neither_see_nor_touch_it(director, players):
    revision = director.send(sheet_of(players))
    director.press(revision, "submit")
    for stranger in Visitor(make_officer("region", region=region("WB"))), Visitor(make_officer("director")):
        assert revision.name not in stranger.get("/desk/queue/?elsewhere").text + stranger.get("/desk/results/").text
        for page in ("", "original/", "rows/0/", "again/"):
            assert stranger.get(revision.path + page).status_code == 404
        for button in ("forward", "return", "approve", "waive", "withdraw"):
            assert stranger.press(revision, button, reason="Because").status_code == 404
        assert stranger.post(f"/desk/events/{revision.event_id}/amend/").status_code == 404
        stranger.post("/desk/queue/pass-on/", {"result": f"{revision.pk}:region"})
    assert director.press(revision, "forward").status_code == 403
    assert Visitor(make_member(players[0])).get(f"{revision.path}original/").status_code == 403
    assert Client().get(f"{revision.path}original/").status_code == 302
    assert revision.waiting_for == "region"
    assert director.get(f"{revision.path}original/").getvalue() == sheet_of(players).encode()


def test_the_secretariat_enters_for_a_club_and_a_colleague_approves(office, club, players):
    revision = office.send(sheet_of(players), host=f"club:{club.pk}", origin="Posted to us by the club")
    office.press(revision, "submit")
    assert "a colleague must approve it" in office.press(revision, "approve").text
    assert (revision.state, revision.origin, revision.event.club) == ("waiting", "Posted to us by the club", club)
    Register.objects.update(self_approval=True)
    office.press(revision, "approve")
    assert revision.decisions.last().action == "self-approved"


def test_a_club_result_cannot_slip_past_the_state(register, players):
    anywhere = Visitor(make_officer("director"))
    page = anywhere.fill(anywhere.upload(sheet_of(players)), date=DAY, host="federation", scale="club")
    assert "its secretary sees the result first" in page.text
    assert not Event.objects.exists()


def test_too_few_boards_are_refused_with_the_clause(director, players):
    revision = director.send(sheet_of(players, boards=16))
    assert "8(ix)" in director.press(revision, "submit", reason="A power cut").text
    assert revision.state == "draft"


def test_an_officer_waives_on_record(director, state, office, players):
    revision = director.send(sheet_of(players, boards=16), date="2019-06-07")
    assert "Submit and ask for a waiver" in director.get(revision.path).text
    director.press(revision, "submit", reason="A power cut")
    assert director.press(revision, "waive", code="too-few-boards", reason="Mine").status_code == 403
    state.press(revision, "forward")
    office.press(revision, "approve")
    office.press(revision, "waive", code="too-few-boards", reason="")
    assert (revision.state, revision.error_count) == ("waiting", 1)
    office.press(revision, "waive", code="too-few-boards", reason="The council agreed")
    office.press(revision, "approve")
    assert revision.state == "approved"
    assert AuditEntry.objects.get(action="Waived too-few-boards").reason == "The council agreed"


def test_a_waiver_for_one_player_does_not_cover_the_next(director, state, players):
    revision = director.send(sheet_of(players).replace(f"{players[0].name},", "Somebody Else,"))
    director.press(revision, "submit", reason="A nickname")
    state.press(revision, "waive", code="wrong-name", reason="Known to me")
    state.press(revision, "return", reason="Look at second place")
    page = director.fill(f"{revision.path}rows/1/", {"seat0-name": "Another Stranger"})
    assert page.context["errors"] == 1


@pytest.mark.long
def test_the_clean_ones_are_passed_on_together_oldest_first(director, state, office, players):
    sent = [director.send(sheet_of(make_players(24), boards), date="2019-06-07") for boards in (24, 16, 26)]
    for revision in reversed(sent):
        director.press(revision, "submit", reason="Please")
    queue = state.get("/desk/queue/")
    assert list(queue.context["page"]) == sent[::-1]
    for _click in range(2):
        state.fill(queue, action="/desk/queue/pass-on/")
    assert [latest(revision).waiting_for for revision in sent] == ["secretariat", "region", "secretariat"]
    assert Notice.objects.get(user=office.user).subject == "News of 2 results"
    office.fill("/desk/queue/", action="/desk/queue/pass-on/")
    run_due()
    assert [latest(revision).state for revision in sent] == ["posted", "waiting", "posted"]


def test_a_withdrawn_result_leaves_the_queue_and_can_be_taken_up_again(director, state, players):
    revision = director.send(sheet_of(players))
    director.press(revision, "submit")
    director.press(revision, "withdraw")
    assert not state.get("/desk/queue/").context["page"].paginator.count
    again = director.post(f"/desk/events/{revision.event_id}/amend/", follow=True).context["revision"]
    assert (again.number, again.state, again.result) == (2, "draft", revision.result)


def test_a_player_sees_who_holds_their_result(director, players):
    revision = director.send(sheet_of(players), name="Monday Pairs")
    member, page = Visitor(make_member(players[5])), f"/players/{players[5].number}/"
    assert "Monday Pairs" not in member.get(page).text
    director.press(revision, "submit")
    assert "With the State Secretary" in member.get(page).text
    public = Client().get(page).text
    assert ("Provisional" in public, "With the State Secretary" in public) == (True, False)


@pytest.mark.parametrize("page", ["{}", "{}players/", "{}again/", "/desk/results/", "/home/", "/desk/queue/"])
@pytest.mark.long
def test_queries_do_not_grow_with_the_rows(state, club, page):
    def queries(count, events):
        for days in range(events):
            players = make_players(count, club=club)
            for player in players[::3]:
                player.number = f"9{player.number}"
            draft = draft_of(players, date=DAY + datetime.timedelta(days + count))
            revision = drafts.start_event(state.user, draft, club=club)
            if days < events - 1:
                type(revision).objects.filter(pk=revision.pk).update(state="waiting", waiting_for="region")
        with CaptureQueriesContext(connection) as made:
            assert state.get(page.format(revision.path)).status_code == 200
        return len(made)

    assert queries(24, 2) == queries(60, 4)
