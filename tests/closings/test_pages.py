"""The officers' pages, used as an officer would."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from awards.closings.committing import close_year
from awards.models.closings import Close
from registry import jobs
from registry.access import operator
from tests.made_up import draft_of, grant, make_member, make_officer, make_player, make_players
from tournaments.results.drafts import start_event

DEPRECIATION = "/year-ends/2024/depreciation/"


def press(client, path, **fields):
    """Post a form, let its job run, and give the page that it leads to."""
    response = client.post(path, fields)
    jobs.run_due()
    return client.get(response.url, follow=True).text


def test_preview_then_commit(office):
    player = make_player()
    grant(player, date(2023, 1, 1), federation=1520, local=1000)
    start_event(operator(), draft_of(make_players(20), date=date(2024, 5, 1), name="Forgotten Pairs"))
    assert DEPRECIATION in office.get("/year-ends/", {"year": 2024}).text
    assert "Commit Yearly" not in office.get(DEPRECIATION).text
    page = press(office, f"{DEPRECIATION}prepare/")
    assert page.index("Forgotten Pairs") < page.index("Advanced Life Master → ") < page.index("Commit Yearly")
    assert f"{player.number},{player.name},50.00" in office.get(f"{DEPRECIATION}preview.csv").text
    grant(player, date(2023, 2, 1), federation=-220)
    assert "This preview is out of date" in office.get(DEPRECIATION).text
    assert "30.00" in press(office, f"{DEPRECIATION}prepare/")
    page = press(office, DEPRECIATION, confirm=office.get(DEPRECIATION).context["token"])
    assert "Committed on" in page
    assert "30.00" in page
    assert office.post(DEPRECIATION).status_code == 200
    assert player.lines.filter(kind="deduction").count() == 1


def test_the_warning_that_nothing_was_committed_outlasts_the_waiting_page(office):
    grant(player := make_player(), date(2023, 1, 1), federation=1520, local=1000)
    press(office, f"{DEPRECIATION}prepare/")
    token = office.get(DEPRECIATION).context["token"]
    grant(player, date(2023, 2, 1), federation=-220)
    waiting = office.post(DEPRECIATION, {"confirm": token}).url
    assert "Working on it" in office.get(waiting).text
    jobs.run_due()
    assert "so nothing was done" in office.get(waiting, follow=True).text


def test_a_close_before_its_date_can_be_previewed_but_not_committed(office, register):
    path = f"/year-ends/{register.today().year + 1}/depreciation/"
    assert "record would change" in press(office, f"{path}prepare/")
    assert "before its date" in press(office, path)
    assert not Close.objects.committed().exists()


def test_lists_take_the_same_queries_however_long(office):
    def queries():
        press(office, f"{DEPRECIATION}prepare/")
        with CaptureQueriesContext(connection) as captured:
            office.get(DEPRECIATION)
        return len(captured)

    counts = []
    for size in (1, 4):
        for player in make_players(size):
            grant(player, date(2023, 1, 1), federation=1600)
        counts.append(queries())
    assert counts[0] == counts[1]


def test_other_officers_and_unknown_closes_are_turned_away(office):
    assert {
        office.get(path).status_code for path in ("/year-ends/99999/depreciation/", "/year-ends/2024/x/", "/grading/")
    } == {404}
    office.force_login(make_officer("director"))
    assert {office.get("/year-ends/").status_code, office.post(f"{DEPRECIATION}prepare/").status_code} == {403}


@pytest.mark.federation("sabf")
def test_restating_shows_its_effect_and_needs_a_reason(office):
    player, path = make_player(), "/year-ends/2025/performance-index/"
    grant(player, red=10)
    close_year(operator(), 2025)
    grant(player, red=2)
    assert "10.00 → 12.00" in press(office, f"{path}prepare/")
    assert "This field is required" in office.post(path, {"reason": ""}).text
    assert "Amended" in press(office, path, reason="Minute 5", confirm=office.get(path).context["token"])
    assert "12.00" not in office.get(path, {"published": 1}).text


@pytest.mark.federation("nibu")
def test_an_appeal_from_the_players_page_to_its_answer(client, secretariat):
    member = make_member()
    close_year(operator(), 2025)
    client.force_login(member)
    assert client.get(f"/grading/players/{make_player().pk}/appeal/").status_code == 403
    assert "I played for years" in press(
        client, f"/grading/players/{member.player_id}/appeal/", grounds="I played for years"
    )
    client.force_login(secretariat)
    answer = f"/grading/appeals/{member.player.grade_appeals.get().pk}/"
    assert answer in client.get("/grading/").text
    assert "is graded Novice" in client.get(answer).text
    assert "Seen at the congress" in press(client, answer, grade="Senior", reason="Seen at the congress")
    assert member.player.grades.last().grade == "Senior"


@pytest.mark.federation("nibu")
def test_an_achievement_is_recorded_and_removed_with_reasons(office):
    player = make_player()
    page = press(
        office, f"/achievements/players/{player.pk}/", kind="camrose", date="2024-01-06", reason="Made-up team"
    )
    assert "Made-up team" in page
    remove = f"/achievements/{player.honours.get().pk}/remove/"
    assert "Give a reason" in press(office, remove)
    assert "None is on record" in press(office, remove, reason="The wrong player")
