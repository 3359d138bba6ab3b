"""The year's race, the groups, the rank filter, incomplete logs and named lists."""

import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from awards.corrections import adjustments, events, merges
from awards.logs.named_lists import list_standings, save_list
from awards.logs.ranks import rank_titles
from awards.models.ledger import Line
from awards.models.lists import NamedList
from office.imports.importing import import_file
from office.privacy.erasure import erase
from registry.models.facts import Status
from registry.models.players import Player
from registry.website import change_website
from tests.made_up import DAY, grant, make_club, make_player, make_players, post, region
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event


def on_page(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200, response.text
    return [row.player for row in response.context["page"]]


def in_api(client, **query):
    response = client.get("/api/v1/log/", query)
    assert response.status_code == 200, response.text
    return [Player.objects.get(number=row["player"]["id"]) for row in response.json()["results"]]


def test_the_race_counts_this_year_within_the_rank_that_a_player_began_it_in(client, register):
    today, club = register.today(), make_club()
    new_year, eve = today.replace(month=1, day=1), datetime.date(today.year - 1, 12, 31)
    veteran, riser, hidden = make_player(), make_player(club=club, region=region("KL")), make_player(hidden=True)
    grant(veteran, eve, federation=2000)
    grant(veteran, today, local=5)
    grant(riser, new_year, federation=2000)
    grant(hidden, today, local=9)
    assert on_page(client, "/race/") == [riser, veteran]
    assert on_page(client, "/race/", club=club.pk) == on_page(client, "/race/", region=riser.region_id) == [riser]
    assert on_page(client, "/race/", year=today.year - 1) == [veteran]
    lowest, reached = list(rank_titles(register).values())[-1], veteran.standing.rank
    assert riser.standing.rank == reached
    for rank, expected in ((lowest, [riser]), (reached, [veteran])):
        assert on_page(client, "/race/", rank=rank) == expected
        assert in_api(client, since=new_year, rank=rank, rank_at_start=True) == expected
    assert client.get("/race/", {"year": today.year + 1}).status_code == 400


def test_no_choice_of_dates_changes_who_is_a_junior_or_a_senior(client, register, secretariat):
    year = register.today().year
    births = [(year - 25, 1, 1), (year - 25, 12, 31), (year - 26, 12, 31), (year - 59, 1, 1), (year - 60, 12, 31)]
    players = [*(make_player(born=datetime.date(*born)) for born in births), make_player(sex="F")]
    for player in (*players, make_player(sex="F", born=datetime.date(year - 20, 1, 1), hidden=True)):
        grant(player, datetime.date(year - 3, 1, 1), local=1)
    expected = {"juniors": players[:2], "seniors": [players[4]], "women": [players[5]]}
    for group, members in expected.items():
        assert on_page(client, "/race/", group=group, year=year - 3) == members
        for day in (f"{year - 2}-06-30", f"{year - 1}-12-30", f"{year}-01-01", f"{year + 30}-01-01"):
            assert on_page(client, "/log/", group=group, until=day) == members
            assert in_api(client, group=group, since=f"{year - 3}-01-01", until=day) == members
    change_website(secretariat, junior_under=27, senior_from=59)
    assert on_page(client, "/log/", group="juniors") == players[:3]
    assert on_page(client, "/log/", group="seniors") == players[3:5]


def test_a_rank_filter_means_the_same_title_on_any_day(client, register):
    then, player = datetime.date(2019, 6, 1), make_player()
    old, new = rank_titles(register, then), rank_titles(register)
    grant(player, then, federation=5000)
    [row] = client.get("/log/", {"until": then}).context["page"]
    title = row.rank.rstrip(" *")
    level = next(level for level, each in new.items() if each == title)
    assert old.get(level) != title, "the two rulebooks must number this rank differently"
    grant(player, DAY, federation=50_000)
    for when in ({"until": then}, {"since": "2019-01-01", "until": then}):
        for rank in ({"rank": title}, {"rank_level": level}):
            assert on_page(client, "/log/", **when, **rank) == in_api(client, **when, **rank) == [player]
    missing = next(each for each in new.values() if each not in old.values())
    refused = client.get("/log/", {"until": then, "rank": missing})
    assert refused.status_code == 400 and "The rulebook of that day has no" in refused.text
    assert client.get("/api/v1/log/", {"until": then, "rank": missing}).status_code == 422


def test_a_log_that_reaches_back_before_the_opening_balances_says_so(client, register, secretariat):
    club = make_club()
    opened, detailed = make_player(), make_player(club=club)
    rows = [
        f"{opened.number},2023-12-31,Local,50,opening",
        f"{detailed.number},2022-05-01,Local,7,award",
        f"{detailed.number},2023-12-31,Local,7,opening",
    ]
    import_file(secretariat, "history", "old.csv", "\n".join(["ID,Date,Type,Points,Kind", *rows]).encode())
    for query, warned in (
        ({"until": "2023-12-30"}, True),
        ({"since": "2023-12-31"}, True),
        ({"until": "2023-12-30", "club": club.pk}, False),
        ({"until": "2023-12-31"}, False),
        ({"since": "2024-01-01"}, False),
        ({}, False),
    ):
        assert ("is incomplete" in client.get("/log/", query).text) == warned, query
        assert (b"is incomplete" in client.get("/log/", query | {"format": "csv"}).content) == warned, query
        assert ("is incomplete" in client.get("/api/v1/log/", query).json()["warning"]) == warned, query


def test_the_api_takes_with_deceased_and_refuses_a_backward_period(client, register):
    player = make_player()
    grant(player, local=1)
    Status.objects.create(player=player, kind="deceased", starts=DAY)
    assert in_api(client) == in_api(client, with_deceased="false") == []
    assert in_api(client, with_deceased="true") == in_api(client, with_deceased="on") == [player]
    for path in ("log/", "events/", f"players/{player.number}/results/"):
        response = client.get(f"/api/v1/{path}", {"since": "2025-02-01", "until": "2025-01-01"})
        assert response.status_code == 400 and "cannot end before" in response.text, path


@pytest.mark.federation("hkcba")
def test_a_log_that_the_total_does_not_order_shows_every_figure_that_does(client, register):
    grant(make_player(), placement=3, gold=2, black=1)
    page = client.get("/log/").text
    assert all(f'<td class="num strong">{figure}</td>' in page for figure in ("3.00", "2.00", "1.00"))
    assert "3.00 Placement" in client.get("/").text


@pytest.fixture
def season(register):
    """Twenty players, and three tournaments of which the first has two events."""
    players = make_players(20)
    tournaments = [Tournament.objects.create(name=f"Cup {n}", starts=DAY, ends=DAY, state="granted") for n in range(3)]
    for week, tournament in enumerate([tournaments[0], *tournaments]):
        code = post(players[2 * week :] + players[: 2 * week], date=DAY + datetime.timedelta(weeks=week))
        Event.objects.filter(code=code).update(tournament=tournament)
    return players, tournaments


def test_a_named_list_adds_each_players_best_results_in_the_chosen_tournaments(register, secretariat, season):
    players, tournaments = season
    entered = adjustments.AdjustmentDetails("local", 1000, DAY, "Made up", "Minute 1", tournament_id=tournaments[1].pk)
    adjustments.adjust(secretariat, [players[0]], entered, "Made up")
    named = save_list(secretariat, NamedList(name="Selectors", kind="local", best=1), tournaments[:2], [])

    def won(player, tournament):
        lines = Line.objects.filter(player=player, posting__revision__event__tournament=tournament)
        return sum(line.hundredths for line in lines) + 1000 * (player == players[0] and tournament == tournaments[1])

    def totals():
        return {row.player_id: row.total for row in list_standings(register, named)}

    for named.best, combine in ((1, max), (None, sum)):
        expected = {player.pk: combine(won(player, each) for each in tournaments[:2]) for player in players}
        assert totals() == {pk: total for pk, total in expected.items() if total}
    for row in (rows := list_standings(register, named)):
        assert row.position == 1 + sum(other.total > row.total for other in rows)
    before, kept = totals(), make_player()
    merges.merge(secretariat, kept, players[0], "Made up")
    assert totals()[kept.pk] == before[players[0].pk] and players[0].pk not in totals()
    Player.objects.filter(pk=players[1].pk).update(hidden=True)
    erase(secretariat, players[2], "Asked")
    assert {players[1].pk, players[2].pk} <= before.keys() - totals().keys()
    for event in Event.objects.filter(tournament__in=tournaments[:2]):
        events.void_event(secretariat, event, "Made up")
    assert totals() == {kept.pk: 1000}


def test_the_secretariat_saves_a_list_and_chooses_when_it_is_public(client, secretariat, season):
    players, tournaments = season
    client.force_login(secretariat)
    form = {"name": "<b>Selectors</b>", "kind": "total", "best": 5}
    assert "Choose tournaments or events" in client.post("/lists/new/", form).text
    form["tournaments"] = [each.pk for each in tournaments]
    address = client.post("/lists/new/", form).url
    assert players[0].name in client.get(address, {"format": "csv"}).text
    client.logout()
    assert client.get(address).status_code == 404 and "Selectors" not in client.get("/lists/").text
    client.force_login(secretariat)
    client.post(f"{address}edit/", form | {"public": "on"})
    client.logout()
    assert "&lt;b&gt;Selectors" in client.get("/lists/").text and players[0].name in client.get(address).text


def test_the_lists_take_the_same_number_of_queries_however_long(client, register, secretariat, season):
    named = save_list(secretariat, NamedList(name="All", kind="total", since=DAY, public=True), [], [])
    lowest = list(rank_titles(register).values())[-1]
    paths = [named.get_absolute_url(), "/lists/", "/race/?group=women", f"/race/?rank={lowest}"]

    def counts(size):
        post(make_players(size, sex="F"), date=register.today())
        for path in paths:
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            yield len(queries)

    assert list(counts(20)) == list(counts(44))
