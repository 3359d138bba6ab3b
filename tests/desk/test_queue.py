"""The queue's findings, filters and ticks, and an office's standing decision to let clean results pass."""

import datetime
import itertools
from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from awards.posting import approval, batches
from registry.access import operator
from registry.jobs import run_due
from registry.models.facts import Status
from registry.models.jobs import Job
from registry.models.notices import Notice
from registry.models.register import Register
from rulesets.result import Seat
from tests.desk.acting import FormValues, latest, points_of
from tests.made_up import DAY, draft_of, make_club, make_officer, make_players, post
from tournaments.matching.members import with_seats
from tournaments.matching.spellings import Spelling
from tournaments.models.clubs import StandingDecision
from tournaments.models.events import Event, Revision
from tournaments.results import drafts, remembering, route, standing_decisions

DECISIONS = "/desk/queue/standing-decisions/"


@pytest.fixture
def send(register, club):
    weeks, sender = itertools.count(), make_officer("director", director_class="National")
    remembering.remember(sender, club, Spelling("name", "Known Guest"), None, approval.review_of)

    def submit(stranger=None, *, players=None, host=club, note="", actor=sender, **details):
        draft = draft_of(players or make_players(24), date=DAY + datetime.timedelta(weeks=next(weeks)), **details)
        result = with_seats(draft.result, {(0, 0): Seat(stranger)} if stranger else {})
        return approval.submit(actor, drafts.start_event(actor, replace(draft, result=result), club=host), note)

    return submit


def ticked(page):
    return [int(value.partition(":")[0]) for value in FormValues(page).values.get("result", [])]


def test_a_change_to_a_posted_result_is_never_approved_in_bulk(client, secretariat):
    players = make_players(24)
    event = Event.objects.get(code=post(players))
    paid = points_of(players[0])
    revision = approval.submit(
        operator(), drafts.start_revision(operator(), event, draft_of(players[::-1]), "Upturned")
    )
    Revision.objects.filter(pk=revision.pk).update(waiting_for="secretariat")
    client.force_login(secretariat)

    page = client.get("/desk/queue/")
    assert ticked(page) == [] and "Open it to see whose points it changes." in page.text

    job = batches.start(secretariat, [batches.Tick(revision.pk, "secretariat")])
    run_due()
    job.refresh_from_db()
    assert [pk for pk, _why in batches.BatchOutcome.of(job).refused] == [revision.pk]
    assert points_of(players[0]) == paid


def test_findings_are_named_and_ticked_by_kind(state, send):
    clean, guest, unknown, small = (
        send(),
        send("Known Guest"),
        send("Zed Unknown"),
        send(handicap="no", category="junior"),
    )
    Revision.objects.filter(pk=clean.pk).update(submitted_at=timezone.now() - datetime.timedelta(days=9))
    Revision.objects.filter(pk=unknown.pk).update(finding_counts=None)  # as release 1 stored it
    page = state.get("/desk/queue/")
    named = {row.revision: [(each.label, each.number) for each in row.summary.counts] for row in page.context["rows"]}
    assert named == {
        clean: [],
        guest: [("Known guest", 1)],
        unknown: [("Player with no ID", 1)],
        small: [("Age unknown", 24)],
    }
    assert "Waiting 9 days" in page.text
    assert (ticked(page), ticked(state.get("/desk/queue/?tick=none"))) == ([clean.pk], [])
    state.fill("/desk/queue/?tick=guests", action="/desk/queue/pass-on/")
    assert [latest(each).waiting_for for each in (clean, guest, unknown)] == ["secretariat", "secretariat", "region"]


def test_the_queue_is_filtered_by_place_and_kind(state, club, send):
    here, there, higher = send(), send(host=make_club()), send(scale="state")

    def listed(query):
        return [row.revision for row in state.get(f"/desk/queue/?{query}").context["rows"]]

    assert listed(f"place=club:{club.pk}") == [here, higher]
    assert listed(f"place=region:{club.region_id}&kind=club") == [here, there]
    page = state.fill(f"/desk/queue/?place=club:{there.event.club_id}", action="/desk/queue/pass-on/")
    assert (latest(there).waiting_for, page.context["rows"]) == ("secretariat", [])


def test_a_result_that_is_no_longer_as_listed_stays(state, send, players):
    revision = send(players=players)
    page = state.get("/desk/queue/")
    Status.objects.create(player=players[0], kind="suspended", starts=DAY)
    for _click in range(2):
        after = state.fill(page, action="/desk/queue/pass-on/")
    assert (latest(revision).waiting_for, ticked(after)) == ("region", [])
    assert "Suspended member" in after.text


def test_a_list_sent_again_says_that_nothing_more_was_done(state, office, send):
    first, second = send(), send()
    page = state.get("/desk/queue/")
    route.send_back(office.user, second, "Wrong night")
    after = state.fill(page, action="/desk/queue/pass-on/").text
    assert ("1 result was sent on" in after, "1 ticked result had moved" in after) == (True, True)
    assert "2 ticked results had moved" in state.fill(page, action="/desk/queue/pass-on/", csrfmiddlewaretoken="").text
    assert (latest(first).waiting_for, latest(second).state) == ("secretariat", "returned")


def test_a_batch_that_stops_goes_on_and_takes_each_result_one_step(office, send, monkeypatch):
    revisions, forward = [send(), send(), send()], approval.forward

    def stop_at_the_second(actor, revision, **options):
        if revision == revisions[1]:
            raise OSError
        return forward(actor, revision, **options)

    ticks = [batches.Tick(each.pk, each.waiting_for) for each in revisions]
    job = batches.start(office.user, ticks)
    with monkeypatch.context() as patch:
        patch.setattr(approval, "forward", stop_at_the_second)
        run_due()
    job.refresh_from_db()
    assert (job.state, job.done, job.total) == ("queued", 1, 3)
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
    second_click = batches.start(office.user, ticks)
    run_due()
    done, again = (batches.BatchOutcome.of(Job.objects.get(pk=each.pk)) for each in (job, second_click))
    assert done.sent == again.gone == [each.pk for each in revisions]
    assert [latest(each).waiting_for for each in revisions] == ["secretariat"] * 3
    assert Notice.objects.filter(user=revisions[0].author, subject="News of 3 results").count() == 1


def test_a_longer_queue_takes_no_more_queries(state, send):
    def queries():
        send("Zed Unknown", host=make_club())
        with CaptureQueriesContext(connection) as seen:
            state.get("/desk/queue/")
        return len(seen)

    assert queries() >= queries() == queries()


def test_clean_results_of_a_chosen_club_pass_on_record(state, office, club, send, players):
    before = send()
    assert before.waiting_for == "region"
    state.fill(DECISIONS, club=[club.pk])
    assert (send().waiting_for, send(host=make_club()).waiting_for) == ("secretariat", "region")
    office.fill(DECISIONS, club=[club.pk])
    Notice.objects.all().delete()
    passed = send(players=players)
    assert not Notice.objects.filter(subject__contains="waiting for you").exists()
    run_due()
    assert (latest(passed).state, points_of(players[0]), latest(before).waiting_for) == ("posted", 180, "region")
    assert list(passed.decisions.values_list("action", "actor"))[1:] == [
        ("passed", state.user.pk),
        ("forwarded", state.user.pk),
        ("passed", office.user.pk),
        ("approved", office.user.pk),
    ]
    state.press(before, "forward")
    assert before.state in ("approved", "posted")

    page = state.fill(DECISIONS, club=[])
    assert send().waiting_for == "region"
    assert [(each.made_by, each.ended_by) for each in page.context["ended"]] == [(state.user, state.user)]


@pytest.fixture
def passing(state, office, club):
    standing_decisions.change(state.user, "region", [club], [])
    standing_decisions.change(office.user, "secretariat", [club], [])


@pytest.mark.parametrize(
    "details",
    [{"stranger": "Known Guest"}, {"stranger": "Zed Unknown"}, {"note": "Please look"}, {"scale": "inter-unit"}],
)
def test_what_is_not_a_plain_clean_club_event_waits(passing, send, details):
    assert send(**details).state == "waiting"
    assert not Revision.objects.filter(decisions__action="passed").exists()


def test_a_correction_waits(passing, send, players):
    first = send(players=players)
    run_due()
    correction = drafts.start_revision(first.author, first.event, draft_of(players[::-1]), "An appeal")
    assert not approval.review_of(correction).findings
    assert approval.submit(first.author, correction).waiting_for == "region"


def test_a_returned_result_waits(state, club, send):
    returned = route.send_back(state.user, send(), "Is the date right?")
    standing_decisions.change(state.user, "region", [club], [])
    assert approval.submit(returned.author, returned).waiting_for == "region"


@pytest.mark.parametrize("how", ["played", "sent"])
def test_an_officers_own_result_passes_only_in_a_one_person_office(passing, office, send, how):
    def own():
        players = make_players(24)
        office.user.player = players[5] if how == "played" else None
        office.user.save()
        return send(players=players, **({"actor": office.user} if how == "sent" else {}))

    assert own().waiting_for == "secretariat"
    Register.objects.update(self_approval=True)
    assert own().decisions.last().action == "self-approved"


def test_a_decision_lapses_when_its_maker_leaves(passing, state, club, send):
    state.user.appointments.update(ends=DAY)
    assert send().waiting_for == "region"
    successor = make_officer("region", region=club.region)
    standing_decisions.change(successor, "region", [club], [])
    assert send().state == "approved"
    assert StandingDecision.objects.get(role="region", ended_at=None).made_by == successor


def test_only_the_office_over_a_club_decides(state, director, club):
    for user, role, host in [
        (state.user, "secretariat", club),
        (director.user, "director", club),
        (state.user, "region", make_club(region=None)),
    ]:
        with pytest.raises(PermissionDenied):
            standing_decisions.change(user, role, [host], [])
