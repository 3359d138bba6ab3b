"""Every route that a stranger can reach, found from the URL configuration and by following links."""

import dataclasses
import datetime
import html
import io
import re
import zipfile
from urllib.parse import urljoin, urlsplit

import msgspec
import pypdf
import pytest
from django.urls import URLResolver, get_resolver

from awards.posting.approval import post_directly
from registry.access import operator
from registry.models.players import FormerName, FormerNumber
from tests.made_up import DAY, draft_of, grant, make_club, make_member, make_officer, make_player, make_players, post
from tournaments.models.events import Event

CONTACT = {
    "email": "private@example.org",
    "mobile": "9876501234",
    "address": "7 Secluded Lane",
    "born": datetime.date(1951, 3, 17),
}
SECRETS = ["private@example", "9876501234", "Secluded", "1951", "Zebulon", "Quillfeather", "Oldname", "HID77", "HID11"]


@pytest.fixture
def hidden(register):
    """A hidden member who has won, been promoted, had a team named after them and been entered without an ID."""
    club = make_club()
    hidden = make_player(name="Zebulon Quillfeather", number="HID77", hidden=True, club=club, **CONTACT)
    FormerName.objects.create(player=hidden, name="Zebulon Oldname", until=DAY)
    FormerNumber.objects.create(player=hidden, number="HID11")
    others = make_players(39, club=club, **CONTACT)
    grant(hidden, federation=500)
    code = post([hidden, *others[:19]])
    unnumbered = type(hidden)(name=hidden.name, number="")
    post([others[0], unnumbered, *others[1:19]], code, "Zebulon Quillfeather was in the wrong seat")
    teams = draft_of([hidden, *others], form="teams", boards=48)
    first, *rest = teams.result.entries
    named = msgspec.structs.replace(
        teams.result, entries=(msgspec.structs.replace(first, team_name="Quillfeather"), *rest)
    )
    post_directly(operator(), "TEAMS", dataclasses.replace(teams, result=named))
    Event.objects.update(club=club, region=club.region)
    return hidden


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def text_of(response):
    content = b"".join(response.streaming_content) if response.streaming else response.content
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(content))
        return " ".join(book.read(name).decode() for name in book.namelist() if "sheets/" in name or "Strings" in name)
    return content.decode(errors="replace")


@pytest.mark.long
def test_no_public_route_holds_private_details_or_a_hidden_member(client, hidden):
    listed = hidden.club.players.exclude(hidden=True).first()
    keys = {hidden.pk, listed.pk, hidden.club_id, hidden.region_id, *Event.objects.values_list("pk", flat=True)}
    waiting = [
        "/players/?q=Zebulon+Quillfeathe",
        "/players/?q=made-up",
        "/log/?until=2025-12-31",
        "/log/?since=2025-01-01",
    ]
    for route in routes(get_resolver().url_patterns):
        if not route.startswith(("admin/", "accounts/")) and "^" not in route:
            route = re.sub("<(path|str):number>", listed.number, route)
            waiting += {"/" + re.sub("<[^>]+>", str(key), re.sub("<int:number>", "1", route)) for key in keys}
    seen, followed, answered = set(), set(), set()
    while waiting:
        path = waiting.pop()
        if path in seen:
            continue
        seen.add(path)
        response = client.get(path)
        text = text_of(response) + response.get("Location", "")
        assert not [secret for secret in SECRETS if secret in text and secret not in path], path
        if response.status_code == 200:
            answered.add(response.resolver_match.view_name)
            for link in re.findall(r'href="([/?][^"#]*)', text):
                address = urlsplit(urljoin(path, html.unescape(link)))
                shape = re.sub(r"\d+", "", address.path), re.sub(r"\d+", "", address.query)
                if shape not in followed and address.query.count("&") < 1 and not address.path.startswith("/static/"):
                    followed.add(shape)
                    waiting.append(address.geturl())
    pages = ("front", "log", "players", "player", "statement", "events", "event", "revision", "region", "club")
    assert {f"public:{name}" for name in pages} <= answered
    assert {"/log/?format=csv", "/log/?format=xlsx", "/log/?format=pdf"} <= seen


def test_asking_for_a_hidden_member_by_id_reveals_nothing(client, hidden):
    teams = Event.objects.get(code="TEAMS")
    for path in ("/players/HID77/", "/players/HID11/", f"/statements/{hidden.pk}/"):
        assert client.get(path).status_code == 404
    for path in ("/players/?q=HID77", "/players/?q=HID11", "/log/?find=HID77", f"/events/{teams.pk}/?player=HID77"):
        text = client.get(path).text
        assert "Zebulon" not in text
        assert 'id="found"' not in text
    assert "An unnamed member" in text


def test_a_hidden_member_and_their_secretary_see_the_page(client, hidden):
    for user, status in (
        (make_member(hidden), 200),
        (make_officer("region", region=hidden.region), 200),
        (make_member(), 404),
    ):
        client.force_login(user)
        assert client.get("/players/HID77/").status_code == status
