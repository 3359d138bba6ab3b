"""What an amendment does to awards, ranks, year ends and kinds of event. Ten pairs at a club pay 1.50 and 1.35."""

import datetime

import pytest
from django.core.exceptions import PermissionDenied

from awards.corrections import amendments
from awards.corrections.edition_dates import rank_under_new_edition
from awards.corrections.events import restore_event, void_event
from awards.corrections.merges import merge
from awards.corrections.preview import PreviewChanged, apply_as_previewed, preview
from awards.ledger.holdings import ranks_on
from awards.models.closings import CloseSnapshot
from awards.models.ledger import Line
from awards.models.standings import Standing
from registry.access import operator
from registry.models.register import Amendment, Register
from rulesets import catalogue
from rulesets.amendments import Changes, NewScale, with_changes, with_new_scale
from rulesets.figure_list import list_figures
from rulesets.refusal import Refusal
from tests.amendments import probes
from tests.amendments.amending import FACTOR, amend, withdraw
from tests.corrections.records import award_in, close, event_of, life_master, points, ranks
from tests.made_up import DAY, grant, make_officer, make_player, make_players, result_of
from tests.made_up_edition import edition as atlantis

pytestmark = pytest.mark.usefixtures("today")
CLUB_MASTER = "ranks.club-master.minimums.total"
EVE = DAY - datetime.timedelta(days=1)


def rank_of(player):
    return Standing.objects.get(player=player).rank


def test_an_event_is_scored_on_the_figures_of_its_date_and_cites_the_minute():
    players = make_players(20)
    before, on_the_day = event_of(players, date=EVE), event_of(players)
    amendment = amend({FACTOR: "0.2", "scales.club.rows.teams.cap": 25}, DAY)
    later = event_of(players, date=datetime.date(2025, 9, 1))

    assert [award_in(event).hundredths for event in (before, on_the_day, later)] == [150, 200, 200]
    assert [step.clause for step in award_in(later, entry=1).steps] == ["10(a), as amended by Minute 4", "8(xiv)"]
    assert "Minute 4" not in str(award_in(before).working)
    assert "Minute 4" not in str(award_in(event_of(players, scale="state")).working)
    withdraw(amendment)
    assert points(players[0]) == 4 * 150
    with pytest.raises(Refusal, match="withdrawn already"):
        withdraw(amendment)


def test_a_value_equal_to_the_one_in_force_still_ends_an_earlier_amendment_made_afterwards():
    event = event_of(make_players(20))
    amend({FACTOR: "0.15"}, "2025-06-01")
    amend({FACTOR: "0.3"}, "2025-01-01")
    assert award_in(event).hundredths == 150


def test_a_close_takes_the_figures_of_its_own_date():
    life_master(player := make_player())
    close(2023, 2024)
    amend({"depreciation.rate": "0.05"}, "2024-12-31")
    assert points(player, "federation") == 130_000 - 3_000 - 1_350
    assert "9, as amended by Minute 4" in [step.clause for step in Line.objects.latest("pk").steps]


@pytest.mark.federation("sabf")
def test_an_index_that_is_fixed_is_restated_and_the_preview_shows_it():
    grant(player := make_player(), blue="8")
    close(2025)
    seen = preview(lambda: amend({"performance-index.blue_share": "0.5"}))
    assert [(each.player, each.before.value, each.after.value) for each in seen.restated] == [(player, 200, 400)]
    assert CloseSnapshot.objects.get().value == 200


@pytest.mark.parametrize(("keep", "holder"), [(True, "Club Master"), (False, "New Entrant")])
def test_a_risen_threshold_says_whether_holders_keep_the_rank(keep, holder):
    held, late = make_players(2)
    grant(held, EVE, local="110")
    grant(late, DAY, local="110")
    amend({CLUB_MASTER: 150}, DAY, holders_keep_ranks=keep)
    assert (rank_of(held), rank_of(late)) == (holder, "New Entrant")
    assert ranks(held) == [("Club Master", EVE), *([] if keep else [("New Entrant", DAY)])]
    assert ranks_on(Register.current(), [held.pk], EVE)[held.pk].title == "Club Master"


def test_a_kept_rank_follows_later_corrections_and_merges():
    one, other = make_players(2)
    grant(one, EVE, local="60")
    grant(other, EVE, local="60")
    amend({CLUB_MASTER: 150}, DAY, holders_keep_ranks=True)
    merge(operator(), one, other, "The same person")
    [kept] = Standing.objects.all()
    assert kept.rank == "Club Master"
    grant(kept.player, EVE, local="-30")
    assert rank_of(kept.player) == "New Entrant"


def test_a_renamed_rank_is_no_promotion_and_still_depreciates():
    life_master(player := make_player())
    amend({"ranks.life-master.title": "Master for Life"}, "2023-01-01")
    close(2023)
    assert (rank_of(player), points(player, "federation")) == ("Master for Life", 127_000)
    assert player.rank_changes.last().kind == "carried"


def test_an_amendment_for_a_day_to_come_changes_nothing_until_then(today):
    players = make_players(20)
    grant(players[-1], local="110")
    event_of(players)
    changes, day = Changes({FACTOR: "0.2", CLUB_MASTER: "150"}), datetime.date(2026, 4, 1)
    seen = preview(
        lambda: amendments.try_on_last_year(amendments.PastYearTrial(), operator(), "bfi-2020", changes, day, "M")
    )
    assert {each.total_after - each.total_before for each in seen.players} == {50, 45, 0}
    amend(changes.values, day)
    assert (points(players[0]), rank_of(players[-1]), Amendment.objects.count()) == (150, "Club Master", 1)
    today(2026, 4, 1)
    rank_under_new_edition(operator())
    assert rank_of(players[-1]) == "New Entrant"


def test_a_minimum_that_a_posted_event_misses_is_refused_by_the_events_name():
    event_of(make_players(20), name="Made-up Monday")
    least = {"scales.club.rows.pairs.least": "12"}
    with pytest.raises(Refusal, match=r"Made-up Monday.*Too few pairs"):
        amend(least)
    assert not Amendment.objects.exists()
    trial, day = amendments.PastYearTrial(), datetime.date(2026, 4, 1)
    preview(lambda: amendments.try_on_last_year(trial, operator(), "bfi-2020", Changes(least), day, "M"))
    assert "Made-up Monday" in trial.unscored[0]


def test_a_kind_of_event_is_added_as_a_copy_and_retired():
    players = make_players(20)
    gala = NewScale("gala", "club", "Charity gala", ("club",))
    added = amend({"scales.gala.rows.pairs.factor": "0.5"}, DAY, added=(gala,))
    event = event_of(players, scale="gala")
    assert (award_in(event).hundredths, award_in(event_of(players)).hundredths) == (500, 150)
    assert (event.scale.title, event.scale.route) == ("Charity gala", ("club",))
    assert award_in(event).steps[0].clause == "10(a), as amended by Minute 4"
    with pytest.raises(Refusal, match="no scale 'gala'"):
        event_of(players, scale="gala", date=EVE)
    with pytest.raises(Refusal, match="Charity gala"):
        amend({}, DAY, retired=("gala",))
    retired = amend({}, "2025-07-01", retired=("gala",))
    with pytest.raises(Refusal, match="has been retired"):
        event_of(players, scale="gala", date=datetime.date(2025, 7, 1))
    with pytest.raises(Refusal, match="Withdraw it first"):
        withdraw(added)
    withdraw(retired)
    with pytest.raises(Refusal, match="Charity gala"):
        withdraw(added)
    void_event(operator(), event, "Never held")
    withdraw(added)
    with pytest.raises(Refusal, match="gala"):
        restore_event(operator(), event, "Held after all")


@pytest.mark.parametrize("key", ["bfi-2020", "bfi-2002", "sabf", "nibu-2016", "hkcba-2025"])
def test_a_copy_of_any_scale_pays_as_its_source_does(key):
    edition = catalogue.edition(key)
    for scale in edition.book.scales:
        copied = with_new_scale(edition, NewScale("copy", scale, "Made-up copy"))
        for form in edition.scale(scale).forms:
            result, _scale, *rest = arguments = probes.event(edition, scale, form, "", 0)
            assert probes.outcome(copied, (result, "copy", *rest)) == probes.outcome(edition, arguments)


@pytest.mark.parametrize(
    ("key", "name", "value", "cause"),
    [
        ("bfi-2020", FACTOR, "-0.1", "cannot be negative"),
        ("bfi-2020", FACTOR, "plenty", "must be a number"),
        ("bfi-2020", FACTOR, "1e9", "must be a number"),
        ("bfi-2020", FACTOR, "1/0", "must be a number"),
        ("bfi-2020", FACTOR, "", "must be a number"),
        ("bfi-2020", "general.paid_share", "20", "at most 1"),
        ("bfi-2020", "fees.renewal.amount", "10%", "must be a number"),
        ("bfi-2020", "general.least_boards.teams", "20.5", "whole number"),
        ("bfi-2020", CLUB_MASTER, "400", "out of order"),
        ("bfi-2020", "ranks.master.title", "club master", "two ranks"),
        ("bfi-2020", "fees.renewal.amount", "1.005", "2 decimals"),
        ("bfi-2020", "deadlines.1.dates.2.day", "31", "Not every year"),
        ("bfi-2020", "depreciation.cap", "200", "below the yearly cap"),
        ("bfi-2020", "no.such.figure", "1", "no figure"),
        ("hkcba-2025", "top_ranks.tier2.gold.2", "5", "out of order"),
        ("nibu-2016", "grades.grades.intermediate-b.minimums.total", "8000", "out of order"),
        ("sabf", "scales.club.most_players", "0", "at least 4"),
        ("sabf", "red.regional.pairs.maximum", "0.5", "out of order"),
    ],
)
def test_a_nonsensical_figure_is_refused_by_name(key, name, value, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        with_changes(catalogue.edition(key), Changes({name: value}))
    assert name in str(refusal.value)


def test_a_share_may_be_typed_as_a_percentage():
    edition = with_changes(catalogue.edition("bfi-2020"), Changes({"general.paid_share": "22.5 %"}))
    assert list_figures(edition)["general.paid_share"].text == "0.225"


def test_an_amendment_must_make_sense_under_the_later_ones():
    amend({"ranks.master.minimums.total": 200}, "2025-06-01")
    with pytest.raises(Refusal, match=r"would then make no sense.*out of order"):
        amend({CLUB_MASTER: 250}, "2025-01-01")


def test_only_the_secretariat_amends_and_only_a_rulebook_in_force():
    with pytest.raises(PermissionDenied):
        amendments.amend(make_officer("director"), "bfi-2020", Changes({FACTOR: "0.2"}), DAY, "Minute 4")
    with pytest.raises(Refusal, match="no longer in force"):
        amendments.amend(operator(), "bfi-2002", Changes({FACTOR: "0.2"}), DAY, "Minute 4")


def test_an_amendment_or_its_withdrawal_puts_every_preview_out_of_date():
    made = amend({FACTOR: "0.2"})
    for decide in (lambda: amend({FACTOR: "0.3"}, "2025-02-01"), lambda: withdraw(made)):
        seen = preview(lambda: None)
        decide()
        with pytest.raises(PreviewChanged):
            apply_as_previewed(seen.fingerprint, lambda: None)


def test_an_edition_written_for_release_1_offers_its_books_figures():
    amended = with_changes(atlantis, Changes({"ranks.deckhand.minimums.total": "5"}))
    assert {each.area for each in list_figures(atlantis).values()} == {"ranks"}
    assert (amended.book.ranks[0].minimums, atlantis.book.ranks[0].minimums) == ({"total": 5}, {"total": 1})
    result = result_of(make_players(8))
    assert amended.score(result, "harbour") == atlantis.score(result, "harbour")


def test_an_event_restricted_by_rank_knows_a_rank_by_its_old_title_and_its_new():
    printed, result = catalogue.edition("bfi-2002"), result_of(make_players(24))
    renamed = with_changes(printed, Changes({"ranks.master.title": "Expert"}))
    due = printed.score(result, "club", {"boards": "24", "ranks": "Master"})
    assert [renamed.score(result, "club", {"boards": "24", "ranks": each}) for each in ("Master", "expert")] == [
        due
    ] * 2


@pytest.mark.federation("nibu")
def test_an_amended_grade_recounts_the_graded_tables_of_later_events():
    players = make_players(24, joined=datetime.date(2000, 1, 1))
    for number, player in enumerate(players):
        grant(player, datetime.date(2023, 6, 1), local=9000 if number < 8 else 7200)
    close(2024)
    event = event_of(players, scale="premier-red")
    assert award_in(event).hundredths == 50 + 200
    amendment = amend({"grades.grades.intermediate-a.minimums.total": 7000}, "2024-09-01")
    assert award_in(event).hundredths == 150 + 200
    withdraw(amendment)
    assert award_in(event).hundredths == 50 + 200


@pytest.mark.federation("sabf")
def test_an_amendment_that_moves_no_points_leaves_a_fixed_index_alone():
    grant(player := make_player(), blue="8")
    close(2025)
    grant(player, blue="8")
    amend({"quotas.club-week.most": 2})
    assert CloseSnapshot.objects.get().value == 200


def test_a_register_on_an_edition_written_for_release_1_can_amend_its_ranks(monkeypatch):
    monkeypatch.setattr(catalogue, "editions_of", lambda _federation: (atlantis,))
    grant(player := make_player(), shell="2")
    amend({"ranks.deckhand.minimums.total": 5})
    assert rank_of(player) == "Unranked"
    with pytest.raises(Refusal, match="in its own code"):
        amend({}, added=(NewScale("gala", "harbour", "Gala"),))
