"""Events that release 1 read or scored wrongly are listed after an upgrade, and move only when an officer says so.

`misjudged.json.xz` holds made-up events: each one's file, and the result and awards that release 1 stored for it.
"""

import datetime
import json
import lzma
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import msgspec
import pytest
from django.core.exceptions import PermissionDenied

from awards import tasks
from awards.corrections import events, merges, rulings, score_checks
from awards.corrections.old_scoring import compare
from awards.ledger.holdings import last_posting
from awards.models.upgrades import ScoreCheck
from awards.posting import approval, revisions
from office.privacy.erasure import erase
from registry import jobs
from registry.access import operator
from registry.models.players import Player
from registry.models.register import Register
from rulesets.contest import SeatAward
from rulesets.refusal import Refusal
from rulesets.result import Result
from tests.corrections.records import close
from tests.desk.acting import Visitor, points_of, sheet_of
from tests.made_up import DAY, grant, make_officer, make_player, make_players
from tests.released.stored import RELEASE
from tournaments import editing
from tournaments.matching.members import seats_of
from tournaments.models.events import Event, Revision
from tournaments.results import drafts, uploads
from tournaments.results.drafts import Draft

pytestmark = pytest.mark.long

CASES = json.loads(lzma.decompress((RELEASE / "misjudged.json.xz").read_bytes()))
LIST = "/corrections/upgrade/"
sabf, hkcba, nibu = map(pytest.mark.federation, ("sabf", "hkcba", "nibu"))


def as_release_1_posted(name, edit=lambda result: result):
    case = CASES[name]
    result = edit(msgspec.convert(case["result"], Result))
    for seat in seats_of(result).values():
        if seat.player_id and not Player.objects.filter(number=seat.player_id).exists():
            make_player(number=seat.player_id, name=seat.name)
    draft = Draft(name, datetime.date.fromisoformat(case["date"]), case["scale"], result, case["facts"])
    revision = drafts.start_event(operator(), draft)
    uploads.attach_file(revision, uploads.ReceivedResult(result, case["text"].encode(), case["file"]))
    approved = {"state": Revision.State.APPROVED, "approved_by": operator(), "counted_facts": case["counted_facts"]}
    Revision.objects.filter(pk=revision.pk).update(**approved)
    awards = tuple(SeatAward(*award, working=()) for award in case["awards"])
    with patch.object(revisions, "score", return_value=SimpleNamespace(awards=awards, awaited_tables=())):
        revisions.post_revision(revision.pk)
    return Event.objects.get(pk=revision.event_id)


def upgrade():
    """Do what the migration and the first day's job do, and return the verdicts of the listed events."""
    before = last_posting()
    ScoreCheck.objects.bulk_create(ScoreCheck(event=event) for event in Event.objects.all())
    jobs.enqueue(score_checks.JOB)
    jobs.run_due()
    assert last_posting() == before
    assert not score_checks.unchecked()
    return listed()


def listed():
    return dict(score_checks.undecided().values_list("event__name", "verdict"))


def held_by(number, point_type):
    return points_of(Player.objects.get(number=number), point_type)


def confirm(office, event, **answers):
    page = office.fill(f"{LIST}{event.pk}/", reason="Paid wrongly", **answers)
    return office.fill(page, reason="Paid wrongly", confirm=page.context["shown"])


@pytest.fixture
def office(secretariat):
    return Visitor(secretariat)


@pytest.mark.parametrize(
    ("name", "verdict", "number", "point_type", "before", "after"),
    [
        pytest.param("congress", "scoring", "1036", "blue", 450, 460, marks=sabf),
        pytest.param("stage-added", "scoring", "7000", "blue", 25, 205, marks=sabf),
        pytest.param("knock-out", "scoring", "2050", "black", 1600, 480, marks=hkcba),
        pytest.param("three-way", "reading", "101", "red", 625, 600, marks=nibu),
    ],
)
def test_a_listed_event_is_corrected_after_a_preview(office, name, verdict, number, point_type, before, after):
    event = as_release_1_posted(name)
    assert upgrade() == {name: verdict}
    assert LIST in office.get("/home/").text
    assert f"{LIST}{event.pk}/" in office.get(LIST).text
    assert f"{LIST}{event.pk}/" in office.get(f"/events/{event.pk}/").text
    preview = office.fill(f"{LIST}{event.pk}/", reason="Paid wrongly").context["preview"]
    moved = {each.effect.player.number: each.effect.points for each in preview.players}
    assert (moved[number][point_type], held_by(number, point_type)) == (after - before, before)

    assert f"{name} is corrected" in confirm(office, event).text
    assert (held_by(number, point_type), listed()) == (after, {})
    assert LIST not in office.get("/home/").text
    assert name in office.get(f"{LIST}?show=decided").text
    with pytest.raises(Refusal, match="no longer change"):
        score_checks.correct_event(office.user, event, "Again", from_file=verdict == "reading")


@nibu
def test_members_with_no_grade_on_record_are_counted_again(office):
    event = as_release_1_posted("ungraded")
    for player in Player.objects.all():
        grant(player, datetime.date(2020, 1, 1), local="12200")
    assert upgrade() == {"ungraded": "scoring"}
    confirm(office, event)
    assert held_by("3000", "red") == 3_00


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["place-not-given"], "Row 15: This entry has no place"),
        (["two-sections"], "2 sections that are ranked apart"),
        (["reserve"], "Who played which boards?"),
        (["first-copy", "second-copy"], "has already been sent"),
        (["qualifying-alone", "with-its-qualifying"], "paid twice"),
        pytest.param(["individual"], "The rulebook does not score it", marks=hkcba),
        pytest.param(["first-round"], "play was not over", marks=nibu),
        pytest.param(["nights"], "nights were not added up", marks=nibu),
        pytest.param(["league-so-far", "league-in-full"], "paid twice", marks=nibu),
    ],
)
def test_what_only_a_person_can_settle_is_listed_with_its_cause(office, names, words):
    *_others, event = map(as_release_1_posted, names)
    assert upgrade()[event.name] == "doubt"
    page = office.get(f"{LIST}{event.pk}/").text
    assert words in page
    assert "See who is affected" not in page


def test_a_misread_list_of_players_is_replaced_by_the_files(office):
    event = as_release_1_posted("blank-column")
    assert upgrade() == {"blank-column": "reading"}
    confirm(office, event)
    event.refresh_from_db()
    assert [seat.name for seat in event.posted.result.entries[0].seats] == ["Asha Rao", "Ben Ode"]
    assert (event.posted.participants.count(), listed()) == (24, {})


def test_events_with_the_same_points_are_not_listed_and_are_checked_in_batches(office, monkeypatch):
    monkeypatch.setattr(tasks, "CHECKED_AT_ONCE", 1)
    for name in ("sound", "double-space"):
        as_release_1_posted(name)
    assert upgrade() == {}
    assert "2 events were checked" in office.get(LIST).text


def test_voiding_one_copy_clears_the_other(office):
    _first, second = map(as_release_1_posted, ("first-copy", "second-copy"))
    assert len(upgrade()) == 2
    events.void_event(office.user, second, "A copy")
    office.post(LIST, {"check": ""})
    jobs.run_due()
    assert listed() == {}
    assert [check.event for check in score_checks.decided()] == [second]


@sabf
def test_an_event_is_left_with_a_reason_and_can_still_be_corrected(office):
    event = as_release_1_posted("congress")
    upgrade()
    with pytest.raises(PermissionDenied):
        score_checks.leave_event(make_officer("director"), event, "Mine")
    office.post(f"{LIST}{event.pk}/leave/", {"reason": " "})
    assert listed()
    office.post(f"{LIST}{event.pk}/leave/", {"reason": "Council minute 7"})
    office.post(LIST, {"check": ""})
    jobs.run_due()
    assert (listed(), held_by("1036", "blue")) == ({}, 450)
    assert "Council minute 7" in office.get(f"{LIST}{event.pk}/").text
    confirm(office, event)
    assert (ScoreCheck.objects.get().outcome, held_by("1036", "blue")) == ("corrected", 460)


def swapped(result):
    first, second, *rest = result.entries
    entries = (msgspec.structs.replace(first, place=2), msgspec.structs.replace(second, place=1), *rest)
    return msgspec.structs.replace(result, entries=entries)


def post_from(sheet, edit, code="E"):
    received = uploads.receive(operator(), sheet.encode(), "monday.csv")
    approval.post_directly(operator(), code, Draft("Monday", DAY, "club", edit(received.result)), "", received)
    return Event.objects.get(code=code)


def test_an_id_that_the_director_mended_and_a_later_amendment_are_no_misreading(register):
    winner, *_others = players = make_players(24)
    sheet = sheet_of(players).replace(f",{winner.number},", ",999,")
    event = post_from(sheet, lambda result: editing.with_seat(result, 0, 0, player_id=winner.number))
    assert compare(event.posted).agrees
    approval.post_directly(
        operator(), "E", replace(Draft.of(event.posted), result=swapped(event.posted.result)), "Appeal"
    )
    assert upgrade() == {}


def test_places_changed_by_hand_are_shown_since_they_cannot_be_told_from_a_misreading(office):
    event = post_from(sheet_of(make_players(24)), swapped)
    assert upgrade() == {"Monday": "reading"}
    page = office.get(f"{LIST}{event.pk}/")
    assert "changed the result on purpose" in page.text
    assert [(each.what, each.before, each.after) for each in page.context["differences"]] == [
        ("Place", "2", "1"),
        ("Place", "1", "2"),
    ]


@sabf
def test_the_officer_is_asked_when_the_file_and_the_record_would_each_change_the_points(office):
    event = as_release_1_posted("congress", swapped)
    upgrade()
    assert "from_file" in office.fill(f"{LIST}{event.pk}/", reason="Paid wrongly").context["form"].errors
    assert "It stays on the list" in confirm(office, event, from_file="no").text
    assert listed() == {"congress": "reading"}


@hkcba
def test_an_approved_result_that_is_now_refused_is_withdrawn_and_can_be_amended(office):
    with patch.object(revisions, "post_revision"):
        event = as_release_1_posted("individual")
    revision = event.revisions.get()
    job = jobs.enqueue("post-result", key=str(revision.pk), revision=revision.pk)
    jobs.run_due()
    job.refresh_from_db()
    assert (job.state, "none for" in job.message) == ("failed", True)
    page = office.get(revision.path).text
    assert "It could not be posted" in page
    assert f"/desk/events/{event.pk}/amend/" in page
    assert office.post(f"/desk/events/{event.pk}/amend/", follow=True).context["revision"].state == "draft"


@nibu
def test_a_result_that_was_on_its_way_is_checked_once_it_is_posted(office):
    with patch.object(revisions, "post_revision"):
        event = as_release_1_posted("three-way")
    assert upgrade() == {}
    jobs.enqueue("post-result", revision=event.revisions.get().pk)
    jobs.run_due()
    assert listed() == {"three-way": "reading"}


def check_again(office):
    office.post(LIST, {"check": ""})
    jobs.run_due()
    return listed()


def amend_on_appeal(event):
    event.refresh_from_db()
    draft = replace(Draft.of(event.posted), result=swapped(event.posted.result))
    approval.post_directly(operator(), event.code, draft, "Appeal")


@nibu
def test_a_lost_file_is_listed_until_it_is_back(office):
    file = as_release_1_posted("three-way").posted.file
    Path(file.path).rename(f"{file.path}.away")
    assert upgrade() == {"three-way": "doubt"}
    assert "file is missing" in office.get(f"{LIST}{file.instance.event_id}/").text
    Path(f"{file.path}.away").rename(file.path)
    assert check_again(office) == {"three-way": "reading"}


def test_an_appeal_after_the_correction_is_not_listed_to_be_undone(office):
    event = as_release_1_posted("blank-column")
    upgrade()
    confirm(office, event)
    amend_on_appeal(event)
    assert (check_again(office), ScoreCheck.objects.get().outcome) == ({}, "corrected")
    assert "See who is affected" not in office.get(f"{LIST}{event.pk}/").text


@nibu
def test_a_misread_event_stays_listed_when_an_erasure_deletes_its_file(office):
    event = as_release_1_posted("three-way")
    upgrade()
    erase(office.user, Player.objects.get(number="101"), "Asked")
    assert check_again(office) == check_again(office) == {"three-way": "reading"}
    assert "has since been deleted" in office.get(f"{LIST}{event.pk}/").text


def test_a_file_that_is_sent_and_edited_after_the_upgrade_is_not_listed(office):
    sheet = sheet_of(make_players(24))
    event = post_from(sheet, lambda result: result)
    assert upgrade() == {}
    received = uploads.receive(operator(), sheet.encode(), "again.csv")
    approval.post_directly(operator(), "E", Draft("Monday", DAY, "club", swapped(received.result)), "Appeal", received)
    assert (event.revisions.count(), check_again(office)) == (2, {})


def test_an_event_is_called_corrected_only_if_it_changed_after_it_was_listed(office):
    first, second = map(as_release_1_posted, ("first-copy", "second-copy"))
    events.void_event(office.user, first, "A slip")
    events.restore_event(office.user, first, "A slip")
    assert len(upgrade()) == 2
    events.void_event(office.user, second, "A copy")
    assert check_again(office) == {}
    assert [check.event for check in score_checks.decided()] == [second]
    events.restore_event(office.user, second, "Two games")
    assert "second-copy" in check_again(office)


@sabf
def test_a_left_event_that_is_partly_corrected_is_back_on_the_list(office):
    event = as_release_1_posted("congress", swapped)
    upgrade()
    score_checks.leave_event(office.user, event, "Council minute 7")
    assert "It stays on the list" in confirm(office, event, from_file="no").text
    assert listed() == {"congress": "reading"}


@sabf
def test_a_confirmation_is_refused_after_the_event_has_changed(office):
    event = as_release_1_posted("congress")
    upgrade()
    shown = office.fill(f"{LIST}{event.pk}/", reason="Paid wrongly").context["shown"]
    events.void_event(office.user, event, "Never played")
    page = office.post(f"{LIST}{event.pk}/", {"reason": "Paid wrongly", "from_file": "no", "confirm": shown})
    assert ("The event is void" in page.text, held_by("1036", "blue")) == (True, 0)


@sabf
def test_a_correction_follows_a_merge_a_moved_award_and_an_erasure(office):
    event = as_release_1_posted("congress")
    keep, right = make_players(2)
    wrong, partner = (each.player for each in event.posted.awards.filter(point_type="blue", hundredths=450)[:2])
    rulings.move_awards(office.user, [event.posted.awards.filter(player=wrong).first()], right, "A substitute")
    merges.merge(office.user, keep, partner, "Twice")
    erase(office.user, keep, "Asked")
    assert upgrade() == {"congress": "scoring"}
    assert "congress is corrected" in confirm(office, event).text
    assert [points_of(each, "blue") for each in (wrong, right, partner, keep)] == [0, 460, 0, 460]
    assert partner.name not in str(event.revisions.last().stored_result)


@nibu
def test_a_correction_from_the_file_keeps_a_withheld_award_and_reaches_a_closed_year(office, monkeypatch):
    monkeypatch.setattr(Register, "today", lambda _register: datetime.date(2026, 10, 1))
    event = as_release_1_posted("three-way")
    award = event.posted.awards.filter(player__number="101", point_type="red").first()
    partner = event.posted.awards.filter(entry=award.entry).exclude(player=award.player).first()
    rulings.rule_on(office.user, partner, "Ineligible", pay=False)
    close(event.date.year)
    assert upgrade() == {"three-way": "reading"}
    confirm(office, event)
    assert (held_by("101", "red"), points_of(partner.player, "red")) == (600, 0)
