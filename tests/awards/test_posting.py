import datetime

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from awards.ledger import triggers
from awards.ledger.holdings import holdings, last_posting
from awards.ledger.writer import Cause, Due, KeyAlreadyUsed, post_difference
from awards.models.ledger import Line, Posting
from awards.models.results import Award
from awards.models.standings import Balance, RankChange, Standing
from awards.verification import differences, rebuild
from registry.models.facts import Dues, Status
from rulesets.refusal import Refusal
from tests.made_up import DAY, grant, make_player, make_players, post


def local(player):
    return Balance.objects.filter(player=player, point_type="local").values_list("hundredths", flat=True).first()


def live_ranks(player):
    return list(player.rank_changes.filter(voided_at=None).values_list("title", "date", "kind"))


def test_a_result_pays_once_however_often_it_is_posted(register):
    players = make_players(46)
    post(players, "A")
    post(players, "A")
    assert [local(player) for player in players[:12:2]] == [345, 311, 279, 252, 226, None]
    assert Posting.objects.count() == 1
    assert list(differences()) == []


def test_a_correction_needs_a_reason_and_posts_only_the_difference(register):
    players = make_players(20)
    post(players, "A")
    published = last_posting()
    swapped = players[2:4] + players[:2] + players[4:]
    with pytest.raises(Refusal, match="reason"):
        post(swapped, "A")
    post(swapped, "A", "Appeal upheld")
    assert list(players[0].lines.order_by("pk").values_list("hundredths", flat=True)) == [150, -15]
    assert holdings([players[0].pk], published=published)[players[0].pk].points == {"local": 150}
    post(players, "A", "Appeal overturned")
    assert (local(players[0]), Posting.objects.count()) == (150, 3)
    assert list(differences()) == []


def test_an_unknown_id_holds_that_award_and_pays_the_rest(register):
    players = make_players(20)
    players[0].number = "999"
    post(players)
    assert (local(players[0]), local(players[1])) == (None, 150)
    assert list(Award.objects.exclude(hold="").values_list("hold", "hundredths")) == [("unknown-id", 150)]


def test_awards_are_held_by_what_was_true_on_the_day(register):
    lapsed, renewed_later, suspended, first_dues_later = (players := make_players(20))[:4]
    for player in (lapsed, renewed_later):
        Dues.objects.create(player=player, ends=datetime.date(2024, 12, 31))
    for player in (renewed_later, first_dues_later):
        Dues.objects.create(player=player, starts=datetime.date(2025, 8, 1), ends=datetime.date(2025, 12, 31))
    Status.objects.create(player=suspended, kind="suspended", starts=DAY, ends=DAY)
    post(players)
    held = dict(Award.objects.exclude(hold="").values_list("player", "hold"))
    assert held == {lapsed.pk: "lapsed", renewed_later.pk: "lapsed", suspended.pk: "suspended"}


def test_a_refused_result_stores_nothing(register):
    with pytest.raises(Refusal, match=r"8\(ix\)"):
        post(make_players(20), boards=17)
    assert not Line.objects.exists()
    assert not Award.objects.exists()


def test_a_promotion_is_dated_the_day_the_line_was_crossed_and_voided_with_its_cause(register):
    players = make_players(20)
    grant(players[0], datetime.date(2024, 1, 1), "opening", local="99.60")
    post(players, "A")
    assert live_ranks(players[0]) == [("Club Master", DAY, "promotion")]
    post(players[2:4] + players[:2] + players[4:], "A", "Appeal")
    assert live_ranks(players[0]) == []
    assert RankChange.objects.filter(player=players[0]).count() == 1
    assert Standing.objects.get(player=players[0]).rank == "New Entrant"


def test_an_earlier_title_stays_in_the_history_when_the_rulebook_changes(register):
    player = make_player()
    grant(player, datetime.date(2015, 1, 1), federation="600", local="600")
    assert live_ranks(player) == [
        ("Life Master", datetime.date(2015, 1, 1), "promotion"),
        ("National Master", datetime.date(2020, 11, 1), "carried"),
    ]
    assert list(differences()) == []


@pytest.mark.parametrize("table", triggers.TABLES)
@pytest.mark.parametrize("statement", ["UPDATE {} SET id = id", "DELETE FROM {}"])
def test_the_database_refuses_to_change_the_ledger(register, table, statement):
    grant(make_player(), local="1")
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement.format(table))


@pytest.mark.parametrize(
    ("model", "damage"),
    [(Standing, {"rank": "Master"}), (Balance, {"hundredths": 1}), (RankChange, {"date": DAY.replace(day=1)})],
)
def test_verify_names_a_player_whose_stored_figures_are_wrong_and_a_rebuild_mends_them(register, model, damage):
    player = make_player()
    grant(player, local="150")
    model.objects.update(**damage)
    found = list(differences())
    assert found
    assert all(player.number in text for text in found)
    rebuild()
    assert list(differences()) == []


def test_verify_notices_a_missing_trigger(register):
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER awards_line_no_delete" + " ON awards_line" * (connection.vendor != "sqlite"))
    assert "awards_line_no_delete" in next(differences())


def test_a_used_key_is_an_error_unless_nothing_more_is_due(register, secretariat):
    cause, due = Cause("made-up", "once", secretariat), Due(make_player().pk, "local", DAY, "award", "", 100)
    assert post_difference(cause, [due])
    assert not post_difference(cause, [due])
    with pytest.raises(KeyAlreadyUsed):
        post_difference(cause, [due._replace(hundredths=250)])


def test_a_posting_never_reads_the_whole_ledger(register):
    post(make_players(20))
    with CaptureQueriesContext(connection) as queries:
        post(make_players(20), date=DAY + datetime.timedelta(weeks=1))
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT") and '"awards_line"' in query["sql"]]
    assert reads
    if connection.vendor == "sqlite":  # whose plans do not depend on a table's size
        with connection.cursor() as cursor:
            steps = [row[-1] for sql in reads for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
        assert [step for step in steps if step.startswith("SCAN awards_line")] == []
