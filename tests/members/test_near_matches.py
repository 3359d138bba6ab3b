"""An erasure takes whole names, asks about near ones, and says what is left."""

from datetime import date
from unittest import mock

import pytest
from django.core.files.base import ContentFile

from awards.corrections.adjustments import AdjustmentDetails, adjust
from awards.corrections.events import restore_event, void_event
from awards.corrections.rulings import move_awards
from awards.verification import differences
from office.privacy import erasure
from registry import jobs
from registry.models.jobs import Job
from registry.models.notices import NewsItem
from registry.models.players import Player
from tests.corrections.records import award_in, event_of, points
from tests.made_up import make_club, make_player, make_players
from tests.members.test_erasure import names_in_results, places_holding

pytestmark = pytest.mark.long

DAY = date(2026, 1, 10)


def news(text):
    return NewsItem.objects.create(title="Congress", text=text, date=DAY)


def texts():
    return list(NewsItem.objects.order_by("pk").values_list("text", flat=True))


def no_id(name):
    return Player(name=name, number="")


def erase_on_the_page(office, player, answers, ticks=()):
    path = f"/members/{player.pk}/erase/"
    asked = {same[0].spelling: (name, same) for name, same in office.get(path).context["form"].asked.items()}
    assert asked.keys() == answers.keys(), asked
    sent = {asked[spelling][0]: answer for spelling, answer in answers.items()}
    sent["theirs"] = [asked[spelling][1][at].key for spelling, at in ticks]
    waiting = office.post(path, {"number": player.number, "reason": "Asked", **sent})
    assert Player.objects.get(pk=player.pk).erased_at is None
    jobs.run_due()
    return office.get(waiting.url, follow=True)


@pytest.mark.parametrize(
    ("gone", "stays"),
    [
        ("Amit Sen", "Amit Sengupta"),
        ("Amit Sen", "Amit Sen-Gupta"),
        ("Amit Sen", "Samit Sen"),
        ("Amit Sen", "Amit Sené"),
        ("अमित सेन", "अमित सेनगुप्ता"),
        ("陳大", "陳大文"),
    ],
)
def test_a_name_goes_whole_and_a_longer_one_stays(secretariat, gone, stays):
    player, _other = make_player(name=gone), make_player(name=stays)
    news(f"{gone} beat {stays}, and {stays} praised {gone}.")
    assert erasure.near_matches_of(player) == []
    erasure.erase(secretariat, player, "Asked")
    assert texts() == [f"Erased member beat {stays}, and {stays} praised Erased member."]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Won by Z. Wadekar and a guest", ["Z. Wadekar"]),
        ("1. WADEKAR, Zarina 61%", ["WADEKAR, Zarina"]),
        ("Zarina Wadeker's slam", ["Zarina Wadeker"]),
        ("Zarina K. Wadekar and Zarina W. won", ["Zarina K. Wadekar", "Zarina W"]),
        ("Thanks to Mrs Wadekar", ["Wadekar"]),
        ("Zarina Wadekar and Zarina Khan", []),
    ],
)
def test_near_spellings_in_a_text_are_offered(register, text, offered):
    player, _other = make_player(name="Zarina Wadekar"), make_player(name="Zarina Khan")
    news(text)
    assert [mention.spelling for mention in erasure.near_matches_of(player)] == offered


def test_the_officer_decides_each_near_match_and_is_shown_what_remains(secretariat, signed_in, client, tmp_path):
    player, others = make_player(name="Zarina Wadekar"), make_players(19)
    hers, sisters = (event_of([no_id("Z. Wadekar"), *others], date=DAY.replace(day=day)) for day in (1, 2))
    hers.posted.file.save("pairs.csv", ContentFile(b"1,Z. Wadekar"))
    news("Zarina Wadeker partnered Zarina W.")
    adjust(secretariat, [others[0]], AdjustmentDetails("local", 5_00, DAY, "With Zarina Wadeker", "Minute 1"), "Prize")
    club, office = make_club(contact="Zarina Wadekar"), signed_in(secretariat)
    unanswered = office.post(f"/members/{player.pk}/erase/", {"number": player.number, "reason": "Asked"})
    assert len(unanswered.context["form"].errors) == 3, unanswered.context["form"].asked
    assert not erasure.erasures_of(player).exists()

    answers = {"Z. Wadekar": "ticked", "Zarina Wadeker": "all", "Zarina W": "none"}
    done = erase_on_the_page(office, player, answers, [("Z. Wadekar", 0)])

    assert ["Z. Wadekar" in client.get(f"/events/{event.pk}/").text for event in (hers, sisters)] == [False, True]
    assert not list(tmp_path.rglob("*.csv")) and not places_holding("Wadeker", tmp_path)
    assert texts() == ["Erased member partnered Zarina W."]
    left = [f"/events/{sisters.pk}/", f"/news/{NewsItem.objects.get().pk}/edit/", f"/members/clubs/{club.pk}/"]
    assert [where.address for where in done.context["places"]] == left
    assert not list(differences())


def test_a_spelling_that_was_credited_to_the_member_leaves_the_result_unasked(secretariat, signed_in, tmp_path):
    player = make_player(name="Zarina Wadekar")
    event = event_of([no_id("Zee Vadkar"), *make_players(19)], date=DAY)
    move_awards(secretariat, [award_in(event)], player, "Zee Vadkar is she")
    assert [each.place.model for each in erasure.near_matches_of(player)] == ["registry.AuditEntry"]
    done = erase_on_the_page(signed_in(secretariat), player, {"Zee Vadkar": "all"})
    assert not places_holding("Vadkar", tmp_path) and "found neither the name" in done.text
    void_event(secretariat, event, "A check")
    restore_event(secretariat, event, "A check")
    assert points(player) == 150


def test_a_shared_name_is_asked_about_and_the_namesake_keeps_their_seat(secretariat, signed_in):
    gone, stays = (make_player(name="Ravi Sharma") for _ in range(2))
    event_of([stays, *make_players(19)], date=DAY)
    news("Ravi Sharma of Pune won.")
    news("Ravi Sharma of Agra won.")
    erase_on_the_page(signed_in(secretariat), gone, {"Ravi Sharma": "ticked"}, [("Ravi Sharma", 1)])
    assert texts() == ["Ravi Sharma of Pune won.", "Erased member of Agra won."]
    assert names_in_results()[0] == "Ravi Sharma"


def test_an_answer_does_not_cover_a_place_added_since(secretariat, signed_in):
    player, office = make_player(name="Zarina Wadekar"), signed_in(secretariat)
    news("Z. Wadekar won.")
    path = f"/members/{player.pk}/erase/"
    [field] = office.get(path).context["form"].asked
    news("Z. Wadekar, her niece, won too.")
    again = office.post(path, {"number": player.number, "reason": "Asked", field: "all"})
    assert "her niece" in again.text and not erasure.erasures_of(player).exists()


def test_an_erasure_that_stops_before_its_files_are_deleted_finishes_on_the_next_try(secretariat, signed_in, tmp_path):
    player = make_player(name="Zarina Wadekar")
    player.photo.save("face.jpg", ContentFile(b"photo"))
    job = erasure.start_erasure(secretariat, player, "Asked")
    assert erasure.start_erasure(secretariat, player, "Asked twice") == job
    with mock.patch.object(erasure.default_storage, "delete", side_effect=OSError):
        jobs.run_due()
    office, path = signed_in(secretariat), f"/members/{player.pk}/erase/"
    assert office.get(path).status_code == 302 and list(tmp_path.rglob("*.jpg"))
    jobs.retry(secretariat, job)
    jobs.run_due()
    assert Job.objects.get(pk=job.pk).state == "done" and not list(tmp_path.rglob("*.jpg"))
    assert "No search was made" in office.get(path).text


@pytest.mark.parametrize(
    "content",
    [
        "Director,José O'Neill".encode("utf-16"),
        "Director,José O'Neill\n".encode("cp1252"),
        b"<EVENT><DIRECTOR>Jos&#233; O&apos;Neill</DIRECTOR></EVENT>",
    ],
    ids=["utf-16", "code page", "xml"],
)
def test_a_file_that_names_the_member_is_deleted_however_it_is_encoded(secretariat, tmp_path, content):
    event_of(make_players(20)).posted.file.save("night.txt", ContentFile(content))
    erasure.erase(secretariat, make_player(name="José O'Neill"), "Asked")
    assert not list(tmp_path.rglob("*.txt"))
