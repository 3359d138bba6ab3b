import datetime
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from awards.closings.committing import close_year
from portal.pages.public.chart import career_chart
from registry.access import operator
from registry.models.facts import Status
from registry.models.notices import NewsItem
from registry.models.players import FormerNumber
from tests.made_up import DAY, draft_of, grant, make_club, make_member, make_officer, make_player, make_players, post
from tournaments.models.events import Event
from tournaments.results.drafts import start_event


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def posted(players, **details):
    return Event.objects.get(code=post(players, **details))


@pytest.mark.parametrize(
    "federation", [pytest.param(key, marks=pytest.mark.federation(key)) for key in ("bfi", "sabf", "nibu", "hkcba")]
)
def test_a_new_register_has_every_page(client, register, federation):
    player = make_player(club=make_club())
    paths = ["/", "/log/", "/players/", "/events/", "/regions/", "/news/", f"/players/{player.number}/"]
    for path in [*paths, f"/statements/{player.pk}/", f"/clubs/{player.club_id}/", f"/regions/{player.region_id}/"]:
        assert register.name in words(client.get(path))


def test_a_players_page_tells_the_career(client, register):
    players = make_players(20)
    me, partner = players[:2]
    grant(make_player(region=None), local=900)
    grant(me, datetime.date(2023, 12, 31), "opening", local=40)
    event = posted(players, name="Made-up Cup")
    posted(players, date=DAY + datetime.timedelta(days=7))
    response = client.get(f"/players/{me.number}/")
    context, award = response.context, event.posted.awards.filter(player=me).exclude(hundredths=0).get()
    assert (context["national"], context["regional"]) == (2, 1)
    assert [(year.year, year.brought_in, year.closing) for year in context["years"]] == [
        (2025, 0, 4000 + 2 * award.hundredths),
        (2023, 4000, 4000),
    ]
    assert [(each.player, each.events) for each in context["partners"]] == [(partner, 2)]
    assert context["best"][1].name == "Made-up Cup"
    assert [(best.place, best.total) for best in context["best"]] == [(1, award.hundredths)] * 2
    assert all(need.held + need.short >= need.minimum for need in context["needs"])
    assert award.steps[0].text in words(response)
    assert f"Towards {context['next_rank'].title}" in words(response)


def test_a_result_corrected_away_is_no_best_result_but_stays_on_the_statement(client, register):
    players = make_players(20)
    code = post(players)
    post(players[::-1], code, "The sheet was upside down")
    assert client.get(f"/players/{players[0].number}/").context["best"] == []
    statement = client.get(f"/statements/{players[0].pk}/")
    taken, given = (each.line for each in statement.context["lines"][0])
    assert given.hundredths == -taken.hundredths > 0
    assert "upside down" not in statement.text


def test_old_and_merged_ids_lead_to_the_player(client, register):
    player = make_player(number="KA/12")
    FormerNumber.objects.create(player=player, number="T/9")
    merged = make_player(merged_into=player)
    for number in ("T/9", "ka/12", merged.number):
        assert client.get(f"/players/{number}/").url == "/players/KA/12/"
    assert client.get(f"/statements/{merged.pk}/").url == f"/statements/{player.pk}/"
    assert client.get("/players/nobody/").status_code == 404


def test_a_statement_is_filtered_and_downloaded(client, register):
    player = make_player()
    grant(player, datetime.date(2024, 5, 1), federation=7, local=1)
    grant(player, federation="2.25")
    wanted = {"since": "2025-01-01", "point_type": "federation"}
    assert client.get(f"/statements/{player.pk}/", wanted).context["sums"] == {"federation": 225}
    saved = client.get(f"/statements/{player.pk}/", wanted | {"format": "csv"}).content.decode()
    assert "2025-06-07,Award,Award,Federation,2.25" in saved
    assert "2024" not in saved
    assert client.get(f"/statements/{player.pk}/", {"format": "doc"}).status_code == 404


def test_an_event_explains_zeros_and_held_awards_without_telling_on_a_member(client, register):
    players = make_players(20)
    Status.objects.create(player=players[0], kind="suspended", starts=DAY)
    players[2].number = "NO-SUCH-ID"
    event = posted(players)
    text = words(client.get(f"/events/{event.pk}/"))
    assert text.count("Held") == 2
    assert "The ID is not on the register" in text
    assert "uspended" not in text
    zero = event.posted.awards.filter(hundredths=0).last()
    assert zero.steps[-1].text in words(client.get(f"/events/{event.pk}/", {"player": zero.player.number}))


def test_a_long_result_opens_at_the_player(client, register, monkeypatch):
    monkeypatch.setattr("portal.pages.public.events.ENTRIES_A_PAGE", {"pairs": 2})
    players = make_players(20)
    response = client.get(f"/events/{posted(players).pk}/", {"player": players[9].number})
    assert [finisher.placing.place for finisher in response.context["finishers"]] == [5, 6]
    assert 'id="found"' in response.text


def test_earlier_revisions_stay_on_record_and_drafts_stay_private(client, register):
    players = make_players(20)
    event = posted(players, name="Made-up Cup")
    post(players[::-1], event.code, "Upside down")
    earlier = client.get(f"/events/{event.pk}/revisions/1/")
    assert "no longer count" in words(earlier)
    assert earlier.context["finishers"][0].shares[0].people[0].player == players[0]
    assert client.get(f"/events/{event.pk}/").context["finishers"][0].shares[0].people[0].player == players[-1]
    draft = start_event(operator(), draft_of(players, name="Unapproved Pairs"))
    assert client.get(f"/events/{draft.event_id}/").status_code == 404
    assert client.get(f"/events/{draft.event_id}/revisions/1/").status_code == 404
    assert "Unapproved" not in client.get("/events/").text


def test_results_are_filtered(client, register):
    players = make_players(20)
    cup, _other = posted(players, name="Made-up Cup"), posted(players, date=datetime.date(2024, 1, 6))
    for wanted in ({"q": "cup"}, {"since": "2025-01-01"}):
        assert list(client.get("/events/", wanted).context["page"]) == [cup]


def test_the_coming_deduction_is_for_the_player_and_the_year_ends_for_all(client, register):
    player = make_player()
    grant(player, datetime.date(2022, 6, 1), federation=1300, local=1000)
    close_year(operator(), 2023)
    text = words(client.get(f"/players/{player.number}/"))
    assert "31 Dec 2023 Federation 1,300.00 0.00 0.00 30.00 1,270.00" in text
    assert "will be deducted" not in text
    client.force_login(make_member(player))
    assert "27.00 Federation points will be deducted" in words(client.get(f"/players/{player.number}/"))


@pytest.mark.federation("sabf")
def test_a_closing_has_its_own_log(client, register):
    veteran, active, hidden = make_player(), make_player(), make_player(hidden=True)
    grant(veteran, datetime.date(2010, 6, 1), red=900)
    for player, amount in ((veteran, 10), (active, 50), (hidden, 70)):
        grant(player, datetime.date(2024, 6, 1), red=amount)
    close_year(operator(), 2024)
    response = client.get("/log/", {"kind": "performance-index"})
    assert [row.player for row in response.context["page"]] == [active, veteran]
    assert not client.get("/log/", {"kind": "performance-index", "until": "2023-12-31"}).context["page"]
    assert "Fixed on 31 Dec 2024" in words(client.get(f"/players/{active.number}/"))


def test_the_chart_is_drawn_to_scale():
    totals = {datetime.date(2020, 1, 1): 1000, datetime.date(2021, 1, 1): 3900}
    chart = career_chart(totals, [], datetime.date(2022, 1, 2))
    assert chart.path == "M0 100H0.0V75.0H50.0V2.5H100"
    assert [level for _y, level in chart.levels] == [0, 1000, 2000, 3000, 4000]
    assert career_chart({DAY: 0}, [], DAY) is None


def test_only_the_secretariat_writes_news_and_it_waits_for_its_day(client, register, secretariat):
    item = {"title": "<b>Congress</b>", "text": "Entries are open.", "date": register.today()}
    client.force_login(make_officer("director"))
    assert client.post("/news/write/", item).status_code == 403
    client.force_login(secretariat)
    client.post("/news/write/", item)
    client.post("/news/write/", item | {"title": "Embargoed", "date": "2199-01-01"})
    client.logout()
    for path in ("/", "/news/"):
        assert "&lt;b&gt;Congress" in client.get(path).text
        assert "Embargoed" not in client.get(path).text
    client.force_login(secretariat)
    client.post(f"/news/{NewsItem.objects.last().pk}/withdraw/")
    assert [each.title for each in NewsItem.objects.all()] == ["Embargoed"]


@pytest.mark.long
def test_no_page_asks_more_questions_as_it_grows(client, register):
    club = make_club()
    me = make_player(club=club)

    def counts(pairs):
        for week in range(pairs // 10):
            event = posted([me, *make_players(2 * pairs - 1, club=club)], date=DAY + datetime.timedelta(weeks=week))
        Event.objects.update(club=club, region=club.region)
        paths = ["/", "/log/", "/log/?since=2025-01-01", "/log/?until=2025-12-31", "/players/?q=player", "/events/"]
        paths += [f"/events/{event.pk}/", f"/players/{me.number}/", f"/statements/{me.pk}/", f"/clubs/{club.pk}/"]
        found = []
        for path in [*paths, f"/regions/{club.region_id}/", "/regions/"]:
            client.get(path)  # a log catches up at the first visit after a posting
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append((path, len(queries)))
        return found

    grant(me, local=500)
    for (path, few), (_path, many) in zip(counts(10), counts(30), strict=True):
        assert many <= few, path
