import datetime
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from awards.corrections.events import void_event
from awards.corrections.merges import merge
from awards.models.results import Award
from office.reports.changes import new_members
from office.reports.events import hosted_events
from office.reports.lists import members_on
from office.reports.scope import ReportScope, place_key
from office.statistics import storage, tables
from office.statistics.counting import count_statistics
from office.statistics.decline import stopped_playing
from registry import jobs
from registry.models.facts import Transfer
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from tests.made_up import make_club, make_officer, make_player, make_players, post, region
from tournaments.models.events import Event

pytestmark = pytest.mark.long

date = datetime.date
PAGE = "/statistics/"


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(Register, "today", lambda _register: date(2026, 9, 30))


def game(club, players, day, **details):
    """Eight guests make up the field."""
    code = post([*players, *make_players(8, guest=True)], date=day, **details)
    Event.objects.filter(code=code).update(club=club, region=club.region)
    return Event.objects.get(code=code)


def figures(register, year, place=None):
    counts = count_statistics(register).of(place_key(place), year)
    return {key: each.value(counts) for key, each in tables.FIGURES.items()}


@pytest.fixture
def clubs(register):
    return make_club(name="Howrah", region=region("WB")), make_club(name="Kochi", region=region("KL"))


@pytest.fixture
def history(register, secretariat, clubs):
    """Sixteen players, of whom one is hidden, one a guest, one erased, and two are the same person."""
    howrah, kochi = clubs
    players = make_players(16, region=howrah.region, club=howrah, joined=date(2024, 2, 1))
    game(howrah, players[:12], date(2024, 6, 1))
    corrected = game(howrah, players[:12], date(2025, 6, 1))
    game(howrah, players[:14], date(2025, 6, 1), code=corrected.code, reason="A pair was missed")
    game(kochi, [*players[:11], players[14]], date(2025, 7, 1))
    void_event(secretariat, game(howrah, players[4:], date(2025, 8, 1)), "Never played")
    merge(secretariat, players[13], players[14], "One person")
    Player.objects.filter(pk=players[0].pk).update(hidden=True)
    Player.objects.filter(pk=players[1].pk).update(guest=True)
    Player.objects.filter(pk=players[2].pk).update(erased_at=timezone.now().replace(2026, 3, 1), club=None)
    players[3].statuses.create(kind="deceased", starts=date(2025, 12, 1))
    players[4].dues.create(starts=date(2024, 2, 1), ends=date(2024, 12, 31))
    players[4].dues.create(starts=date(2026, 2, 1), ends=date(2026, 12, 31))
    Transfer.objects.create(player=players[5], origin=howrah.region, destination=kochi.region, date=date(2026, 1, 5))
    Player.objects.filter(pk=players[5].pk).update(region=kochi.region, club=kochi)
    make_player(region=kochi.region, club=kochi, joined=date(2025, 5, 1))
    make_player(region=kochi.region, joined=date(2025, 5, 1), declined=True)
    return players


def test_hidden_merged_erased_and_void_things_are_counted_rightly(register, history, clubs):
    assert figures(register, 2025) == {
        **{"active": 13, "events": 2, "tables": Decimal("10.5"), "members": 13, "joiners": 1, "returned": 0},
        **{"leavers": 2, "retention": Decimal("85.7"), "played_again": 100},
    }
    assert figures(register, 2026) == {
        **{"active": 0, "events": 0, "tables": 0, "members": 13, "joiners": 0, "returned": 1},
        **{"leavers": 1, "retention": Decimal("92.3"), "played_again": 0},
    }
    assert [figures(register, 2025, club)["active"] for club in clubs] == [13, 11]
    assert [figures(register, year, region("KL"))["members"] for year in (2024, 2025, 2026)] == [0, 1, 2]
    assert list(count_statistics(register).years) == [2024, 2025, 2026]


def test_the_figures_agree_with_the_reports_and_with_each_other(register, history, clubs):
    statistics = count_statistics(register)
    for year in statistics.years:
        for place in (None, region("WB"), region("KL"), *clubs):
            counts = statistics.of(place_key(place), year)
            scope = ReportScope(register, place, date(year, 1, 1), date(year, 12, 31))
            assert counts.events == sum(each.posted for each in hosted_events(scope))
            assert counts.joiners == len(new_members(scope).rows)
            # A report lists nobody who has since been erased. The statistics keep them until that day.
            erased = scope.players_on(scope.ends).filter(erased_at__year__gt=year).count()
            assert counts.members == members_on(scope).exclude(member_state="lapsed").count() + erased
        every = statistics.of("all", year)
        assert every.members == every.members_before + every.joiners + every.returned - every.leavers


def test_a_team_is_a_table(register, clubs):
    game(clubs[0], make_players(32), date(2025, 6, 1), form="teams", boards=32)
    assert figures(register, 2025)["tables"] == 10


def test_the_public_page_has_charts_definitions_and_a_download_and_names_nobody(client, history, clubs):
    assert f'href="{PAGE}"' in client.get("/").text
    page = client.get(PAGE, {"year": 2025}).text
    assert page.count('<svg role="img"') == 6
    assert all(str(each.title) in page for each in tables.FIGURES.values())
    assert not any(word in page for word in ("<script", "Made-up Player", "Stopped playing"))
    sheet = client.get(PAGE, {"year": 2025, "format": "csv"}).text
    assert "2025,13,2,10.5,13,1,0,2,85.7,100.0" in sheet
    assert "Kochi,11,1,5," in sheet
    in_kerala = client.get(PAGE, {"region": region("KL").pk}).text
    assert ("Kochi" in in_kerala, "Howrah" in in_kerala) == (True, False)
    assert "Statistics: Kochi" in client.get(PAGE, {"club": clubs[1].pk}).text
    assert client.get(PAGE, {"format": "xlsx"}).content.startswith(b"PK")
    assert {client.get(PAGE, bad).status_code for bad in ({"year": 1}, {"club": "x"}, {"region": 0})} == {400}


def test_ages_are_of_the_members_as_the_year_began_and_a_small_club_hides_its_neighbour(client, register, clubs):
    howrah, kochi = clubs
    for born in (1950, 1990):
        make_players(6, region=howrah.region, club=howrah, born=date(born, 12, 31))
    bands = {"Under 26": 0, "26–44": 6, "45–59": 0, "60–74": 0, "75+": 6}
    make_player(region=howrah.region, club=howrah, born=date(1990, 1, 1), joined=date(2026, 3, 1))
    assert client.get(PAGE, {"club": howrah.pk}).context["bands"] == bands
    make_player(region=kochi.region, club=kochi, born=date(1950, 1, 1))
    assert client.get(PAGE).context["bands"] == bands | {"75+": 7}
    for place in ({"club": howrah.pk}, {"club": kochi.pk}, {"region": howrah.region_id}):
        assert not client.get(PAGE, place).context["bands"]
        assert "75+" not in client.get(PAGE, place | {"format": "csv"}).text


@pytest.mark.federation("hkcba")
def test_a_federation_with_no_regions_or_dues_hears_of_neither(client, register):
    make_players(3, club=make_club(), joined=date(2025, 1, 1))
    text = (client.get(PAGE).text + client.get(PAGE, {"format": "csv"}).text).lower()
    assert not any(word in text for word in ("territor", "lapsed", "renew"))


def test_the_count_takes_the_same_queries_for_any_register(client, register, request):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            count_statistics(register)
        return len(asked)

    empty = queries()
    request.getfixturevalue("history")
    assert queries() == empty


def test_a_large_register_is_counted_by_a_job_and_its_page_reads_no_player(client, history, secretariat, monkeypatch):
    live = client.get(PAGE, {"format": "csv"}).text
    monkeypatch.setitem(storage.LARGE, Player, 5)
    client.force_login(secretariat)
    assert "has not been made yet" in client.get(PAGE).text
    for _tap in range(2):
        storage.count_again(secretariat)
    jobs.run(Job.objects.get(name=storage.JOB).pk)
    with CaptureQueriesContext(connection) as asked:
        assert client.get(PAGE, {"format": "csv"}).text == live
    assert not any("awards_placing" in query["sql"] or "registry_dues" in query["sql"] for query in asked)
    assert "These are from" in client.get(PAGE).text


def test_officers_see_their_own_shrinking_clubs_and_members_who_have_stopped(client, secretariat, history, clubs):
    howrah, kochi = clubs
    game(kochi, [*history[5:14], *make_players(3)], date(2026, 9, 1))
    game(howrah, [history[12], *make_players(11)], date(2026, 5, 1))

    def rows(user, page, **query):
        client.force_login(user)
        return client.get(PAGE + page, query).context["table"].rows

    assert rows(secretariat, "shrinking-clubs/") == []
    Event.objects.filter(date=date(2026, 5, 1)).update(club=None)
    assert rows(secretariat, "shrinking-clubs/") == [["Howrah", Decimal("5.5"), 0, 11, 11, 100]]
    # Left out: the guest, the erased, the dead, one who played only in the void event, and those who played elsewhere.
    quiet = [
        [history[index].number, history[index].name, date(2025, 7, 1), "Howrah", "In good standing"] for index in (0, 4)
    ]
    assert rows(secretariat, "stopped-playing/") == rows(make_officer("club", club=howrah), "stopped-playing/") == quiet
    assert history[0].name in client.get(PAGE + "stopped-playing/", {"format": "csv"}).text
    assert len(rows(secretariat, "stopped-playing/", months=3)) == 13
    kerala = make_officer("region", region=kochi.region)
    assert rows(kerala, "shrinking-clubs/") == rows(kerala, "stopped-playing/") == []


def test_a_member_has_not_stopped_while_a_long_event_goes_on_or_a_result_waits(register, secretariat, clubs):
    in_league, waiting, gone = make_players(3)
    game(clubs[0], [in_league, waiting, gone, *make_players(9, guest=True)], date(2026, 1, 6))
    Award.objects.filter(player=in_league).update(date=date(2026, 9, 1))  # as a league's last night
    event = game(clubs[0], [waiting, *make_players(11, guest=True)], date(2026, 9, 8))
    event.revisions.update(state="waiting")
    Event.objects.filter(pk=event.pk).update(posted=None)
    assert stopped_playing(secretariat, register, 6) == [(gone.pk, date(2026, 1, 6))]


@pytest.mark.parametrize("extension", ["txt", "zip", "doc"])
def test_a_format_that_no_table_has_is_not_found(client, secretariat, extension):
    client.force_login(secretariat)
    assert client.get(PAGE + "stopped-playing/", {"format": extension}).status_code == 404
