"""The roster, attendance, promotions, further clubs and the club's mail."""

import csv
import datetime
import io

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from awards.corrections.events import void_event
from awards.corrections.merges import merge
from awards.models.results import Award
from office.reports.club_attendance import last_played
from office.reports.club_roster import Roster
from registry.membership import club_mail, further_clubs
from registry.models.clubs import ClubMail
from registry.models.facts import Dues, Status
from registry.models.notices import MailChoice, Notice
from rulesets.ranks import Holding
from rulesets.refusal import Refusal
from tests.made_up import grant, make_club, make_member, make_officer, make_player, make_players, post
from tournaments.matching.candidates import ClubMembers
from tournaments.models.events import Event


def play(players, club, day):
    """Twenty play: these, and strangers."""
    code = post([*players, *make_players(20 - len(players))], date=datetime.date.fromisoformat(day))
    Event.objects.filter(code=code).update(club=club)
    return Event.objects.get(code=code)


def rows_of(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.fixture
def asha(club):
    return make_player(name="Asha Devi Rao", club=club, region=club.region, email="asha@example.org", online_name="ash")


@pytest.fixture
def visitor(club, secretary):
    player = make_player(name="=Bimal, Das", club=make_club(name="Hillside"), email="b@example.org", online_name="bim")
    further_clubs.join(secretary, club, [player])
    return player


def test_last_played_and_attendance_follow_the_results(register, club, secretary, secretariat, asha, visitor):
    twin, idle = make_player(name=asha.name), make_player(name="Idle Member", club=club)
    play([asha], club, "2025-03-31")  # before the twelve months
    play([asha, visitor], club, "2026-01-06")
    play([twin], club, "2026-01-13")
    play([visitor], visitor.club, "2026-02-03")
    void_event(secretariat, play([asha, idle], club, "2026-03-03"), "Sent twice")
    merge(secretariat, asha, twin, "One person")
    roster = Roster(secretary, register, club)
    played = {line.player: (str(line.last_played), line.games_here) for line in roster.lines}
    assert played == {asha: ("2026-01-13", 2), visitor: ("2026-02-03", 1), idle: ("None", 0)}
    assert [line.player for line in roster.longest_away_first()] == [idle, asha, visitor]
    Award.objects.filter(player=asha, date="2026-01-06").update(date="2026-02-10")  # as a league's last night
    assert str(last_played([asha.pk])[asha.pk]) == "2026-02-10"
    busy = [month for month in roster.attendance.months(roster.ids) if month.games]
    assert busy == [(datetime.date(2026, 1, 1), 2, 40, 2, 37)] and busy[0].players_a_game == 20


@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=pytest.mark.federation(key)) for key in ("bfi", "sabf", "nibu", "hkcba")]
)
def test_near_a_promotion_is_within_a_tenth(register, club, secretary, signed_in, key):
    edition = register.edition
    first = edition.next_rank(Holding({}))
    point_type = next(each for each in edition.book.point_types if edition.total({each: 10**6}))
    enough = next(n for n in range(1, 10**6) if edition.rank(Holding({point_type: n * 100})).title == first.title)
    near, far, _nothing = make_players(3, club=club)
    grant(near, **{point_type: f"{enough * 90}/100"})
    grant(far, **{point_type: f"{enough * 80}/100"})
    assert [each[:2] for each in Roster(secretary, register, club).near_promotions()] == [(near, first.title)]
    page = signed_in(secretary).get("/my-club/", follow=True).text
    assert first.title in page and ("Collect renewals" in page) == (key == "bfi")


def test_the_downloads_keep_a_further_members_details_private(club, secretary, signed_in, asha, visitor):
    Dues.objects.bulk_create(Dues(player=each, ends=datetime.date(2024, 12, 31)) for each in (asha, visitor))
    Status.objects.create(player=make_player(club=club), kind="deceased", starts=datetime.date(2025, 1, 1))

    def get(wanted):
        return signed_in(secretary).get(f"/my-club/{club.pk}/?format={wanted}")

    head, *rows = rows_of(get("csv"))
    shown = [[row[head.index(name)] for name in ("Name", "Standing", "Paid until", "Email")] for row in rows]
    assert shown == [["Asha Devi Rao", "Lapsed", "2024-12-31", "asha@example.org"], ["'=Bimal, Das", "Lapsed", "", ""]]
    assert rows_of(get("players"))[1:] == [[asha.number, "Asha Devi", "Rao"], [visitor.number, "'=Bimal", "Das"]]
    assert get("bridgewebs").content.startswith(
        f"EBU,FIRSTNAME,SURNAME,BBOUSERNAME\n{asha.number},Asha Devi,Rao,ash\n".encode()
    )
    assert get("bbo-names").content.decode() == f"#names\nash,Asha Devi,Rao,{asha.number}\n"
    assert len(rows_of(get("csv&table=attendance"))) == 13
    assert (get("xlsx").status_code, get("doc").status_code) == (200, 404)
    assert signed_in(secretary).get(f"/members/{visitor.pk}/").status_code == 403


def test_the_page_takes_the_same_queries_for_any_number_of_members(club, secretary, signed_in, asha, visitor):
    desk = signed_in(secretary)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert desk.get(f"/my-club/{club.pk}/").status_code == 200
            assert desk.get(f"/my-club/{club.pk}/renewals/").status_code == 200
        return len(made)

    play([asha], club, "2026-01-06")
    queries()
    few = queries()
    play(make_players(10, club=club), club, "2026-01-13")
    further_clubs.join(secretary, club, make_players(3, club=make_club()))
    assert queries() == few


def test_a_further_member_is_told_is_matched_by_name_and_can_leave(club, secretary, signed_in):
    player = make_player(name="Zarina Wadekar", club=(home := make_club()))
    assert ClubMembers(club).fitting("Z. Wadekar") == []
    signed_in(secretary).post(f"/my-club/{club.pk}/members/", {"typed": f"{player.number}, {player.number}\n"})
    assert ClubMembers(club).fitting("Z. Wadekar") == [player] and Notice.objects.get().player == player
    assert further_clubs.join(secretary, club, [player]) == []
    own = signed_in(make_member(player))
    own.post(f"/my-club/{club.pk}/members/{player.pk}/leave/")
    assert ClubMembers(club).fitting("Z. Wadekar") == []
    own.post(f"/members/{player.pk}/clubs/", {"club": club.pk})
    player.refresh_from_db()
    assert (player.club, player.further_clubs.get().club) == (home, club)


def test_who_may_add_whom(club, secretary, asha):
    hidden, other = make_player(hidden=True), make_player()
    with pytest.raises(Refusal, match="Nobody was added"):
        further_clubs.join(secretary, club, [other, hidden])
    assert not club.further_members.exists()
    with pytest.raises(PermissionDenied):
        further_clubs.join(make_member(asha), club, [other])
    assert further_clubs.join(make_member(hidden), club, [hidden]) == [hidden]
    with pytest.raises(PermissionDenied):
        further_clubs.leave(make_officer("club", club=make_club()), club, hidden)


def test_regular_visitors_are_offered(register, club, secretary):
    regular, rare = make_players(2)
    for day, players in (("2026-01-06", [regular, rare]), ("2026-01-13", [regular, rare]), ("2026-01-20", [regular])):
        play(players, club, day)
    assert Roster(secretary, register, club).regular_visitors() == [(regular, 3)]


def test_further_clubs_follow_a_merged_record(club, secretary, secretariat, visitor):
    kept, second = make_player(), make_club()
    further_clubs.join(secretariat, club, [kept])
    further_clubs.join(secretariat, second, [visitor])
    merge(secretariat, kept, visitor, "One person")
    assert {each.club for each in kept.further_clubs.all()} == {club, second}


def test_mail_reaches_each_member_as_they_chose(register, club, secretary, signed_in, asha, visitor):
    quiet, _outsider = make_player(club=club, email="q@example.org"), make_player(email="o@example.org")
    MailChoice.objects.create(player=quiet, topic="club", wanted=False)
    signed_in(secretary).post(
        f"/my-club/{club.pk}/mail/", {"subject": "No game on Friday", "body": "The hall is shut."}
    )
    sent = Notice.objects.filter(topic="club")
    assert {each.player: each.email for each in sent} == {asha: asha.email, visitor: visitor.email, quiet: ""}
    assert {(each.subject, each.reply_to) for each in sent} == {("Lakeside: No game on Friday", secretary.email)}
    assert club_mail.count_without_email(register, club) == 1


def test_a_club_sends_three_messages_a_week_whoever_writes(club, secretary, secretariat, asha):
    club_mail.send_club_mail(secretary, club, "News", "0")
    with pytest.raises(Refusal, match="very message"):
        club_mail.send_club_mail(secretary, club, "News", "0")
    for text in "12":
        club_mail.send_club_mail(secretary, club, "News", text)
    with pytest.raises(Refusal, match="The next can go after"):
        club_mail.send_club_mail(secretariat, club, "News", "3")
    ClubMail.objects.filter(body="0").update(sent_at=timezone.now() - datetime.timedelta(days=7))
    club_mail.send_club_mail(secretary, club, "News", "3")
    assert Notice.objects.count() == 4
    with pytest.raises(PermissionDenied):
        club_mail.send_club_mail(make_officer("director", club=club), club, "News", "4")
