"""The corrections as their users make them: through the pages."""

import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from awards.models.corrections import Adjustment, Claim, Merge, RetirementProposal
from awards.models.ledger import Posting
from portal.pages.corrections.urls import urlpatterns
from registry import jobs
from registry.fees.payments import confirm
from registry.models.players import Player
from registry.models.register import Register, TableVersion
from registry.rule_choices import readings_on
from tests.corrections.records import award_in, close, event_of, lapse, life_master, points
from tests.made_up import DAY, make_member, make_officer, make_player, make_players, region


def signed_in_as(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, *args):
    return reverse(f"corrections:{name}", args=args)


def go_through(client, path, **values):
    """Open the page, preview and confirm. Gives the preview's text."""
    assert client.get(path).status_code == 200
    seen = client.post(path, {"reason": "Minute 5"} | values)
    assert seen.context["preview"], seen.context["form"].errors
    assert client.post(path, {"reason": "Minute 5", "confirm": seen.context["shown"]} | values).status_code == 302
    return seen.text


def test_every_page_is_closed_to_visitors_and_to_other_members(client, register):
    player, member = make_player(), signed_in_as(make_member())
    claim = Claim.objects.create(pk=player.pk, player=player, made_by=make_member(player), made_on=DAY)
    for pattern in urlpatterns:
        arguments = {name: claim.pk if name == "pk" else "bfi-2020" for name in pattern.pattern.converters}
        path = reverse(f"corrections:{pattern.name}", kwargs=arguments)
        assert (client.post(path).status_code, member.post(path).status_code) == (302, 403), path


def test_what_is_confirmed_is_what_was_previewed(office):
    event, right, other = event_of(make_players(20)), *make_players(2)
    path = url("move", award_in(event).pk)
    shown = office.post(path, {"player": right.number, "reason": "Wrong ID"}).context["shown"]
    again = office.post(path, {"player": other.number, "reason": "Wrong ID", "confirm": shown})
    assert (again.status_code, points(right), points(other)) == (200, 0, 0)
    assert "Nobody has the ID 404" in office.post(path, {"player": "404", "reason": "Wrong ID"}).text


def test_an_unknown_player_is_found_by_name_and_identified(office):
    known = make_player(name="Made-up <b>Rao</b>")
    event = event_of([Player(name=known.name, number="999"), *make_players(19)])
    path = url("move", award_in(event).pk)
    assert path in office.get(url("held")).text
    assert office.get(path).context["candidates"][0] == known
    assert "<b>Rao" not in go_through(office, path, player=known.number)
    assert (points(known), office.get(url("held")).context["rows"]) == (150, [])


def test_an_event_is_ruled_on_voided_and_restored_from_its_page(office):
    event = event_of(players := make_players(20))
    assert url("void", event.pk) in office.get(reverse("public:event", args=[event.pk])).text
    go_through(office, url("rule", award_in(event).pk), pay="no")
    assert "-1.50" in go_through(office, url("void", event.pk))
    go_through(office, url("restore", event.pk))
    assert [points(player) for player in players[:2]] == [0, 150]
    assert "Restored the event" in office.get(url("awards", event.pk)).text


def test_an_award_is_found_in_its_event_by_name_or_id(office):
    event = event_of([*make_players(19), make_player(name="Asha Rao", number="WB77")])
    for sought, seats in (("", 20), ("asha RAO", 1), ("wb77", 1), ("Nobody", 0)):
        assert len(office.get(url("awards", event.pk), {"q": sought}).context["page"]) == seats


def test_a_duplicate_is_offered_by_name(office):
    kept, double = make_player(name="Anil Sharma"), make_player(name="Anil K. Sharma")
    assert office.get(url("merge"), {"keep": kept.number}).context["candidates"] == [double]
    form = office.get(url("merge"), {"keep": kept.number, "chosen": double.number}).context["form"]
    assert (form["keep"].value(), form["duplicate"].value()) == (kept.number, double.number)


def test_a_statement_is_shown_as_it_was_published(client, monkeypatch):
    players = make_players(20)
    evening = datetime.datetime(2025, 6, 8, 18, 29, tzinfo=datetime.UTC)  # a minute to midnight in India
    for lineup, late in ((players, 0), (players[2:4] + players[:2] + players[4:], 1)):
        moment = evening + datetime.timedelta(minutes=late)
        monkeypatch.setattr(Posting._meta.get_field("recorded_at"), "get_default", lambda moment=moment: moment)
        event_of(lineup, "A", "Appeal")
    page = reverse("public:statement", args=[players[0].pk])
    sums = [client.get(page, {"published": f"2025-06-{day:02}"}).context["sums"] for day in (7, 8, 9)]
    assert sums == [{}, {"local": 150}, {"local": 135}]


@pytest.mark.federation("sabf")
def test_a_preview_says_which_year_ends_will_not_follow(office):
    event = event_of(make_players(16))
    close(2024, 2025)
    seen = go_through(office, url("void", event.pk))
    assert ("Performance Index 2025" in seen, "Performance Index 2024" in seen) == (True, False)


def test_a_lapsed_player_sees_held_points_and_wins_them_back_by_a_plea(client, office, secretariat):
    player = (players := make_players(20))[0]
    lapse(player)
    event, own, page = (
        event_of(players),
        signed_in_as(make_member(player)),
        reverse("public:player", args=[player.number]),
    )
    assert all(text in own.get(page).text for text in ("31 Dec 2026", "1,000", url("ask", player.pk)))
    assert "31 Dec 2026" not in client.get(page).text
    assert own.get(url("ask", player.pk)).status_code == 200
    sent = own.post(url("ask", player.pk), {"events": [event.pk], "grounds": "Abroad"}, follow=True)
    claim = Claim.objects.get()
    assert claim.charge.get_absolute_url() in sent.text
    assert url("claim", claim.pk) in office.get(url("claims")).text
    assert url("grant", claim.pk) not in office.get(url("claim", claim.pk)).text
    assert "not been recorded as paid" in office.post(url("grant", claim.pk), {"reason": "Genuine"}).text
    confirm(secretariat, claim.charge)
    assert url("grant", claim.pk) in office.get(url("claim", claim.pk)).text
    go_through(office, url("grant", claim.pk))
    assert points(player) == 150


def test_points_are_entered_merged_parted_and_withdrawn(office):
    kept, double = make_players(2)
    entry = {
        "kind": "award",
        "point_type": "ranking",
        "points": "12.5",
        "date": DAY,
        "label": "Zonal",
        "authority": "8",
    }
    go_through(office, url("enter"), players=f"{kept.number}; {double.number},", **entry)
    go_through(office, url("merge"), keep=kept.number, duplicate=double.number)
    assert points(kept, "ranking") == 25_00
    assert url("unmerge", Merge.objects.get().pk) in office.get(url("merges")).text
    go_through(office, url("unmerge", Merge.objects.get().pk))
    go_through(office, url("withdraw", Adjustment.objects.get(player=kept).pk))
    assert (points(kept, "ranking"), points(double, "ranking")) == (0, 12_50)
    assert "Withdrawn" in office.get(url("entries")).text


def test_a_region_confirms_a_retirement_and_reports_a_death_of_its_own_players_only(office):
    own, other = (signed_in_as(make_officer("region", region=place)) for place in (region(), region("WB")))
    life_master(player := make_player())
    close(2023)
    assert "+30.00" in go_through(office, url("retire", player.pk), day="2023-01-01")
    path = url("retirement", RetirementProposal.objects.get().pk)
    assert (path in own.get(url("retirements")).text, path in other.get(url("retirements")).text) == (True, False)
    assert (other.get(path).status_code, other.get(url("death", player.pk)).status_code) == (403, 403)
    waiting = own.get(path).text
    assert ("No, not retired" in waiting, "Granted" in waiting) == (True, False)
    go_through(own, path)
    assert points(player, "federation") == 1300_00
    go_through(own, url("death", player.pk), day=DAY)
    go_through(office, url("undo", player.statuses.get(kind="deceased").pk))
    assert player.statuses.get().kind == "retired"


def test_a_reading_and_a_first_day_are_changed_by_jobs(office, register):
    go_through(office, url("reading", "bfi-2020", "last-place-tie"), value="share", starts=DAY)
    jobs.run_due()
    go_through(office, url("first-day", "bfi-2020"), starts="2021-01-01")
    jobs.run_due()
    assert readings_on(register.edition, DAY)["last-place-tie"] == "share"
    assert Register.current().starts["bfi-2020"] == datetime.date(2021, 1, 1)
    assert "Minute 5" in office.get(url("rules")).text


@pytest.mark.federation("sabf")
def test_a_schedule_goes_from_its_template_to_the_awards_that_waited(office):
    players, path = make_players(32), url("upload", "sabf", "schedule-b")
    event_of(players, scale="regional", form="teams", boards=48, rounds=7, format="league")
    template, about = (
        office.get(url("template", "sabf", "schedule-b")).content,
        {"label": "Sample", "starts": DAY, "reason": "Sent"},
    )
    assert "1 result waits" in office.get(url("rules")).text
    assert "Choose the file" in office.post(path, about).text
    assert (
        "Row 2" in office.post(path, about | {"file": SimpleUploadedFile("b.csv", template + b"3,8,20,lots,team")}).text
    )
    seen = office.post(path, about | {"file": SimpleUploadedFile("b.csv", template + b"3,8,20,120 80 40 20,team")})
    assert (len(seen.context["preview"].players), TableVersion.objects.count()) == (16, 0)
    office.post(path, about | {"rows": seen.context["form"]["rows"].value(), "confirm": seen.context["shown"]})
    jobs.run_due()
    assert points(players[0], "blue") > 0
    assert b"120 80 40 20" in office.get(url("version", TableVersion.objects.get().pk)).content


def test_the_lists_ask_no_more_queries_as_they_grow(office):
    players = make_players(20)
    lapse(players[0])

    def queries():
        event = event_of([players[0], Player(name="A Guest", number=""), *players[2:]])
        kept, double = make_players(2)
        Claim.objects.create(player=kept, made_by=event.director, made_on=DAY)
        Merge.objects.create(kept=kept, duplicate=double, actor=event.director)
        kept.adjustments.create(point_type="local", hundredths=1, date=DAY, actor=event.director)
        kept.retirement_proposals.create(starts=DAY, made_by=event.director, made_on=DAY)
        with CaptureQueriesContext(connection) as made:
            for name in ("held", "claims", "merges", "entries", "retirements"):
                assert len(office.get(url(name)).context["page"]) > 0
        return len(made)

    assert queries() == queries()
