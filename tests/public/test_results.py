"""A player's results: the rows behind them, the pages, the API, provisional rankings and the mail after a game."""

import dataclasses
import datetime
import re
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from awards.corrections.events import restore_event, void_event
from awards.corrections.merges import merge, undo_merge
from awards.corrections.rulings import move_awards
from awards.models.placings import Placing
from awards.posting import approval
from awards.posting.revisions import post_revision
from awards.verification import differences, rebuild
from office.privacy.erasure import erase
from registry.access import operator
from registry.models.notices import MailChoice, Notice
from registry.models.players import Player
from registry.models.register import Register
from rulesets.result import Stage
from tests.made_up import DAY, draft_of, make_club, make_member, make_officer, make_player, make_players, region, serial
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event
from tournaments.results import drafts, route

WEEK = datetime.timedelta(days=7)


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def changed(draft, change):
    entries = tuple(replace(entry, **change(entry)) for entry in draft.result.entries)
    return dataclasses.replace(draft, result=replace(draft.result, entries=entries))


def scored(players, top="62.50", unit="%", **details):
    """Each place scores one less than the place above."""
    draft = draft_of(players, **details)
    return changed(draft, lambda entry: {"score": Decimal(top) - entry.place + 1, "score_unit": unit})


def post(draft, code=None, reason=""):
    code = code or f"INTERNAL-{next(serial)}"
    approval.post_directly(operator(), code, draft, reason)
    return Event.objects.get(code=code)


def listed(client, player):
    return client.get(f"/api/v1/players/{player.number}/results/").json()["results"]


def places(client, player):
    return [row["place"] for row in listed(client, player)]


@pytest.fixture
def players(register):
    return make_players(20, club=make_club())


@pytest.fixture
def submit(players, secretariat):
    director = make_officer("secretariat")

    def submit(draft):
        return approval.submit(director, drafts.start_event(director, draft, region=region(), club=players[0].club))

    return submit


def test_an_event_that_paid_nothing_is_listed_with_place_score_and_partner(client, players):
    won, me = post(scored(players[::-1], date=DAY - WEEK)), players[17]
    event = post(scored(players, name="Saturday Pairs"))
    latest, earlier = listed(client, me)
    assert latest == {
        **{"event": event.pk, "name": "Saturday Pairs", "date": "2025-06-07", "tournament": None},
        **{"place": 9, "tied": False, "field": "", "entries": 10, "score": "54.50", "score_unit": "%"},
        "partners": [{"id": players[16].number, "name": players[16].name}],
        "points": {"federation": "0.00", "local": "0.00", "ranking": "0.00", "rating": "0.00"},
        **{"held": False, "provisional": False, "interim": False},
    }
    assert (earlier["event"], Decimal(earlier["points"]["local"]) * 100) == (won.pk, me.lines.get().hundredths)
    for path in (me.get_absolute_url(), f"/results/{me.pk}/"):
        assert re.search(f"9 of 10 Saturday Pairs .* With {players[16].name} 54.50% No points", words(client.get(path)))


def test_the_list_is_filtered_by_name_partner_and_period(client, players):
    me, other = players[0], players[5]
    post(scored(players, name="Spring Cup", date=DAY - WEEK))
    post(scored([me, other, *players[1:5], *players[6:]], name="Summer Pairs"))

    def names(**wanted):
        return [each.revision.name for each in client.get(f"/results/{me.pk}/", wanted).context["results"]]

    assert names() == ["Summer Pairs", "Spring Cup"]
    assert names(q="cup") == names(until=DAY - WEEK) == names(partner=players[1].pk) == ["Spring Cup"]
    assert names(partner=other.pk) == names(since=DAY) == ["Summer Pairs"]
    assert client.get(f"/results/{me.pk}/", {"partner": players[9].pk}).status_code == 400


def test_each_direction_of_a_two_winner_event_is_a_field_of_its_own(client, players):
    def seating(entry):
        return {"field": "EW" if entry.place % 2 else "NS", "place": (entry.place + 1) // 2}

    event = post(changed(draft_of(players), seating))
    [row] = listed(client, players[4])
    assert (row["field"], row["place"], row["entries"], row["tied"], row["score"]) == ("EW", 2, 5, False, None)
    ranking = client.get(f"/api/v1/events/{event.pk}/awards/").json()["results"]
    assert [(each["field"], each["place"]) for each in ranking] == [(f, n) for f in ("NS", "EW") for n in range(1, 6)]


def test_results_follow_a_correction_a_voiding_and_a_restoring(client, players, secretariat):
    event = post(scored(players))
    post(scored(players[::-1]), event.code, "Upside down")
    assert places(client, players[0]) == [10]
    void_event(secretariat, event, "Not a real game")
    assert places(client, players[0]) == []
    restore_event(secretariat, event, "It was")
    assert places(client, players[0]) == [10]
    assert f"1 {players[0].name}" in words(client.get(f"/events/{event.pk}/revisions/1/"))
    assert list(differences()) == []


def test_results_follow_a_moved_award_a_merge_and_its_undoing(client, players, secretariat):
    event, right, kept = post(scored(players)), make_player(), make_player()
    move_awards(secretariat, [event.posted.awards.filter(player=players[18]).first()], right, "A wrong ID")
    assert (places(client, players[18]), places(client, right)) == ([], [10])
    made = merge(secretariat, kept, right, "One person")
    assert places(client, kept) == [10]
    assert listed(client, players[19])[0]["partners"] == [{"id": kept.number, "name": kept.name}]
    assert client.get(f"/results/{right.pk}/").url == f"/results/{kept.pk}/"
    assert list(client.get(f"/results/{players[19].pk}/form/").context["averages"].by_partner) == [kept]
    assert list(differences()) == []
    undo_merge(secretariat, made, "Two people")
    rebuild()
    assert (places(client, kept), places(client, right), places(client, players[18])) == ([], [10], [])
    assert list(differences()) == []


@pytest.mark.parametrize("damage", [{"place": 7}, {"record": None}, {"score": "99"}, None])
def test_verify_finds_a_wrong_or_missing_row_and_rebuild_mends_it(client, players, damage):
    event = post(scored(players))
    before, rows = listed(client, players[0]), Placing.objects.filter(record=players[0])
    rows.update(**damage) if damage else rows.delete()
    [difference] = differences()
    assert event.code in difference
    rebuild()
    assert (list(differences()), listed(client, players[0])) == ([], before)


@pytest.mark.parametrize("erased", [False, True])
def test_a_hidden_or_erased_member_is_in_no_result(client, players, secretariat, submit, erased):
    gone, partner = make_player(name="Zebulon Quillfeather", club=players[0].club), players[0]
    field = [gone, *players[:19]]
    posted = post(scored(field, date=Register.current().today()))
    waiting, returned = (submit(scored(field + make_players(n), date=DAY + n * WEEK)) for n in (2, 4))
    route.send_back(secretariat, returned, "Check it")
    erase(secretariat, gone, "Asked") if erased else Player.objects.filter(pk=gone.pk).update(hidden=True)
    club = f"/clubs/{partner.club_id}/"
    for path in (
        *(partner.get_absolute_url(), f"/results/{partner.pk}/", f"/results/{partner.pk}/form/"),
        *(f"/api/v1/players/{partner.number}/results/", f"/events/{posted.pk}/", f"/events/{waiting.event_id}/"),
        *(club, f"{club}embed/ladder/", f"{club}embed/results/"),
    ):
        text = words(client.get(path)) + client.get(path).text
        assert "Quillfeather" not in text and gone.number not in text and "Erased" not in text, path
    for path in (f"/results/{gone.pk}/", f"/results/{gone.pk}/form/", f"/api/v1/players/{gone.number}/results/"):
        assert client.get(path).status_code == 404
    assert Placing.objects.filter(name="Zebulon Quillfeather").count() == 3 * (not erased)
    assert list(differences()) == []


def test_a_provisional_ranking_counts_nowhere_until_it_is_posted(client, players, secretariat, submit):
    revision, me = submit(scored(players)), players[0]
    [row] = listed(client, me)
    assert (row["place"], row["provisional"], row["points"]) == (1, True, {})
    for path in (f"/events/{revision.event_id}/", "/events/", f"/clubs/{me.club_id}/", me.get_absolute_url()):
        assert "Provisional" in words(client.get(path))
    assert client.get(f"/api/v1/players/{me.number}/").json()["total"] == "0.00"
    assert client.get(f"/results/{me.pk}/form/").context["averages"].games == []
    post_revision(approval.approve(secretariat, revision).pk)
    [row] = listed(client, me)
    assert not row["provisional"] and Decimal(row["points"]["local"]) > 0
    assert "Provisional" not in words(client.get(f"/events/{revision.event_id}/"))


@pytest.mark.parametrize("end", [route.send_back, route.withdraw, None], ids=["returned", "withdrawn", "setting off"])
def test_a_provisional_ranking_vanishes(client, players, secretariat, submit, end):
    revision = submit(scored(players))
    end(secretariat, revision, "Wrong file") if end else Register.objects.update(provisional_rankings=False)
    assert listed(client, players[0]) == []
    assert client.get(f"/events/{revision.event_id}/").status_code == 404
    for path in ("/events/", "/", f"/clubs/{players[0].club_id}/embed/results/"):
        assert revision.name not in words(client.get(path))


def test_a_result_sent_again_shows_its_new_ranking_but_a_waiting_correction_does_not(
    client, players, secretariat, submit
):
    revision = route.send_back(secretariat, submit(scored(players)), "Upside down")
    author = revision.author
    revision = approval.submit(author, drafts.change_draft(author, revision, scored(players[::-1])))
    assert places(client, players[0]) == [10]
    post_revision(approval.approve(secretariat, revision).pk)
    amended = drafts.change_draft(author, drafts.amend(author, revision.event), scored(players))
    approval.submit(author, amended, "Right the first time")
    assert places(client, players[0]) == [10]


def test_a_member_who_asks_is_mailed_each_place_once(players, secretariat, submit):
    me = players[17]
    Player.objects.update(email="member@example.org")
    MailChoice.objects.create(player=me, topic="games", wanted=True)
    revision = submit(scored(players, name="Saturday Pairs"))
    post_revision(approval.approve(secretariat, revision).pk)
    [mail] = Notice.objects.filter(topic="games")
    assert (mail.player, mail.email, mail.subject) == (me, "member@example.org", "You were 9th of 10 in Saturday Pairs")
    assert "Score: 54.50%" in mail.body and f"Partner: {players[16]}" in mail.body and "provisional" in mail.body

    Register.objects.update(provisional_rankings=False)
    revision = submit(scored(players[::-1], date=DAY + WEEK))
    assert Notice.objects.filter(topic="games").count() == 1
    post_revision(approval.approve(secretariat, revision).pk)
    latest = Notice.objects.filter(topic="games").first()
    assert "2nd of 10" in latest.subject and "provisional" not in latest.body


def test_a_returned_ranking_says_so_and_its_corrected_score_is_mailed(client, players, secretariat, submit):
    MailChoice.objects.create(player=players[0], topic="games", wanted=True)
    revision = submit(scored(players))
    route.send_back(secretariat, revision, "A board was scored backwards")
    page = client.get(f"/events/{revision.event_id}/")
    assert (page.status_code, "taken down" in page.text, revision.name in page.text) == (404, True, False)
    revision.refresh_from_db()
    revision.set_result(scored(players, "61.00").result)
    revision.save()
    approval.submit(revision.author, revision)
    latest, first = Notice.objects.filter(topic="games")
    assert (latest.subject, "61.00%" in latest.body, "62.50%" in first.body) == (first.subject, True, True)


@pytest.mark.federation("hkcba")
def test_a_league_shows_and_mails_the_place_so_far_after_each_night(client, register):
    players = make_players(16)
    MailChoice.objects.create(player=players[0], topic="games", wanted=True)

    def after(nights, interim):
        draft = scored(
            players, str(20 * nights), "VPs", scale="tier2-year-round", form="teams", date=DAY + nights * WEEK
        )
        stages = tuple(Stage(f"Night {night}", "night", 24) for night in range(1, nights + 1))
        draft = changed(draft, lambda _entry: {"stages": stages})
        result = replace(draft.result, interim=interim)
        event = post(dataclasses.replace(draft, result=result, facts={}), "LEAGUE", "Further play.")
        assert [row["interim"] for row in listed(client, players[0])] == [interim]
        assert ("So far" in client.get(f"/results/{players[0].pk}/").text) == interim
        assert ("places so far" in client.get(f"/events/{event.pk}/").text) == interim

    after(1, True)
    after(2, True)
    Placing.objects.update(interim=False)
    migration = import_module("awards.migrations.0010_interim_placings")
    migration.mark_placings(apps, SimpleNamespace(connection=connection))
    assert not list(differences())
    after(3, False)
    assert [mail.subject.partition(" in ")[0] for mail in Notice.objects.filter(topic="games")] == [
        "You were 1st of 4",
        *["You are 1st of 4 so far"] * 2,
    ]


@pytest.mark.federation("hkcba")
def test_a_leagues_next_night_is_provisional_with_the_points_paid_so_far(client, register):
    players = make_players(16)

    def standing(order, nights):
        draft = draft_of(order, scale="tier2-year-round", form="teams")
        stages = tuple(Stage(f"Night {n}", "night", 24, date=DAY + n * WEEK) for n in range(nights))
        draft = changed(draft, lambda _entry: {"stages": stages})
        return dataclasses.replace(draft, result=replace(draft.result, interim=True), facts={})

    event = post(standing(players, 1), "LEAGUE")
    second = drafts.start_revision(operator(), event, standing(players[::-1], 2), "The second night.")
    address = f"/events/{event.pk}/revisions/{second.number}/"
    assert client.get(address).status_code == 404

    [posted] = listed(client, players[0])
    approval.submit(operator(), second)
    [later] = listed(client, players[0])
    assert [(row["place"], row["provisional"]) for row in (later, posted)] == [(4, True), (1, False)]
    assert later["points"] == posted["points"] != {}
    assert address in client.get(f"/events/{event.pk}/").text
    assert address in client.get(f"/results/{players[0].pk}/").text
    page = words(client.get(address))
    assert ("Provisional." in page, "replaced" in page) == (True, False)

    route.withdraw(operator(), second)
    assert (client.get(address).status_code, len(listed(client, players[0]))) == (404, 1)


def test_form_averages_percentages_alone_and_can_be_kept_private(client, players):
    me, usual, other = players[0], players[1], players[5]
    post(scored(players, "60.00", date=datetime.date(2024, 5, 4)))
    post(scored(players, "55.25"))
    post(scored([me, other, *players[1:5], *players[6:]], "70", date=DAY + WEEK))
    post(scored(players, "31", "IMPs", date=DAY + 2 * WEEK))
    post(scored(players, "64", "", date=DAY + 3 * WEEK))
    path = f"/results/{me.pk}/form/"
    response = client.get(path)
    averages = response.context["averages"]
    assert list(averages.by_year.items()) == [(2025, (2, Decimal("62.63"))), (2024, (1, Decimal("60.00")))]
    assert list(averages.by_partner.items()) == [(usual, (2, Decimal("57.63"))), (other, (1, Decimal("70.00")))]
    assert [dot.y for dot in response.context["chart"].dots] == ["33.3", "49.2", "0.0"]
    assert "1 event is left out because it was scored in IMPs" in words(response)
    assert "1 event is left out because its score was stored without a unit" in words(response)
    assert averages.left_out == (1, 1, 0)

    client.force_login(make_member(me))
    client.post(f"/members/{me.pk}/details/", {"form_private": "on"})
    assert "62.63%" in words(client.get(path))
    client.logout()
    assert "keeps their averages private" in words(client.get(path)) and "62.63" not in client.get(path).text
    assert me not in client.get(f"/results/{usual.pk}/form/").context["averages"].by_partner


def test_signing_in_opens_on_the_last_result_and_what_comes_next(client, register, players):
    me, today = players[2], register.today()
    post(scored(players, date=today.replace(year=today.year - 1, day=1)))
    post(scored(players, name="Last Night's Pairs", date=today))
    elsewhere = type(region()).objects.exclude(zone=region().zone).first()
    for name, weeks, place in (("Far", 1, elsewhere), ("Near", 3, region()), ("Later", 5, region())):
        day = today + weeks * WEEK
        Tournament.objects.create(name=f"{name} Congress", starts=day, ends=day, region=place, state="granted")
    client.force_login(make_member(me))
    response = client.get("/home/")
    context = response.context
    assert "2 of 10 Last Night&#x27;s Pairs" in words(response)
    assert context["earned"] == {"local": me.lines.get(date=today).hundredths}
    assert (context["club_position"], context["tournament"].name) == (3, "Near Congress")
    assert f"Next rank {context['next_rank'].title}" in words(response)


def test_a_result_page_has_no_zeros_and_no_code_but_explains_a_zero_to_its_player(client, players):
    event = post(scored(players))
    page = words(client.get(f"/events/{event.pk}/"))
    assert "62.50%" in page and "0.00 Local" not in page and event.code not in page and "Why no points" not in page
    assert words(client.get(f"/events/{event.pk}/", {"player": players[19].number})).count("Why no points?") == 1


def test_the_losers_of_a_knock_out_round_are_shown_tied(client, register):
    rounds = [Stage(kind, kind, 48) for kind in ("quarter-final", "semi-final", "final")]
    players = make_players(32)
    draft = draft_of(players, scale="state", form="teams", boards=144)
    event = post(changed(draft, lambda entry: {"stages": tuple(rounds[: 1 + (entry.place < 5) + (entry.place < 3)])}))
    shown = re.findall(r'class="position[^>]*>([^<]+)', client.get(f"/events/{event.pk}/").text)
    assert shown == ["1", "2", "3=", "3=", "5=", "5=", "5=", "5="]
    assert [(row["place"], row["tied"]) for row in listed(client, players[15])] == [(3, True)]


@pytest.mark.federation("sabf")
def test_a_knock_out_that_release_1_paid_untied_is_shown_untied(client, register):
    rounds = [Stage(kind, kind, 48) for kind in ("quarter-final", "semi-final", "final")]
    draft = draft_of(make_players(32), form="teams", boards=144, format="ko", base_awards="120, 80, 60, 40")
    event = post(changed(draft, lambda entry: {"stages": tuple(rounds[: 1 + (entry.place < 5) + (entry.place < 3)])}))

    def shown():
        return re.findall(r'class="position[^>]*>([^<]+)', client.get(f"/events/{event.pk}/").text)

    assert shown()[2:4] == ["3=", "3="]
    Placing.objects.all().delete()
    editor = SimpleNamespace(connection=connection)
    import_module("tournaments.migrations.0006_paid_as_listed").mark_results(apps, editor)
    import_module("awards.migrations.0007_placings_of_stored_results").store_placings(apps, editor)
    assert shown() == list("12345678")
    assert not list(differences())


@pytest.mark.long
def test_no_page_costs_more_for_more_results_or_reads_a_stored_result(client, players):
    me, today = players[0], Register.current().today()
    client.force_login(make_member(me))

    def queries(event):
        Event.objects.update(club=me.club)
        club, counts = f"/clubs/{me.club_id}/", {}
        for name, path in {
            **{"event": f"/events/{event.pk}/", "awards": f"/api/v1/events/{event.pk}/awards/"},
            **{"api": f"/api/v1/players/{me.number}/results/", "profile": me.get_absolute_url()},
            **{path: path for path in (f"/results/{me.pk}/", f"/results/{me.pk}/form/", f"/statements/{me.pk}/")},
            **{path: path for path in ("/home/", "/clubs/", club, f"{club}embed/ladder/", f"{club}embed/results/")},
        }.items():
            client.get(path)  # a log's order is read once, and then kept
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200
            assert not any("stored_result" in query["sql"] for query in made), path
            counts[name] = len(made)
        return counts

    few = queries(post(scored(players, date=today)))
    for _ in range(3):
        make_club()
        event = post(scored([me, *make_players(119, club=me.club)], "90", date=today))
    assert queries(event) == few
