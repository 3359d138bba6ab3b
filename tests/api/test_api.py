import datetime
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.throttling import AnonRateThrottle

from registry import jobs
from registry.accounts import tokens
from registry.models.users import ApiToken
from tests.made_up import grant, make_club, make_officer, make_players, post, region
from tournaments.models.events import Event, Revision

PUBLIC_LISTS = ("players/", "players/?q=made-up", "log/", "events/", "clubs/", "regions/", "rules/")


def bearer(user):
    return {"Authorization": f"Bearer {tokens.issue(user, 'Made-up scorer')}"}


def sheet(players):
    pairs = zip(players[::2], players[1::2], strict=True)
    rows = (f"{place},{a.name},{a.number},{b.name},{b.number}\n" for place, (a, b) in enumerate(pairs, 1))
    return "Place,Name 1,ID 1,Name 2,ID 2\n" + "".join(rows)


@pytest.fixture
def send(register, client):
    headers, club = bearer(make_officer("director")), make_club()

    def send(text, key="one", **said):
        said = {"name": "Pairs", "date": "2025-06-07", "scale": "club", "club": club.pk, "facts": {"boards": 24}} | said
        keyed = headers | {"Idempotency-Key": key}
        return client.post("/api/v1/results/", said | {"text": text}, "application/json", headers=keyed)

    send.headers, send.club = headers, club
    return send


def test_a_result_goes_from_a_program_to_the_public(send, client, secretariat):
    players = make_players(20)
    sent = send(sheet(players))
    assert (sent.status_code, sent.json()["waiting_for"]) == (201, "region")
    result = f"/api/v1/results/{sent.json()['id']}"
    assert client.post(f"{result}/approve/", headers=send.headers).status_code == 403
    assert (
        client.post(f"{result}/forward/", headers=bearer(make_officer("region", region=region("WB")))).status_code
        == 404
    )
    assert client.post(f"{result}/forward/", headers=bearer(make_officer("region", region=region()))).status_code == 200
    assert client.post(f"{result}/approve/", headers=bearer(secretariat)).json()["state"] == "approved"
    jobs.run_due()
    winner = client.get(f"/api/v1/players/0{players[0].number}/").json()
    assert (winner["total"], winner["points"]["local"], winner["rank"]) == ("1.50", "1.50", "New Entrant")
    (line,) = client.get(f"/api/v1/players/{players[0].number}/statement/").json()["results"]
    first, *_ = client.get(f"/api/v1/events/{line['event']}/awards/").json()["results"]
    assert first["shares"][0]["awards"][0]["working"] == line["working"] != []
    assert [row["position"] for row in client.get("/api/v1/log/").json()["results"]] == [1, 1, 3, 3]
    period = {"place": f"region-{region().pk}", "starts": "2025-01-01", "ends": "2025-06-30"}
    assert "5.70" in client.get("/api/v1/reports/half-yearly/", period, headers=bearer(secretariat)).text


def test_a_key_stands_for_one_sending(send):
    players = make_players(20)
    refused = send(sheet(players), facts={"boards": 10})
    assert (refused.status_code, refused.json()["findings"][0]["clause"]) == (422, "8(ix)")
    assert not Event.objects.exists()
    first, again = send(sheet(players)), send(sheet(players))
    assert (first.status_code, again.status_code, first.json()["id"]) == (201, 200, again.json()["id"])
    assert send(sheet(players[::-1])).json()["findings"][0]["code"] == "key-reused"
    assert send(sheet(players), key="").status_code == 400
    assert Revision.objects.count() == 1


def test_a_file_can_be_sent_as_a_form(send, client):
    file = io.BytesIO(sheet(make_players(20)).encode("utf-16"))
    said = {
        "file": file,
        "name": "Pairs",
        "date": "2025-06-07",
        "scale": "club",
        "club": send.club.pk,
        "facts.boards": 24,
    }
    assert client.post("/api/v1/results/", said, headers=send.headers | {"Idempotency-Key": "1"}).status_code == 201


def test_a_token_is_shown_once_and_works_until_it_is_revoked_or_the_office_ends(register, client):
    director = make_officer("director")
    client.force_login(director)
    secret = client.post("/tokens/", {"name": "Scorer"}).context["secret"]
    assert secret not in client.get("/tokens/").text + str(ApiToken.objects.values())

    def status():
        return client.get("/api/v1/members/?q=a", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert (status(), client.get("/api/v1/members/?q=a").status_code) == (200, 401)
    director.appointments.update(ends=datetime.date(2020, 1, 1))
    assert status() == 403
    director.appointments.update(ends=None)
    client.post(f"/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert status() == 401


def test_no_public_reply_holds_private_details_or_a_hidden_member(send, client):
    private = {
        "email": "a@example.org",
        "mobile": "9876501234",
        "address": "7 Made-up Lane",
        "born": datetime.date(1951, 2, 3),
    }
    hidden, *others = players = [*make_players(1, name="Hidden Junior", hidden=True), *make_players(19, **private)]
    post(players)
    event, number = Event.objects.get().pk, others[0].number
    paths = [
        *PUBLIC_LISTS,
        "players/?q=hidden",
        f"events/{event}/awards/",
        f"players/{number}/",
        f"players/{number}/statement/",
    ]
    replies = [client.get(f"/api/v1/{path}") for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    for secret in (*map(str, private.values()), hidden.name, hidden.number):
        assert not any(secret in reply.text for reply in replies)
    assert client.get(f"/api/v1/players/{hidden.number}/").status_code == 404
    assert hidden.number in client.get("/api/v1/members/?q=hidden", headers=send.headers).text


def test_a_longer_list_takes_no_more_queries(register, client):
    def queries():
        post(make_players(20, club=make_club()))
        client.get("/api/v1/log/")  # a log catches up at the first visit after a posting
        with CaptureQueriesContext(connection) as captured:
            for path in PUBLIC_LISTS:
                client.get(f"/api/v1/{path}")
        return len(captured)

    assert queries() >= queries()


def test_the_calculator_answers_and_is_throttled(register, client, monkeypatch):
    monkeypatch.setattr(AnonRateThrottle, "THROTTLE_RATES", {"anon": "2/minute"})
    event = {"scale": "club", "form": "pairs", "contestants": 23, "facts": {"boards": 24}}
    replies = [
        client.post("/api/v1/calculator/", event, "application/json", headers={"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(3)
    ]
    assert replies[0].json()["places"][0]["awards"][0]["points"] == "3.45"
    assert [reply.status_code for reply in replies] == [200, 200, 429]


def test_the_docs_list_every_operation(register, client):
    page = client.get("/api/docs/").text
    assert all(path in page for path in client.get("/api/schema/?format=json").json()["paths"])


def test_a_past_log_gives_a_zero_for_a_point_type_that_was_first_earned_later(register, client):
    (player,) = make_players(1)
    grant(player, datetime.date(2023, 5, 1), local=5)
    grant(player, datetime.date(2025, 5, 1), federation=2)
    (row,) = client.get("/api/v1/log/", {"until": "2024-12-31"}).json()["results"]
    assert (row["points"]["local"], row["points"]["federation"]) == ("5.00", "0.00")
