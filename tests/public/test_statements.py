"""What a member's own statement says about each correction, and what it folds away."""

import csv
import datetime
import io

import pytest

from awards.closings.committing import close_year
from awards.corrections.events import restore_event, void_event
from awards.corrections.rulings import move_awards, rule_on
from registry.access import operator
from tests.made_up import grant, make_member, make_player, make_players, post
from tournaments.models.events import Event


@pytest.fixture
def players(register):
    return make_players(20)


def statement(client, player):
    """What each line says happened, in its groups."""
    client.force_login(getattr(player, "user", None) or make_member(player))
    return [[each.happened for each in group] for group in client.get(f"/statements/{player.pk}/").context["lines"]]


def test_a_voiding_is_explained_to_the_member_alone_and_its_lines_fold_away(client, players, secretariat):
    me, event = players[0], Event.objects.get(code=post(players))
    void_event(secretariat, event, "The club was not affiliated")
    paths = (me.get_absolute_url(), f"/statements/{me.pk}/", f"/statements/{me.pk}/?format=csv")
    texts = [client.get(path).getvalue().decode("utf-8-sig") for path in paths]
    assert not any("not affiliated" in text or "made void" in text for text in texts)
    assert statement(client, me) == [["This event was made void.", ""]]
    profile, page, sheet = (client.get(path).getvalue().decode("utf-8-sig") for path in paths)
    for text in (profile, page):
        assert "This event was made void. Reason: The club was not affiliated" in text
        assert "2 lines that cancel out" in text
    taken, _given = csv.DictReader(io.StringIO(sheet))
    assert (taken["What happened"], taken["Reason"]) == ("This event was made void.", "The club was not affiliated")
    restore_event(secretariat, event, "It was after all")
    assert statement(client, me) == [["This event was restored."], ["This event was made void.", ""]]


def test_lines_that_cancel_out_fold_across_a_page_break(client, players, secretariat, monkeypatch):
    me, event = players[0], Event.objects.get(code=post(players))
    grant(me, local="1")
    void_event(secretariat, event, "In error")
    monkeypatch.setattr("portal.pages.public.statements.LINES_A_PAGE", 1)
    monkeypatch.setattr("portal.pages.public.players.LATEST_LINES", 1)
    assert statement(client, me) == [["This event was made void.", ""]]
    assert "2 lines that cancel out" in client.get(me.get_absolute_url()).text
    ((last,),) = client.get(f"/statements/{me.pk}/?page=2").context["lines"]
    assert last.line.hundredths == 100


def test_a_corrected_result_gives_the_old_and_new_places(client, players):
    newcomer, code = make_player(), post(players)
    post([*players[2:4], players[0], newcomer, *players[4:]], code, "A score was entered backwards")
    assert statement(client, players[0]) == [["The result was corrected: you were 2nd, not 1st."], [""]]
    assert statement(client, players[1]) == [["The result was corrected, and you are no longer in it.", ""]]
    assert statement(client, newcomer) == [["The result was corrected, and you are now in it."]]


def test_a_ruling_says_where_the_points_went(client, players, secretariat):
    right, awards = make_player(), Event.objects.get(code=post(players)).posted.awards.exclude(hundredths=0)
    move_awards(secretariat, [awards.get(player=players[0])], right, "A wrong ID")
    rule_on(secretariat, awards.get(player=players[2]), "Left early", pay=False)
    assert statement(client, players[0]) == [["These points were moved to another player's record.", ""]]
    assert statement(client, right) == [["These points were credited to you after the result was posted."]]
    assert statement(client, players[2]) == [["The office withheld these points.", ""]]


def test_a_deduction_that_is_given_back_names_the_rank_that_was_lost(client, register):
    fallen, lower = make_players(2)
    for player in (fallen, lower):
        grant(player, datetime.date(2023, 6, 1), federation=1300, local=300)
    close_year(operator(), 2024)
    grant(fallen, datetime.date(2023, 7, 1), "adjustment", federation=-200)
    grant(lower, datetime.date(2023, 7, 1), "adjustment", federation=-50)
    said = "You were no longer a Life Master at the end of 2023, so this deduction was given back."
    assert statement(client, fallen)[0] == [said, ""]
    assert statement(client, lower)[0] == ["This year-end deduction was worked out again, and is smaller."]
    grant(fallen, datetime.date(2023, 8, 1), "adjustment", federation=200)
    assert statement(client, fallen)[1] == [said, ""]
