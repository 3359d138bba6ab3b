"""A page warns of what a correction will do, and afterwards says only what was done."""

import csv
import io

import pytest
from django.urls import reverse

from awards.corrections.merges import merge, undo_merge
from awards.models.closings import Close
from awards.standings.averages import averages_of
from awards.standings.explanations import explain_corrections
from awards.standings.player_results import placings_of
from registry.jobs import run_due
from registry.membership import joining
from registry.models.applications import Application
from registry.models.players import Player
from tests.corrections.records import award_in, close, event_of, lapse, life_master, points
from tests.corrections.test_pages import go_through, url
from tests.made_up import DAY, grant, make_player, make_players, region

ENTRY = {"kind": "adjustment", "point_type": "local", "date": DAY, "label": "Prize", "authority": "Minute 2"}


def test_the_preview_warns_of_a_balance_taken_below_zero(office):
    player = make_player()
    grant(player, local="10", federation="50")
    assert "below zero" not in go_through(office, url("enter"), players=player.number, points="-10", **ENTRY)
    seen = go_through(office, url("enter"), players=player.number, points="-2.50", **ENTRY)
    assert f"This takes {player} below zero, to -2.50" in seen
    assert "below zero" not in go_through(office, url("enter"), players=player.number, points="1", **ENTRY)


@pytest.mark.parametrize("door", ["form", "sheet"])
def test_points_entered_under_a_merged_id_go_back_with_it(office, secretariat, door):
    kept, double, other = make_players(3)
    made = merge(secretariat, kept, double, "One person")
    if door == "form":
        go_through(office, url("enter"), players=f"{double.number}, {other.number}", points="5", **ENTRY)
    else:
        go_through(office, url("upload-points"), rows=f"ID,Points\n{double.number},5\n{other.number},5", **ENTRY)
    again = office.post(url("enter"), {"players": kept.number, "points": "5", "reason": "x", **ENTRY})
    assert door == "sheet" or "already has this very entry" in again.text
    assert (points(kept), points(double), kept.standing.total) == (5_00, 0, 5_00)
    undo_merge(secretariat, made, "Two people")
    assert (points(kept), points(double), points(other)) == (0, 5_00, 5_00)


def test_a_statement_tells_a_merge_from_its_undoing(secretariat):
    kept, double = make_players(2)
    grant(double, local="10")
    undo_merge(secretariat, merge(secretariat, kept, double, "One person"), "Two people")
    for player in (kept, double):
        assert list(explain_corrections(player).values()) == [
            f"The record {double.number} was merged into {kept.number}.",
            f"The merge of {double.number} into {kept.number} was undone.",
        ]


def test_an_event_that_both_merged_records_played_is_listed_and_averaged_once(register, secretariat):
    players = make_players(20)
    event = event_of(players)
    event.posted.placings.update(score="50", score_unit="%")
    event.posted.placings.filter(place=1).update(score="60")
    made = merge(secretariat, players[2], players[0], "One person")
    assert [each.place for each in placings_of(register, players[2])] == [1]
    assert [game.percentage for game in averages_of(players[2], Player.objects.all()).games] == [60]
    undo_merge(secretariat, made, "Two people")
    assert [each.place for each in placings_of(register, players[2])] == [2]
    event.posted.placings.update(score="", score_unit="")


def test_a_refused_approval_does_not_show_its_fee_as_paid(office):
    taken = make_player()
    application = joining.apply(Application(name="Asha Rao", region=region("WB"), email="asha@example.org"), None)
    page = office.post(
        reverse("members:application", args=[application.pk]), {"fee_arrived": "on", "number": taken.number}
    )
    assert page.context["form"].errors
    assert (page.context["application"].charge.is_open, page.context["application"].charge.receipt) == (True, "")


def test_an_award_moved_to_a_lapsed_player_is_not_called_credited(office):
    event, (lapsed, paid_up) = event_of(make_players(20)), make_players(2)
    lapse(lapsed)
    for player, said in ((lapsed, "but it is held"), (paid_up, "has been credited.")):
        go_through(office, url("move", award_in(event).pk), player=player.number)
        assert said in office.get(url("held")).text


def test_a_card_that_was_never_issued_is_not_called_cancelled(office):
    page = office.post(reverse("documents:cancel-card", args=[make_player().pk]), follow=True)
    assert "There was no card to cancel." in page.text


def test_a_change_of_reading_says_that_it_is_done(office, register):
    name, reading = next((key, each) for key, each in register.edition.book.readings.items() if len(each.choices) > 1)
    path = url("reading", register.edition.key, name)
    values = {"value": list(reading.choices)[1], "starts": "2026-01-01", "reason": "Minute 5"}
    waiting = office.post(path, values | {"confirm": office.post(path, values).context["shown"]})
    run_due()
    assert "The reading is changed." in office.get(waiting.url, follow=True).text


def test_a_committed_close_has_its_total_and_a_download(office):
    players = make_players(2)
    for player in players:
        life_master(player)
    close(2024)
    taken = 2 * 1300_00 - sum(points(player, "federation") for player in players)
    page = f"/year-ends/2024/{Close.objects.committed().get().key}/"
    assert taken > 0 and office.get(page).context["deducted"] == {"now": taken, "published": taken}
    rows = list(csv.reader(io.StringIO(office.get(page, {"format": "csv"}).content.decode())))
    assert [row[0] for row in rows[1:]] == [*(player.number for player in players), "All"]
    assert rows[-1][2] == f"{taken / 100:.2f}"


@pytest.mark.federation("sabf")
def test_a_close_that_fixes_figures_downloads_them(office):
    event_of(players := make_players(16))
    close(2025)
    for each in Close.objects.committed():
        sheet = office.get(f"/year-ends/2025/{each.key}/", {"format": "csv"}).content.decode()
        assert each.terms.figure in sheet and players[0].name in sheet
