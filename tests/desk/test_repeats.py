"""Nobody is paid twice for one game, and a club's regulars are not stopped from playing another."""

import datetime
import random

import pytest

from awards.corrections import events, rulings
from awards.posting import approval, batches
from registry.jobs import run_due
from registry.models.players import FormerNumber
from rulesets.refusal import Refusal
from tests.desk.acting import latest, points_of
from tests.made_up import DAY, make_player, post
from tournaments.models.events import Revision
from tournaments.results import route

FIRST_NAMES = ["Anil", "Bina", "Chetan", "Deepa", "Esha", "Farid"]
SURNAMES = ["Rao", "Ghosh", "Mehta", "Kulkarni"]
NEXT_WEEK = DAY + datetime.timedelta(days=7)


@pytest.fixture
def players(register):
    """Made up."""
    return [make_player(name=f"{first} {last}") for last in SURNAMES for first in FIRST_NAMES]


def sheet(players, name=lambda player: player.name, number=lambda player: player.number, top=None):
    """With `top`, the winners' score, each pair has one."""
    rows = [
        f"{place},{name(a)},{number(a)},{name(b)},{number(b)},24," + (f"{top - place * 1.7:.2f}" if top else "")
        for place, (a, b) in enumerate(zip(players[::2], players[1::2], strict=True), 1)
    ]
    return "\n".join(["Place,Name 1,ID 1,Name 2,ID 2,Boards,Score", *rows])


def nothing(_player):
    return ""


def short_name(player):
    first, last = player.name.split()
    return f"{last.upper()} {first[0]}."


def shuffled_pairs(players, seed):
    pairs = list(zip(players[::2], players[1::2], strict=True))
    random.Random(seed).shuffle(pairs)
    return [player for pair in pairs for player in pair]


def match(director, revision, players, seats):
    picks = {f"pick{seat}": f"{seat // 2}:{seat % 2}:{players[seat].number}" for seat in seats}
    director.fill(revision.path, picks, f"{revision.path}pick/")


def repeats(revision):
    findings = approval.review_of(latest(revision)).findings
    codes = ("sent-before", "returned-before", "other-game", "shared-field")
    return [(each.code, each.severity) for each in findings if each.code in codes]


STOPPED = [("sent-before", "error")]
FORMS = {
    "in full": {},
    "names only": {"number": nothing},
    "short names": {"number": nothing, "name": short_name},
    "club numbers": {"number": lambda player: f"7{player.pk}"},
    "old IDs": {"number": lambda player: f"X{player.pk}", "name": nothing},
    "with scores": {"top": 66},
}


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.long
def test_a_copy_in_any_form_on_any_date_is_stopped(director, players, see_through, first):
    FormerNumber.objects.bulk_create(FormerNumber(player=each, number=f"X{each.pk}") for each in players)
    posted = director.send(sheet(players, **FORMS[first]))
    if first != "old IDs":
        match(director, posted, players, range(4))
    see_through(posted)
    for days, form in enumerate(FORMS.values(), 1):
        copy = director.send(sheet(players, **form), date=DAY + datetime.timedelta(days), name="Another name")
        assert repeats(copy) == STOPPED, form
        match(director, copy, players, range(10))
        assert repeats(copy) == STOPPED, form


def test_a_pasted_copy_left_on_today_becomes_a_revision_that_changes_nothing(director, players, see_through):
    mistyped = sheet(players).replace(players[0].number, "99").replace(players[3].number, "98")
    posted = director.send(mistyped)
    match(director, posted, players, (0, 3))
    see_through(posted)
    copy = director.fill(director.post("/desk/send/", {"table": mistyped}, follow=True)).context["revision"]
    assert copy.date != DAY
    director.press(copy, "other-game", event=posted.event_id)
    assert repeats(copy) == STOPPED
    page = director.press(copy, f"revises/{posted.event_id}")
    assert (page.context["revision"].date, page.context["differences"]) == (DAY, [])


@pytest.mark.federation("nibu")
def test_a_copy_is_known_by_whom_the_awards_were_given_to(director, office, players, see_through):
    posted = director.send(
        sheet(players[:12], name=lambda player: f"Guest{'ABCDEFGHIJKL'[players.index(player)] * 4}", number=nothing)
    )
    see_through(posted)
    for award in latest(posted).awards.all():
        rulings.move_awards(office.user, [award], players[2 * award.entry + award.seat], "Known to the club")
    assert repeats(director.send(sheet(players[:12]))) == STOPPED


@pytest.mark.parametrize("ahead", ["waiting", "approved", "together"])
def test_of_two_copies_on_their_way_one_is_paid(director, office, players, ahead):
    first, second = director.send(sheet(players)), director.send(sheet(players, short_name), date=NEXT_WEEK)
    for revision in (first, second):
        route.forward(office.user, approval.submit(director.user, revision))
    if ahead == "together":
        Revision.objects.update(submitted_at=latest(first).submitted_at)
    if ahead == "approved":
        approval.approve(office.user, first)
    waiting = Revision.objects.filter(state="waiting").order_by("-pk")
    job = batches.start(office.user, [batches.Tick(each.pk, each.waiting_for) for each in waiting])
    run_due()
    job.refresh_from_db()
    assert (batches.BatchOutcome.of(job).with_errors, points_of(players[0])) == ([second.pk], 180)


def test_approval_looks_again_and_the_queue_then_says_so(director, office, players):
    waiting = route.forward(office.user, approval.submit(director.user, director.send(sheet(players))))
    assert "Clean" in office.get("/desk/queue/").text
    post(players, date=NEXT_WEEK)
    assert "stays here" in office.fill("/desk/queue/", action="/desk/queue/pass-on/").text
    assert (latest(waiting).state, latest(waiting).error_count) == ("waiting", 1)


def test_a_copy_from_another_host_with_only_its_winners_matched_is_stopped(director, players):
    post(players)
    copy = director.send(sheet(players, number=nothing), date=NEXT_WEEK)
    match(director, copy, players, range(4))
    assert repeats(copy) == STOPPED


def test_a_void_event_that_was_sent_again_is_not_restored(director, office, players, see_through):
    see_through(first := director.send(sheet(players)))
    events.void_event(office.user, first.event, "The wrong date")
    see_through(second := director.send(sheet(players), date=NEXT_WEEK))
    with pytest.raises(Refusal, match="paid twice"):
        events.restore_event(office.user, first.event, "It was right")
    events.void_event(office.user, second.event, "A copy")
    events.restore_event(office.user, first.event, "It was right")
    assert points_of(players[0]) == 180


def test_another_events_file_sent_as_a_correction_is_stopped(director, players, see_through):
    other = shuffled_pairs(players, 1)
    see_through(director.send(sheet(players)))
    see_through(second := director.send(sheet(other), date=NEXT_WEEK))
    assert (
        repeats(director.upload(sheet(players), f"/desk/events/{second.event_id}/rescored/").context["revision"])
        == STOPPED
    )


def test_regulars_are_not_asked_about_other_weeks(director, players, see_through):
    for week in range(6):
        revision = director.send(
            sheet(shuffled_pairs(players, week), top=66), date=DAY + datetime.timedelta(weeks=week)
        )
        assert repeats(revision) == []
        approval.submit(director.user, revision)
    assert repeats(director.send(sheet(players[1:] + players[:1]))) == []  # the same day, with new partners


def test_the_director_says_that_a_second_session_is_another_game(director, players, see_through):
    first = director.send(sheet(players, top=66))
    director.press(first, "submit")
    second = director.send(sheet(shuffled_pairs(players, 1), top=61))
    page = director.get(second.path)
    assert "Has this game been sent before?" in page.text
    assert "Ready to submit" in director.fill(page, action=f"{second.path}other-game/").text
    see_through(second)
    see_through(first)
    assert (first.state, second.state, second.warning_count) == ("posted", "posted", 0)


@pytest.mark.federation("nibu")
def test_a_small_field_can_finish_in_the_same_order_again(director, players, see_through):
    see_through(first := director.send(sheet(players[:12], top=66)))
    for day, top in (DAY, 60), (NEXT_WEEK, 72):
        again = director.send(sheet(players[:12], top=top), date=day)
        director.press(again, "other-game", event=first.event_id)
        assert repeats(again) == [("other-game", "warning")]


def test_a_waiver_covers_one_earlier_event(director, office, players, see_through):
    see_through(director.send(sheet(players)))
    second = director.send(sheet(players), date=NEXT_WEEK)
    director.press(second, "submit", reason="It really happened again")
    office.press(second, "waive", code="sent-before", reason="Seen the travellers")
    office.press(second, "return", reason="The date")
    director.press(director.send(sheet(players), date=DAY - datetime.timedelta(1)), "submit", reason="And again")
    assert sorted(repeats(second)) == [*STOPPED, ("sent-before", "warning")]


def test_a_waiver_that_release_1_stored_covers_only_earlier_events(director, players):
    post(players)
    waived = director.send(sheet(players), date=NEXT_WEEK)
    Revision.objects.filter(pk=waived.pk).update(waivers={"sent-before": "Seen the travellers"})
    assert repeats(waived) == []
    post(players, date=DAY - datetime.timedelta(1))
    assert repeats(waived) == STOPPED


def returned(director, state, text):
    revision = director.send(text, name="Monday Pairs")
    director.press(revision, "submit")
    state.press(revision, "return", reason="The places are wrong")
    return revision


def test_a_corrected_result_sent_as_new_closes_the_returned_one(director, state, players):
    wrong = returned(director, state, sheet(players[2:4] + players[:2] + players[4:]))
    right = director.send(sheet(players))
    assert "Make it a new revision of Monday Pairs" in director.get(right.path).text
    director.press(right, "submit")
    assert (latest(wrong).state, right.state, right.warning_count) == ("withdrawn", "waiting", 0)


def test_a_returned_result_never_offers_to_replace_a_later_one(director, state, players, see_through):
    wrong = returned(director, state, sheet(shuffled_pairs(players, 1)))
    right = director.send(sheet(players), name="Monday Pairs")
    assert "Has this game been sent before?" in director.get(right.path).text
    see_through(right)
    page = director.get(wrong.path).text
    assert "Make it a new revision" not in page
    assert "Withdraw this: Monday Pairs has replaced it" in page


def rescored(director, revision, text):
    return director.upload(text, f"/desk/events/{revision.event_id}/rescored/")


def test_a_revision_keeps_the_directors_matches(director, players, see_through):
    def as_scored(order):
        text = sheet(order).replace(f"Anil Rao,{players[0].number}", "Bunty,").replace(players[1].number, "99")
        return text.replace(f"Chetan Rao,{players[2].number}", "R. Sharma,").replace(
            f"Esha Rao,{players[4].number}", "R. Sharma,"
        )

    posted = director.send(as_scored(players))
    match(director, posted, players, (0, 1, 2, 4))
    see_through(posted)
    assert rescored(director, posted, as_scored(players)).context["differences"] == []
    other = shuffled_pairs(players, 1)
    result = rescored(director, posted, as_scored(other)).context["revision"].result
    assert [seat.player_id for entry in result.entries for seat in entry.seats] == [each.number for each in other]
    result = rescored(director, posted, sheet(players, number=nothing)).context["revision"].result
    assert [seat.player_id for entry in result.entries for seat in entry.seats] == [each.number for each in players]


def test_a_player_who_is_replaced_is_not_matched_and_reads_as_a_loss(director, players, see_through):
    see_through(posted := director.send(sheet(players)))
    page = rescored(director, posted, sheet(players).replace(f"Anil Rao,{players[0].number}", "Anila Rao,"))
    row = page.context["rows"][0]
    assert (row.lines[0].member.player, row.lines[0].awards[0].before) == (None, None)
    assert f"Anil Rao ({players[0].number}) is no longer in this row, and loses <strong>1.80" in page.text
    assert f"lose any award from it: Anil Rao ({players[0].number})." in page.text
