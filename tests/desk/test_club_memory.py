"""A club remembers its people. All the names here are made up."""

import datetime
import itertools

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from awards.corrections import merges
from awards.models.results import Award
from awards.posting import approval
from office.privacy import erasure
from office.privacy.personal_data import personal_data
from registry.jobs import enqueue, run_due
from rulesets.result import Seat
from tests.desk.acting import FormValues, file_of, latest, points_of, sheet_of
from tests.made_up import DAY, draft_of, make_club, make_officer, make_player, make_players
from tournaments.matching.members import with_seats
from tournaments.matching.questions import questions_about
from tournaments.matching.spellings import Spelling
from tournaments.models.clubs import Alias
from tournaments.models.events import Revision
from tournaments.models.uploads import Upload
from tournaments.results import drafts, remembering
from tournaments.results.drafts import Draft

pytestmark = pytest.mark.long

FIRST = 180  # hundredths, for the winners of twelve pairs


@pytest.fixture
def anita(club):
    return make_player(name="Anita Rao", club=club)


@pytest.fixture
def bimal(club):
    return make_player(name="Bimal Ghosh", club=club)


@pytest.fixture
def night(director, club):
    """A draft for the next week. The seats given are those of the first player of each leading pair."""
    weeks = itertools.count()

    def draft(*seats, host=club, sender=director.user):
        plain = draft_of(make_players(24), date=DAY + datetime.timedelta(weeks=next(weeks)))
        written = {(n, 0): Seat(seat) if isinstance(seat, str) else seat for n, seat in enumerate(seats)}
        return drafts.start_event(
            sender, Draft(**vars(plain) | {"result": with_seats(plain.result, written)}), club=host
        )

    return draft


@pytest.fixture
def remember(director, club):
    def confirm(name, member, kind="name", number=""):
        return remembering.remember(director.user, club, Spelling(kind, name, number), member, approval.review_of)

    return confirm


def winner(revision, entry=0):
    return latest(revision).result.entries[entry].seats[0]


def findings(revision):
    return {(each.code, each.severity) for each in approval.review_of(latest(revision)).findings}


def rows(page):
    return {str(row.question.known.spelling): row for group in page.context["groups"].values() for row in group}


def answer(director, revision, member):
    """The same answer to each question."""
    said = {question.key: member for question in questions_about([latest(revision)])}
    return remembering.answer(director.user, [revision], said, approval.review_of)


def confirm(visitor, page, **values):
    """Preview, then confirm. Gives the preview."""
    preview = visitor.fill(page, **values)
    token = preview.context["change"].token if "change" in preview.context else preview.context["shown"]
    visitor.fill(preview, confirm=token, **{name: values[name] for name in values.keys() & {"reason"}})
    return preview


def test_a_batch_asks_about_each_person_once_and_then_only_about_the_new(director, club, anita, bimal, night):
    weeks = [night("Anita Rao", "Bimal Gosh", "Zed Visitor"), night("ANITA  RAO", "Zed Visitor")]
    page = director.get("/desk/batch/people/")
    asked = rows(page)
    assert {name: row.group for name, row in asked.items()} == {
        "Anita Rao": "exact",
        "Bimal Gosh": "likely",
        "Zed Visitor": "guests",
    }
    assert asked["Bimal Gosh"].options[0].member == bimal
    director.fill(page)
    assert (Alias.objects.count(), winner(weeks[0]).player_id) == (0, "")

    page = director.fill(
        page, {f"who-{asked['Bimal Gosh'].question.key}": f"id:{bimal.number}"}, accept=["exact", "guests"]
    )
    assert len(page.context["ready"]) == 2
    assert [winner(weeks[0], n).player_id for n in range(3)] == [anita.number, bimal.number, ""]
    assert findings(weeks[1]) == {("known-guest", "warning")}
    assert set(club.aliases.values_list("confirmed_by", flat=True)) == {director.user.pk}

    later = night("Bimal Gosh", "Zed Visitor", "New Face", "anita rao")
    assert [str(each.known.spelling) for each in questions_about([later])] == ["New Face"]
    assert director.get(later.path).context["unidentified"] == 1


def test_a_tick_for_the_group_covers_only_those_shown_and_not_excepted(director, club, anita, bimal, night):
    first = night("Anita Rao", "Bimal Ghosh")
    page = director.get("/desk/batch/people/")
    unseen = night("Chandra Sen")
    make_player(name="Chandra Sen", club=club)
    director.fill(page, {f"who-{rows(page)['Bimal Ghosh'].question.key}": "later"}, accept=["exact", "guests"])
    assert [winner(first).player_id, winner(first, 1).player_id, winner(unseen).player_id] == [anita.number, "", ""]
    assert Alias.objects.count() == 1


def test_an_answer_changed_after_going_back_is_not_dropped_in_silence(director, club, anita, bimal, night):
    twin = make_player(name="Bimal Ghosh", club=club)
    draft = night("Bunty", "Bimal Ghosh")
    page = director.get("/desk/batch/people/")
    bunty, namesake = (f"who-{rows(page)[name].question.key}" for name in ("Bunty", "Bimal Ghosh"))
    assert "not saved" not in director.fill(page, {bunty: f"id:{anita.number}", namesake: f"id:{bimal.number}"}).text
    assert "not saved" not in director.fill(page, {bunty: f"id:{anita.number}"}).text
    after = director.fill(page, {bunty: "guest", namesake: f"id:{twin.number}"}).text
    assert f"Your answer about Bunty was not saved: the club already remembers that as {anita}" in after
    assert "1 answer was not saved" in after
    assert [winner(draft, n).player_id for n in range(2)] == [anita.number, bimal.number]


@pytest.mark.parametrize("is_the_holder", [False, True])
def test_a_club_number_that_is_a_strangers_id_is_stopped(director, anita, night, remember, is_the_holder):
    stranger = make_player(name="Anita Sen")
    remember("Anita Rao", anita)
    draft = night(Seat("Anita Rao", stranger.number))
    assert ("memory-changed", "error") in findings(draft)
    assert not director.get("/desk/batch/").context["ready"]
    member = stranger if is_the_holder else anita
    answer(director, draft, member)
    assert (winner(draft).player_id, len(director.get("/desk/batch/").context["ready"])) == (member.number, 1)


def test_a_typed_id_is_shown_with_its_name_before_it_counts(director, anita, bimal, night):
    draft = night("Bunty", "Bimal Ghosh")
    page = director.get(f"{draft.path}players/")
    key = rows(page)["Bunty"].question.key
    page = director.fill(page, {f"find-{key}": anita.number}, accept="exact")
    assert [each.member for each in rows(page)["Bunty"].options] == [anita]
    assert not Alias.objects.exists()
    director.fill(page, {f"who-{key}": f"id:{anita.number}"})
    assert (winner(draft).name, winner(draft).player_id, winner(draft, 1).player_id) == (
        "Bunty",
        anita.number,
        bimal.number,
    )
    assert not findings(draft)


def test_one_clubs_memory_is_not_anothers(anita, night, remember, secretariat):
    remember("Bunty", anita)
    other = make_club()
    assert winner(night("Bunty", host=other, sender=secretariat)).player_id == ""
    moved = night("Bunty", sender=secretariat)
    drafts.change_setting(secretariat, moved, drafts.HostAndOrigin(other.region, other))
    assert winner(moved) == Seat("Bunty")
    with pytest.raises(PermissionDenied):
        remembering.remember(make_officer("director", club=other), anita.club, Spelling("name", "X"), None, None)


def test_a_bbo_name_and_a_club_number_are_remembered(anita, bimal, night, remember):
    remember("Ace_1", anita, "online-name")
    remember("", bimal, "club-number", "12")
    draft = night(Seat("", online_name="ace_1"), Seat("", club_number="+12"), Seat("", online_name="ace.1"))
    assert [winner(draft, n).player_id for n in range(3)] == [anita.number, bimal.number, ""]
    assert winner(night(Seat("B. Ghosh", club_number="+12"))).player_id == bimal.number


def test_a_club_number_that_was_handed_on_pays_nobody(bimal, night, remember):
    remember("", bimal, "club-number", "+12")
    draft = night(Seat("Zed Visitor", club_number="+12"))
    assert winner(draft).player_id == ""
    assert questions_about([draft])[0].likely[0].member == bimal


def test_a_club_number_that_is_a_strangers_id_is_asked_about_once(director, anita, night, remember):
    stranger = make_player(name="Zed Stranger", number="543")
    remember("Anita Rao", anita)
    draft = night(Seat("Anita Rao", "543"))
    assert findings(draft) == {("wrong-name", "error")}
    assert [each.member for each in questions_about([draft])[0].likely] == [anita, stranger]
    answer(director, draft, anita)
    assert winner(draft).player_id == winner(night(Seat("Anita Rao", "543"))).player_id == anita.number
    assert winner(night(Seat("Zed Stranger", "543"))).player_id == "543"


def test_an_id_in_the_file_comes_before_the_memory(anita, night, remember):
    remember("Anita Rao", anita)
    namesake = make_player(name="Anita Rao")
    draft = night(Seat("Anita Rao", namesake.number))
    assert (winner(draft).player_id, findings(draft)) == (namesake.number, set())


@pytest.mark.parametrize("written", ["Anita Rao", "Rao Anita", "A. Rao"])
def test_two_members_of_one_name_are_always_asked_about(director, club, anita, night, remember, written):
    remember(written, anita)
    second = make_player(name="Anita Rao", club=club)
    weeks = [night(written), night(written)]
    questions = questions_about(weeks)
    assert [(each.exact, {one.member for one in each.likely}) for each in questions] == [(None, {anita, second})] * 2
    said = {each.key: [anita, second][weeks.index(each.appearances[0].revision)] for each in questions}
    assert remembering.answer(director.user, weeks, said, approval.review_of) == []
    assert [winner(week).player_id for week in weeks] == [anita.number, second.number]
    assert winner(night(written)).player_id == ""


def test_a_guest_with_a_members_name_makes_it_a_question_each_time(director, anita, night):
    answer(director, night("Anita Rao"), None)
    assert findings(night("Anita Rao")) == {("no-id", "warning")}


def test_a_new_member_whom_a_spelling_fits_raises_the_question_again(director, club, anita, night, remember):
    remember("A Rao", anita)
    make_player(name="Arun Rao", club=club)
    draft = night("A Rao")
    assert winner(draft).player_id == ""
    answer(director, draft, anita)
    assert winner(night("A Rao")).player_id == anita.number


@pytest.mark.parametrize("other", ["Bunty", "Anita Rao"])
def test_nobody_is_remembered_into_two_seats(director, anita, night, remember, other):
    remember("Bunty", anita)
    remember("Anita Rao", anita)
    draft = night("Bunty", other)
    answer(director, draft, anita)
    assert [winner(draft, n).player_id for n in range(2)] == ["", ""]


def test_what_the_sender_changed_by_hand_stays(director, anita, bimal, night, remember):
    remember("Bunty", anita)
    draft = night("Bunty")
    mended = with_seats(draft.result, {(0, 0): replace(winner(draft), player_id="")})
    drafts.change_draft(director.user, draft, Draft(**vars(Draft.of(draft)) | {"result": mended}))
    remember("Bunty", bimal)
    assert winner(draft).player_id == ""


def test_a_change_shows_what_it_touches_and_moves_only_drafts(
    director, state, office, club, anita, bimal, night, remember, see_through
):
    alias = remember("Bunty", anita)
    posted, own_id = night("Bunty"), night(Seat("Anita Rao", anita.number))
    see_through(posted)
    see_through(own_id)
    waiting, draft = approval.submit(director.user, night("Bunty")), night("Bunty")
    queue = state.get("/desk/queue/")

    change = confirm(director, f"/desk/clubs/{club.pk}/people/{alias.pk}/", member=bimal.number).context["change"]
    assert ([each.award.revision for each in change.posted], change.flagged, change.drafts) == (
        [posted],
        [waiting],
        [draft],
    )
    assert [winner(each).player_id for each in (posted, waiting, draft)] == [anita.number, anita.number, bimal.number]
    assert (points_of(anita), points_of(bimal)) == (2 * FIRST, 0)
    assert findings(waiting) == {("memory-changed", "error")}
    assert "Club now remembers otherwise" in state.get("/desk/queue/").text
    state.fill(queue, action="/desk/queue/pass-on/")
    assert latest(waiting).waiting_for == "region"

    old, new = club.aliases.order_by("pk")
    assert (old.player, old.ended_by, new.player) == (anita, director.user, bimal)
    assert "Earlier results to review" in office.get("/home/").text
    confirm(office, f"/corrections/remembered/{new.pk}/", reason="The club says so")
    assert (points_of(anita), points_of(bimal)) == (FIRST, FIRST)
    assert office.get("/corrections/remembered/").context["rows"]  # one result is still on its way

    state.press(waiting, "return", reason="See the finding")
    director.fill(f"{waiting.path}players/")
    assert (winner(waiting).player_id, findings(waiting)) == (bimal.number, set())


def test_a_change_is_previewed_again_if_more_is_posted_meanwhile(
    director, club, anita, bimal, night, remember, see_through
):
    alias = remember("Bunty", anita)
    preview = director.fill(f"/desk/clubs/{club.pk}/people/{alias.pk}/", member=bimal.number)
    see_through(night("Bunty"))
    again = director.fill(preview, confirm=preview.context["change"].token)
    assert (len(again.context["change"].posted), club.aliases.get().player) == (1, anita)


def test_a_member_who_was_really_a_guest_can_have_the_awards_withheld(office, anita, night, remember, see_through):
    remember("Bunty", anita)
    see_through(night("Bunty"))
    confirm(office, f"/corrections/remembered/{remember('Bunty', None).pk}/", reason="She was away")
    assert points_of(anita) == 0
    assert not office.get("/corrections/remembered/").context["rows"]


def test_forgetting_asks_again_and_moves_no_award(director, club, anita, night, remember, see_through):
    alias = remember("Bunty", anita)
    see_through(night("Bunty"))
    draft = night(Seat("Bunty", "999"))
    confirm(director, f"/desk/clubs/{club.pk}/people/{alias.pk}/", means="forget")
    assert (winner(draft), points_of(anita)) == (Seat("Bunty", "999"), FIRST)


def test_a_name_is_added_by_hand(director, club, anita, night):
    confirm(director, f"/desk/clubs/{club.pk}/people/new/", kind="club-number", written="+7", member=anita.number)
    assert winner(night(Seat("", "7"))).player_id == anita.number
    assert str(anita) in director.get("/desk/clubs/", follow=True).text


def test_identifying_one_held_award_offers_the_others(office, club, anita, night, see_through):
    weeks = [
        night("Bunty"),
        night("BUNTY"),
        night("Bunty", host=make_club(), sender=make_officer("director", director_class="National")),
        night("Zed"),
    ]
    for week in weeks[:2] + weeks[3:]:
        see_through(week)
    approval.forward(office.user, approval.submit(weeks[2].author, weeks[2]))
    approval.approve(office.user, weeks[2])
    run_due()
    first, same_club, elsewhere, _other = (Award.objects.get(revision=week, entry=0, seat=0) for week in weeks)
    page = office.get(f"/corrections/awards/{first.pk}/move/")
    assert [pk for pk, _label in page.context["form"].fields["others"].choices] == [
        str(same_club.pk),
        str(elsewhere.pk),
    ]
    assert FormValues(page).values["others"] == [str(same_club.pk)]
    confirm(office, page, player=anita.number, remember="on", reason="The director told us")
    assert points_of(anita) == 2 * FIRST
    assert anita.notices.filter(subject__startswith="Results in 2 events").count() == 1
    assert winner(night("Bunty")).player_id == anita.number


def test_a_known_guest_who_joins_has_their_results_offered(office, night, remember, see_through):
    make_player(name="Zed Visitor")  # was already on the register when the club said "guest"
    alias = remember("Zed Visitor", None)
    see_through(night("Zed Visitor"))
    assert not office.get("/corrections/remembered/").context["rows"]
    joined = make_player(name="Zed Visitor", joined=DAY + datetime.timedelta(days=1))
    see_through(night("Zed Visitor"))
    assert office.get("/corrections/remembered/").context["rows"] == [(alias, [joined])]
    assert not joined.awards.exists()
    confirm(office, f"/corrections/remembered/{alias.pk}/?member={joined.pk}", reason="The same person")
    assert list(joined.awards.order_by("revision__date").values_list("hold", flat=True)) == ["unregistered", ""]
    assert (points_of(joined), winner(night("Zed Visitor")).player_id) == (FIRST, joined.number)
    assert not office.get("/corrections/remembered/").context["rows"]


@pytest.mark.parametrize("registered", ["Visitor Zed", "Zed Kumar Visitor", "Zed Vissitor"])
def test_a_guest_who_joins_under_another_spelling_is_offered(office, club, night, remember, see_through, registered):
    def offered():
        enqueue("find-joined-guests")
        run_due()
        return office.get("/corrections/remembered/").context["rows"]

    make_player(name="Z. Visitor", club=club)  # was a member when the club said "guest"
    alias = remember("Zed Visitor", None)
    see_through(night("Zed Visitor"))
    assert not offered()
    joined = make_player(name=registered, club=club)
    assert offered() == [(alias, [joined])]
    confirm(office, f"/corrections/remembered/{alias.pk}/?member={joined.pk}", reason="The same person")
    assert (points_of(joined), offered()) == (FIRST, [])


@pytest.mark.parametrize(
    ("seat", "spelling"),
    [
        (Seat("Bunty"), ("Bunty", "name", "")),
        (Seat("", club_number="+39"), ("", "club-number", "+39")),
    ],
)
def test_the_same_players_again_follow_the_memory(director, anita, bimal, night, remember, seat, spelling):
    name, kind, number = spelling
    last_week = night(seat)
    remember(name, anita, kind, number)
    grid = director.get(f"{last_week.path}again/")
    page = director.fill(grid, place=[str(place) for place in range(1, 13)], finish="")
    copy = director.fill(page, date=DAY + datetime.timedelta(weeks=1), boards=24).context["revision"]
    assert (copy != last_week, winner(copy).player_id) == (True, anita.number)
    remember(name, bimal, kind, number)
    assert winner(copy).player_id == bimal.number


def test_a_newcomer_who_is_not_the_guest_is_offered_once(office, remember):
    alias = remember("zed_9", None, "online-name")
    make_player(online_name="Zed_9")
    assert office.get("/corrections/remembered/").context["rows"]
    assert not office.post(f"/corrections/remembered/{alias.pk}/leave/", follow=True).context["rows"]


def test_the_memory_follows_a_merge_and_its_undoing(secretariat, register, anita, night, remember, see_through):
    kept = make_player(name="Anita S. Rao")
    alias = remember("Bunty", anita)
    merge = merges.merge(secretariat, kept, anita, "One person")
    merged = night("Bunty")
    assert not findings(merged)
    see_through(merged)
    assert (Alias.objects.get(pk=alias.pk).member, points_of(kept)) == (kept, FIRST)
    assert any("Bunty" in row for table in personal_data(secretariat, register, kept).tables for row in table.rows)
    merges.undo_merge(secretariat, merge, "Two people")
    see_through(night("Bunty"))
    assert (points_of(anita), points_of(kept)) == (2 * FIRST, 0)


def test_the_memory_goes_with_an_erasure(secretariat, club, anita, bimal, night, remember, see_through):
    remember("Bunty", None)
    held = night("Bunty")
    see_through(held)
    remember("Bunty", anita)
    remember("Anita Rao", None)
    kept = remember("Bim", bimal)
    draft = night(Seat("Bunty", club_number="+4"))
    erasure.erase(secretariat, anita, "She asked")
    assert list(Alias.objects.all()) == [kept]
    assert winner(draft) == Seat("Erased member", anita.number)
    assert winner(held).name == "Erased member"
    assert winner(night("Bunty")).player_id == ""


def test_a_rescored_file_and_a_second_sending_use_the_memory(director, players, anita, remember, see_through):
    remember("Bunty", anita)
    sheet = sheet_of(players).replace(f"{players[0].name},{players[0].number}", "Bunty,")
    first = director.send(sheet)
    see_through(first)
    assert director.send(sheet) == first
    page = director.upload(sheet.replace("\n2,", "\n1,"), f"/desk/events/{first.event_id}/rescored/")
    assert winner(page.context["revision"]).player_id == anita.number


def test_the_questions_take_no_more_queries_for_more_people(director, club, night):
    def queries(count):
        draft = night(*(f"Guest {name}" for name in ["Ab", "Cd", "Ef", "Gh", "Ij", "Kl", "Mn", "Op"][:count]))
        with CaptureQueriesContext(connection) as seen:
            assert len(rows(director.get(f"{draft.path}players/"))) == count
        return len(seen)

    assert queries(2) >= queries(8)


def test_a_batch_is_described_once_and_names_what_it_sets_aside(director, players):
    sizes = {"big.csv": 24, "other.csv": 22, "small.csv": 8}
    sheets = [file_of(sheet_of(make_players(size), boards=""), name) for name, size in sizes.items()]
    page = director.post("/desk/send/", {"file": [*sheets, file_of("%PDF", "scan.pdf")]}, follow=True)
    uploads = list(Upload.objects.all())
    dates = {f"{upload.pk}-date": DAY + datetime.timedelta(days=n) for n, upload in enumerate(uploads)}
    assert director.fill(page, dates).context["to_mend"] == 3
    said = dates | {"boards": 24, "category": "members-only", f"{uploads[1].pk}-boards": 27}
    for _click in range(2):
        ready = director.fill(page, said)
        assert [row.revision.file_name for row in ready.context["set_aside"]] == ["small.csv"]
    assert "scan.pdf was left out" in ready.text
    director.fill(director.fill(ready), discard="")
    assert [(each.name, each.date.day, each.facts, each.state) for each in Revision.objects.all()] == [
        ("big", 7, {"boards": "24", "category": "members-only"}, "waiting"),
        ("other", 8, {"boards": "27", "category": "members-only"}, "waiting"),
        ("small", 9, {"boards": "24", "category": "members-only"}, "withdrawn"),
    ]


def test_sections_that_are_ranked_apart_become_separate_drafts(director):
    sections = {name: sheet_of(make_players(20)).splitlines() for name in "AB"}
    lines = [f"Section,{sections['A'][0]}", *(f"{name},{row}" for name, own in sections.items() for row in own[1:])]
    page = director.upload("\n".join(lines))
    page = director.fill(page, {f"{upload.pk}-date": DAY for upload in Upload.objects.all()})
    assert [(row.revision.name, len(row.revision.result.entries)) for row in page.context["ready"]] == [
        ("Section A", 10),
        ("Section B", 10),
    ]


def test_a_waiver_is_asked_for_those_set_aside_whose_rulebook_allows_one(director, club):
    days = (datetime.date(2014, 1, 6), DAY)
    old, new = (drafts.start_event(director.user, draft_of(make_players(16), date=day), club=club) for day in days)
    assert "Give a reason" in director.fill("/desk/batch/", ask_waiver="").text
    director.fill("/desk/batch/", ask_waiver="", reason="A small town")
    assert (latest(old).state, old.decisions.get().reason, latest(new).state) == ("waiting", "A small town", "draft")
