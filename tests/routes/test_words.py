"""Every page, download, PDF and mail of a federation, for the words and options that its rulebook lacks."""

import datetime
import re
from pathlib import Path

import pytest
from django.core import mail
from django.test import Client

from awards.closings import committing
from awards.corrections import adjustments, deaths, merges
from awards.logs import named_lists
from awards.models.lists import NamedList
from awards.posting import approval
from office import tickets
from office.imports import drafts as imports
from office.imports import importing
from office.privacy.erasure import erasure_warnings
from office.privacy.personal_data import personal_data
from office.sheets.options import Options
from portal.pages.fact_fields import fact_fields, keep_choice
from registry import jobs
from registry.federation import create_register, create_register_on_rulebook
from registry.membership import discipline, joining
from registry.models.applications import Application
from registry.models.register import Register
from rulesets import catalogue
from rulesets.shapes import SHAPES
from rulesets.yaml_rulebook.folder import STARTER, read_folder
from tests.calendar.planning import applied
from tests.made_up import DAY, draft_of, grant, make_club, make_member, make_officer, make_player, make_players, post
from tests.routes.crawler import crawl, read
from tests.routes.records import TODAY, picture
from tests.routes.world import CONTACT, World
from tournaments.models.events import Event
from tournaments.results import drafts, uploads

INDIAS = r"""
    secretariat | (?<!time\ )\bzon(es?|al)\b | district | deduct | depreciat | \bdues\b | \brenew | lapsed
    | paid\ (until|up) | \bpleas?\b | foreign\ guest | \b(a|the|your|each|another)\ state\b | \bUPI\b | \bBFI\b
    | India | ₹ | repechage | super-league | progressive | capitation | retire(d|ment) | half-yearly
    | (ranking|rating|federation)\ points | online\ organiser | (bfi|nibu|hkcba)-20\d\d
"""
ONE_REGION = r"| territor | \bareas?\b(?!\ pairs) | \bregion | (?<!bank\ )\btransfer | sanction"
LACKING = {
    "sabf": INDIAS + r"| \bgrades?\b | \bregions?\b",
    "nibu": INDIAS + ONE_REGION + r"| highest\ rank | performance\ index",
    "hkcba": INDIAS + ONE_REGION + r"| \branks?\b | \bgrades?\b | year.end | performance\ index",
    "example": INDIAS.replace("| half-yearly", "") + r"| \bregions?\b | sanction | performance\ index",
}
# Programs rely on the API's fields and on a spreadsheet's columns, so those are the same in every federation.
FOR_PROGRAMS = re.compile(r"^/api/|^/admin/.*/(import|export|history)/|format=(csv|xlsx)|data\.csv")
SCALES = {"sabf": "club", "nibu": "club", "hkcba": "tier3", "example": "club"}


def furnish(register, users, club, players):
    """One of each record that every federation has."""
    office, director, scale = users["secretariat"], users["director"], SCALES[register.federation.key]
    host = {"region": club.region, "club": club} if scale == "club" else {}
    point_type = list(register.point_types)[-1]
    grant(players[0], datetime.date(2024, 5, 1), **{point_type: "3000"})
    event = Event.objects.get(code=post(players, scale=scale, date=TODAY - datetime.timedelta(9)))
    approval.submit(director, drafts.start_event(director, draft_of(players[::-1], scale, TODAY), **host))
    sheet = "Place,Name 1,Name 2\n" + "".join(f"{n},Made-up Pair {n},Made-up Mate {n}\n" for n in range(1, 9))
    described, _left_waiting = (
        uploads.store_upload(director, uploads.receive(director, (sheet + more).encode(), "pairs.csv"))
        for more in ("", "9,Made-up Ace,Made-up King\n")
    )
    draft = drafts.Draft("Made-up Teams", DAY, scale, described.result, {"boards": "24"})
    uploads.create_draft(director, described, draft, drafts.HostAndOrigin(**host))
    applied(office, scale, TODAY + datetime.timedelta(90), **host)
    newcomer = Application(name="Made-up Newcomer", region=club.region, email="new@example.org")
    joining.apply(newcomer, picture())
    discipline.impose(office, players[5], "suspended", TODAY, TODAY, "Made up")
    deaths.record_death(office, make_player(club=club), TODAY, "Made up")
    merges.merge(office, players[3], make_player(club=club), "Made up")
    entered = adjustments.AdjustmentDetails(point_type, 100, TODAY, "Made-up award", "Minute 1")
    adjustments.adjust(office, [players[0]], entered, "Made up")
    tickets.raise_ticket(users["player"], tickets.build_ticket(register, players[0], event=event), "We won.")
    named_lists.save_list(office, NamedList(name="Made-up List", kind="total", since=DAY, public=True), [], [])
    importing.import_file(office, "players", "members.csv", b"ID,Name\n900001,Made-up Import\n")
    imports.start(
        office, "history", "old.csv", f"ID,Date,Type,Points\n900001,2019-05-01,{point_type},2".encode(), Options()
    )
    if register.edition.closings():
        committing.close_year(office, 2025)
    jobs.run_due()


@pytest.fixture(params=LACKING)
def founded(db, request):
    """The example is the rulebook that `new-rulebook` writes."""
    if request.param == "example":
        yield create_register_on_rulebook(read_folder(STARTER))
        catalogue.forget()
    else:
        yield create_register(request.param)


@pytest.mark.long
def test_a_federation_sees_only_its_own_words_and_options(founded, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(Register, "today", lambda _register: TODAY)
    register, club = founded, make_club()
    players = make_players(20, club=club, **CONTACT)
    users = {
        "secretariat": make_officer("secretariat"),
        "director": make_officer("director"),
        "club": make_officer("club", club=club),
        "player": make_member(players[0]),
    } | ({"region": make_officer("region", region=club.region)} if register.federation.has_regions else {})
    for number, user in enumerate(user for user in users.values() if not user.player):
        user.username, user.name, user.email = f"officer{number}", "Made-up Officer", f"officer{number}@example.org"
        user.save()
    with django_capture_on_commit_callbacks(execute=True):
        furnish(register, users, club, players)
    world = World([], {who: Client() for who in ("visitor", *users)})
    for who, user in users.items():
        world.clients[who].force_login(user)

    said = {("mail", line) for sent in mail.outbox for line in f"{sent.subject}\n{sent.body}".splitlines()}
    said |= {("office", str(office)) for user in users.values() for office in user.offices}
    seen_by_members, seen_by_officers = set(), set()
    for who in world.clients:
        seen = seen_by_members if who in ("visitor", "player") else seen_by_officers
        said |= set(crawl(world, who, seen, FOR_PROGRAMS))

    assert mail.outbox and len({address for address, _text in said}) > 100
    foreign = re.compile(LACKING[register.federation.key], re.IGNORECASE | re.VERBOSE)
    found = {text: address for address, text in sorted(said) if foreign.search(text)}
    assert not found, "\n".join(
        f"{address} [{foreign.search(text)[0]}] {text[:150]}" for text, address in found.items()
    )


def test_no_message_names_indias_office():
    """The walk cannot reach every refusal, so the texts themselves are read."""
    root = Path(__file__).parents[2]
    named = re.compile(r'(translate |_\(\s*)"[^"]*\bthe secretariat', re.IGNORECASE)
    folders = ("registry", "tournaments", "awards", "office", "portal", "templates")
    files = [path for name in folders for path in (root / name).rglob("*") if path.suffix in (".py", ".html", ".txt")]
    assert len(files) > 500
    assert [path for path in files if named.search(path.read_text())] == []


@pytest.mark.federation("sabf")
def test_a_team_event_is_offered_its_own_formats_and_keeps_one_that_it_has(register):
    field = fact_fields(register.edition, "club", "teams")["format"]
    assert [value for value, _label in field.choices] == ["", "ko", "league-ko", "league", "swiss-ko", "swiss"]
    offered = [label for _value, label in field.choices] + [shape.title + shape.help for shape in SHAPES.values()]
    assert not re.search(INDIAS, " ".join(map(str, offered)), re.IGNORECASE | re.VERBOSE)
    keep_choice(field, register.edition.facts["format"], "repechage-ko")
    assert field.clean("repechage-ko") == "repechage-ko"


@pytest.mark.federation("sabf")
def test_a_printed_list_has_its_date(register, client):
    make_players(1)
    texts, _page = read(World([], {"visitor": client}).ask("visitor", "GET", "/log/?format=pdf"))
    assert f"Printed on {register.today().day} {register.today():%b %Y}" in " ".join(texts)


@pytest.mark.federation("hkcba")
def test_erasure_and_the_personal_download_speak_of_a_title(register, secretariat):
    [player] = make_players(1)
    grant(player, black="30")
    assert "and the title “" in next(erasure_warnings(register, player))
    headings = {name for table in personal_data(secretariat, register, player).tables for name in table.columns}
    assert "Title" in headings and "Rank" not in headings
