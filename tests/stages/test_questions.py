"""Events in parts that were once paid wrongly under the word Clean. Each is now paid rightly, or asked about."""

import datetime
import hashlib

import msgspec
import pytest
from django.core.files.storage import default_storage

from awards.posting import approval
from office.privacy import erasure
from portal.commands import post
from tests.desk.acting import file_of, latest, points_of, sheet_of
from tests.made_up import DAY, make_players
from tests.stages import sending
from tests.stages.events import csv
from tests.stages.sending import approve, begin, by_api, by_command, describe, press, put, questions
from tournaments.models.events import Event, Revision, StageFile
from tournaments.models.uploads import Submission, Upload
from tournaments.readers import read
from tournaments.results.drafts import Draft

pytestmark = pytest.mark.long
LATER = DAY + datetime.timedelta(days=7)


def pairs(players, order):
    return [player for pair in order for player in players[2 * pair : 2 * pair + 2]]


def scored(players, scores, boards=24):
    rows = [["Place", "Name 1", "ID 1", "Name 2", "ID 2", "Boards", "Score"]]
    for place, pair in enumerate(sorted(scores, key=scores.get, reverse=True), 1):
        one, other = pairs(players, [pair])
        rows.append([place, one.name, one.number, other.name, other.number, boards, scores[pair]])
    return csv(rows)


def teams(squads, **columns):
    """A column gives a cell for each team, or a list of cells for its players."""
    rows = [["Place", "Entry", "Name", "ID", *(name.replace("_", " ") for name in columns)]]
    for team, squad in enumerate(squads):
        for seat, player in enumerate(squad):
            cells = [each[team][seat] if isinstance(each[team], list) else each[team] for each in columns.values()]
            rows.append([team + 1, team + 1, player.name, player.number, *cells])
    return csv(rows)


def draft(director, *arguments, **more):
    return describe(director, *arguments, **more).context["revision"]


@pytest.mark.federation("sabf")
def test_a_final_and_its_qualifying_stage_pay_both(director, office):
    players = make_players(72)
    revision = begin(
        director, sheet_of(pairs(players, range(17, -1, -1)), 48), LATER, "regional", "qualifying-final", "Final"
    )
    assert "“Qualifying” is not in yet" in director.press(revision, "submit").text
    page = put(director, revision, "Qualifying", DAY, sheet_of(players, 48))
    file = page.context["stages"][0][1]
    assert b"".join(director.get(f"{revision.path}stages/files/{file.pk}/").streaming_content).decode() == sheet_of(
        players, 48
    )
    assert approve(director, office, revision).date == DAY
    assert points_of(players[0], "blue") == 205


@pytest.mark.federation("hkcba")
def test_a_final_sent_apart_is_tested_on_the_whole_event(director, office):
    squads = [make_players(5), *(make_players(4) for _ in range(5))]
    swiss = teams(squads, Boards=[[96, 96, 96, 48, 48], *[96] * 5])
    earlier = approve(director, office, draft(director, swiss, DAY, "tier1-open", "session", qualifying="on"))
    final = draft(director, teams(squads[:2], Boards=[[32, 32, 32, 28, 4], 32]), LATER, "tier1-open", "session")
    assert questions(final) == {"part-of-another"}
    assert "Make one event with" in director.get(final.path).text
    page = director.post(f"{final.path}joins/{earlier.event_id}/", {"as-stage": ""}, follow=True)
    assert all(file for _state, file in page.context["stages"])
    approve(director, office, page.context["revision"])
    assert [points_of(squads[0][4], kind) for kind in ("placement", "gold", "black")] == [300, 800, 768 + 256]
    assert Event.objects.exclude(posted=None).count() == 1


@pytest.mark.federation("nibu")
def test_a_second_night_is_added_to_the_first(director, office, players):
    first, second = {n: 55 - 2 * n for n in range(6)}, {n: 35 + 6 * n for n in range(6)}
    posted = approve(director, office, director.send(scored(players, first)))
    revision = director.post(f"/desk/events/{posted.event_id}/amend/", follow=True).context["revision"]
    director.fill(director.fill(f"{revision.path}stages/", shape="sessions"), stage="Session 1")
    put(director, revision, "Session 2", LATER, scored(players, second))
    approve(director, office, revision)
    assert sending.ledger() == {
        (player.number, "local", LATER): points
        for pair, points in ((5, 1800), (4, 1200), (3, 600))
        for player in pairs(players, [pair])
    }


@pytest.mark.federation("nibu")
@pytest.mark.parametrize(
    ("second", "boards", "doubt"),
    [
        ({n: 46 + 2 * n for n in range(5)}, 24, "Some did not play"),
        ({n: 100 + 20 * n for n in range(6)}, 24, "percentages"),
        ({n: 45 + 1.8 * n for n in range(6)}, 30, "differ in length"),
        ({n: 35 + 6 * n for n in range(6)}, 48, "running total"),
    ],
)
def test_places_that_the_nights_do_not_decide_are_asked(director, players, second, boards, doubt):
    revision = begin(director, scored(players, {n: 55 - 2 * n for n in range(6)}), DAY, "club", "sessions", "Night 1")
    assert doubt in put(director, revision, "Night 2", LATER, scored(players, second, boards)).text
    assert questions(revision) == {"places-open"}
    director.fill(f"{revision.path}stages/overall/", file=file_of(sheet_of(pairs(players, [2, 0, 1, 3, 4, 5]))))
    assert (questions(revision), [entry.place for entry in latest(revision).result.entries]) == (
        set(),
        [2, 3, 1, 4, 5, 6],
    )
    press(director, revision, add="night")
    put(director, revision, "Night 3", LATER, scored(players, {n: 52 - n for n in range(5)}))
    assert questions(revision) == {"places-open"}


@pytest.mark.federation("nibu")
def test_a_leagues_full_table_continues_it(director, office, club, register, tmp_path, monkeypatch):
    squads = [make_players(4) for _ in range(4)]
    rounds = {"Match_1": "WLWL", "Match_2": "WWLL", "Match_3": "WWLL"}
    rounds = {name: [f"{cell} 24 boards" for cell in cells] for name, cells in rounds.items()}
    so_far, table = teams(squads, **dict(list(rounds.items())[:2])), teams(squads, **rounds)
    earlier = approve(director, office, draft(director, so_far, DAY, "inter-league", "league", interim="on"))
    monkeypatch.setattr(post, "open_register", lambda: register)
    refused = by_command(tmp_path, table, LATER, "inter-league")
    assert (refused.exit_code, "continue that event" in refused.stderr) == (1, True)
    assert by_api(director, club, table, LATER, "inter-league").status_code == 422
    revision = draft(director, table, LATER, "inter-league", "league")
    assert "this is all of its play so far" in director.get(revision.path).text
    approve(
        director, office, director.post(f"{revision.path}joins/{earlier.event_id}/", follow=True).context["revision"]
    )
    winner = squads[0][0].number
    assert {day: n for (who, _kind, day), n in sending.ledger().items() if who == winner} == {DAY: 8000, LATER: 28000}


@pytest.mark.federation("nibu")
def test_a_cup_is_ranked_by_its_matches(director, office):
    squads = [make_players(4) for _ in range(4)]
    revision = draft(director, teams(squads), DAY, "kelvin-cup", "cup", interim="on")
    for home, away, day in ((3, 0, DAY), (1, 2, DAY), (3, 1, LATER)):
        match = {"date": day, "boards": 32, "home_imps": 50, "away_imps": 20 + away}
        director.fill(f"{revision.path}matches/new/?home={home}&away={away}", match)
    press(director, revision, interim="no")
    assert [entry.place for entry in approve(director, office, revision).result.entries] == [3, 2, 3, 1]
    assert [points_of(squad[0]) for squad in squads] == [0, 300, 0, 800]


@pytest.mark.federation("hkcba")
def test_the_nights_of_a_year_pay_as_they_come(director, office, players):
    revision = begin(director, sheet_of(players), DAY, "tier2-year-round", "sessions", "Night 1", interim="on")
    earlier, newcomers = approve(director, office, revision), make_players(2)
    night = begin(
        director, sheet_of(newcomers + players[:20]), LATER, "tier2-year-round", "sessions", "Night 2", interim="on"
    )
    assert "as the next night" in director.get(night.path).text
    page = director.post(f"{night.path}joins/{earlier.event_id}/", {"as-stage": ""}, follow=True)
    approve(director, office, page.context["revision"])
    assert [points_of(player) for player in (players[0], players[23], newcomers[0])] == [480, 240, 240]
    revision = director.post(f"/desk/events/{earlier.event_id}/amend/", follow=True).context["revision"]
    press(director, revision, interim="no")
    assert questions(revision) == {"places-open"}
    director.fill(f"{revision.path}stages/overall/")
    approve(director, office, revision)
    assert points_of(players[0], "gold") == 600


def test_a_higher_scale_must_say_its_shape_and_a_club_game_need_not(director, players):
    page = director.upload(sheet_of(players))
    asked = director.fill(page, date=DAY, scale="state")
    assert "shape" in director.fill(asked).context["form"].errors
    assert "Clean" in director.fill(page, date=DAY).text


def test_a_final_alone_is_paid_on_its_original_entry(director, office):
    players = make_players(28)
    page = describe(director, sheet_of(players), DAY, "state", "qualifying-final")
    assert "Say how many entered" in director.fill(page, stage="final-alone").text
    approve(director, office, director.fill(page, stage="final-alone", entries=28).context["revision"])
    assert points_of(players[0]) == 420


def test_a_qualifying_stage_and_a_final_may_stay_apart_where_they_pay_the_same(director, office, players):
    approve(director, office, draft(director, sheet_of(players), DAY, "state", "session", qualifying="on"))
    final = sheet_of(pairs(players, range(5, -1, -1)))
    assert questions(draft(director, final, LATER, "state", "session", entries=12)) == set()
    assert "part-of-another" in questions(draft(director, final, LATER, "state", "session"))


def test_the_sender_may_say_that_it_is_separate(director, office, players):
    approve(director, office, draft(director, sheet_of(field := players + make_players(20)), DAY, "state", "session"))
    revision = draft(director, sheet_of(pairs(field, range(10, 0, -1))), LATER, "state", "session")
    assert questions(revision) == {"part-of-another"}
    assert "says that this is separate" in director.press(revision, "separate").text
    assert questions(revision) == set()


def test_five_players_with_no_boards_are_asked_about(director, office):
    squads = [make_players(5), *(make_players(4) for _ in range(7))]
    revision = draft(director, teams(squads), DAY, "state", "session", boards=48)
    assert questions(revision) == {"boards-not-given"}
    grid = f"{revision.path}boards/"
    assert "should be 4 × 48 = 192" in director.fill(grid, {f"boards-0-0-{seat}": 48 for seat in range(5)}).text
    assert "played enough" in director.fill(grid, vouched="on").text
    assert questions(revision) == set()
    director.fill(grid, {f"boards-0-0-{seat}": 48 for seat in range(4)}, vouched="")
    approve(director, office, revision)
    assert [points_of(player) for player in squads[0]] == [400, 400, 400, 400, 0]


def test_a_finalist_written_differently_is_asked_about_and_merged(director, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Qualifying")
    final = sheet_of(players[:12])
    for player in players[:2]:
        final = final.replace(f"{player.name},{player.number}", f"Spelt Otherwise {player.pk},")
    put(director, revision, "Final", LATER, final.replace(f",{players[2].number},", ",,"))
    assert questions(revision) == {"not-in-qualifying"}
    press(director, revision, newcomer=12, **{"same-as": 0})
    entries = latest(revision).result.entries
    assert (len(entries), entries[0].place, len(entries[1].seats), questions(revision)) == (12, 1, 2, set())


def test_a_stage_is_replaced_and_taken_out_without_a_trace(director, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Qualifying")
    before = latest(revision).result.entries
    put(director, revision, "Final", LATER, sheet_of(players))
    assert "same-stage-twice" in questions(revision)
    put(director, revision, "Final", DAY - datetime.timedelta(1), sheet_of([*make_players(1), *players[1:12]]))
    assert questions(revision) == {"stage-dates"}
    director.fill(sending.slot_page(revision, "Final"), empty="")
    assert [(e.place, e.seats, e.stages) for e in latest(revision).result.entries] == [
        (e.place, e.seats, e.stages) for e in before
    ]


def test_a_file_sent_as_a_new_result_is_offered_to_the_draft_that_waits_for_it(director, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Qualifying")
    link = f"{revision.path}stages/1/?upload="
    assert link in director.upload(sheet_of(players[11::-1]), name="final.csv").text
    director.fill(f"{link}{Upload.objects.get(revision=None).pk}", date=LATER)
    assert (questions(revision), StageFile.objects.count(), Upload.objects.filter(revision=None).count()) == (
        set(),
        2,
        0,
    )


def test_a_two_winner_qualifying_stage_pays_as_it_does_alone(director, office):
    players = make_players(40)
    header, *rows = sheet_of(players).splitlines()
    ranked = (f"{n % 10 + 1},{row.partition(',')[2]},{'NS' if n < 10 else 'EW'}" for n, row in enumerate(rows))
    revision = begin(director, "\n".join([f"{header},Field", *ranked]), DAY, "state", "qualifying-final", "Qualifying")
    put(director, revision, "Final", LATER, sheet_of(pairs(players, [4, 3, 2, 1, 0, 14, 13, 12, 11, 10])))
    approve(director, office, revision)
    assert [points_of(players[2 * pair]) for pair in (4, 0, 10)] == [300, 75, 75]


def test_a_script_is_told_what_is_missing_and_gives_a_reason_to_correct(register, players, tmp_path, monkeypatch):
    monkeypatch.setattr(post, "open_register", lambda: register)

    def send(text, stage, *words):
        return by_command(tmp_path, text, DAY, "state", "--stage", stage, *words)

    assert "List all the stages" in send(sheet_of(players), "Session 1").stderr
    assert "Nothing is posted" in send(sheet_of(players), "Session 1", "--stages", "Session 1, Session 2").stderr
    assert "not one of this event's stages" in send(sheet_of(players), "Final").stderr
    assert "no scores to add" in send(sheet_of(players[::-1]), "session 2").stderr
    assert not sending.ledger()
    assert "Posted" in send(sheet_of(players), "overall").stderr
    assert points_of(players[0]) == 180
    assert "needs a reason" in send(sheet_of(players[::-1]), "overall").stderr
    assert "Posted" in send(sheet_of(players[::-1]), "overall", "--reason", "An appeal").stderr
    assert points_of(players[0]) == 0


def test_a_plain_sending_keeps_the_digest_that_release_1_stored(director, club, players):
    reply = by_api(director, club, text := sheet_of(players), DAY, "club")
    request = (Draft("Made-up Cup", DAY, "club", read(text.encode()).result, {}), None, club.pk)
    assert (
        Submission.objects.get().digest
        == hashlib.sha256(msgspec.json.encode(request, order="deterministic")).hexdigest()
    )
    assert b"plan" not in msgspec.json.encode(request)
    assert approval.review_of(Revision.objects.get(pk=reply.json()["id"])).findings == []


def test_a_final_cannot_lose_its_qualifying_stage_in_silence(director, club, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Final")
    press(director, revision, remove="Qualifying")
    assert questions(revision) == {"no-qualifying-stage"}
    assert by_api(director, club, sheet_of(players), DAY, "state", shape="qualifying-final").status_code == 422
    findings = by_api(director, club, sheet_of(players), DAY, "state").json()["findings"]
    assert [finding["code"] for finding in findings] == ["shape-not-given"]


def test_a_row_missing_from_a_stage_is_asked_about(director, players):
    revision = begin(director, sheet_of(players[:12]), LATER, "state", "qualifying-final", "Final")
    rows = sheet_of(players).splitlines()
    put(director, revision, "Qualifying", DAY, "\n".join(rows[:9] + rows[10:]))
    assert questions(revision) == {"stage-places"}


def test_a_place_mended_in_a_row_must_be_confirmed_overall(director, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Qualifying")
    put(director, revision, "Final", LATER, sheet_of(players[:12]))
    for index, place in ((0, 2), (1, 1)):
        director.fill(f"{revision.path}rows/{index}/", {"stage1-place": place})
    assert questions(revision) == {"places-open"}
    director.fill(f"{revision.path}stages/overall/", {"work-out": ""})
    assert (questions(revision), latest(revision).result.entries[0].place) == (set(), 2)


@pytest.mark.federation("hkcba")
def test_an_overall_ranking_may_come_before_the_rounds(director, office):
    squads = [make_players(4) for _ in range(4)]
    page = describe(director, teams(squads), DAY, "tier1-open", "knock-out", boards=80)
    revision = director.fill(page, stage="whole").context["revision"]
    put(director, revision, "Final", LATER, boards=48, place0=1, place1=2)
    put(director, revision, "Semi-final", DAY, boards=32, **{f"played{n}": "on" for n in range(4)})
    press(director, revision, remove="Quarter-final")
    approve(director, office, revision)
    assert [(points_of(s[0], "gold"), points_of(s[0], "black")) for s in squads] == [
        (800, 800),
        (400, 800),
        (200, 320),
        (0, 320),
    ]


@pytest.mark.federation("sabf")
def test_qualifying_sections_are_each_paid_on_their_own_size(director, office):
    players = make_players(48)
    header, *rows = sheet_of(players, 48).splitlines()
    ranked = (f"{n % 12 + 1},{row.partition(',')[2]},{'AB'[n // 12]}" for n, row in enumerate(rows))
    revision = begin(
        director,
        sheet_of(pairs(players, [*range(6), *range(12, 18)]), 48),
        LATER,
        "regional",
        "qualifying-final",
        "Final",
    )
    put(director, revision, "Qualifying", DAY, "\n".join([f"{header},Section", *ranked]))
    approve(director, office, revision)
    assert [sending.ledger()[players[2 * pair].number, "blue", DAY] for pair in (0, 12, 17)] == [60, 60, 10]


def test_an_erasure_takes_the_files_of_the_stages_too(director, office, players):
    revision = begin(director, sheet_of(players), DAY, "state", "qualifying-final", "Qualifying")
    put(director, revision, "Final", LATER, sheet_of(players[:12]))
    approve(director, office, revision)
    names = [kept.file.name for kept in StageFile.objects.all()]
    erasure.erase(office.user, players[0], "Asked for it")
    assert ([default_storage.exists(name) for name in names], StageFile.objects.exclude(file="").count()) == ([0, 0], 0)
    assert director.get(revision.path).status_code == 200


@pytest.mark.federation("nibu")
def test_a_league_that_is_declared_over_keeps_its_matches_dates(register, tmp_path, monkeypatch):
    monkeypatch.setattr(post, "open_register", lambda: register)
    squads = [make_players(4) for _ in range(4)]
    table = teams(squads, **{f"Match_{n}": [f"{cell} 24 boards" for cell in "WWLL"] for n in (1, 2)})
    assert by_command(tmp_path, table, DAY, "inter-league", "--more-to-come").exit_code == 0
    assert by_command(tmp_path, table, LATER, "inter-league", "--reason", "It is over").exit_code == 0
    assert sending.ledger()[squads[0][0].number, "local", DAY] == 8000 + 24000


@pytest.mark.parametrize(
    "scale", [pytest.param("regional", marks=pytest.mark.federation("sabf")), "state"], ids=["sabf", "bfi"]
)
def test_a_qualifying_stage_with_no_places_stops_the_result(scale, director):
    entries = [make_players(2) for _ in range(20)]
    sheet = teams(entries, Qualifying_boards=[48] * 20, Final_boards=[48] * 10 + [""] * 10)
    revision = draft(director, sheet, DAY, scale, "qualifying-final")
    assert questions(revision) == {"no-qualifying-places"}
    assert "Go to the stages" in director.get(revision.path).text
    put(director, revision, "Qualifying", DAY, teams(entries[::-1], Boards=[48] * 20))
    assert questions(revision) == set()


def test_a_final_sent_alone_is_clean_only_once_its_qualifying_stage_is_sent(director, office):
    players = make_players(40)
    page = describe(director, sheet_of(players[:20][::-1], 48), LATER, "state", "qualifying-final")
    final = director.fill(page, stage="final-alone", entries=20).context["revision"]

    def codes():
        return {finding.code for finding in approval.review_of(latest(final)).findings} - sending.FORMALITIES

    assert codes() == {"earlier-stage-not-sent"}
    approve(director, office, draft(director, sheet_of(players, 48), DAY, "state", "session", qualifying="on"))
    assert codes() == set()


@pytest.mark.federation("hkcba")
def test_a_final_with_no_earlier_stage_is_asked_about_even_with_no_reserves(director):
    squads = [make_players(4) for _ in range(4)]
    match = draft(director, teams(squads[:2], Boards=[32] * 2), DAY, "tier1-open", "session")
    final = begin(director, teams(squads, Boards=[32] * 4), LATER, "tier2", "knock-out", "Final")
    for name in ("Quarter-final", "Semi-final"):
        press(director, final, remove=name)
    assert questions(match) == questions(final) == {"last-stage-alone"}


def test_files_in_each_others_slots_get_one_question(director):
    players = make_players(40)
    revision = begin(director, sheet_of(players, 48), LATER, "state", "qualifying-final", "Final")
    page = put(director, revision, "Qualifying", DAY, sheet_of(players[:20][::-1], 48))
    assert (questions(revision), page.context["newcomers"]) == ({"stages-swapped"}, [])
    put(director, revision, "Qualifying", DAY, sheet_of(players, 48))
    put(director, revision, "Final", LATER, sheet_of(players[:20][::-1], 48))
    assert questions(revision) == set()


def test_the_command_says_what_it_paid_without_asking(register, tmp_path, monkeypatch):
    monkeypatch.setattr(post, "open_register", lambda: register)
    sheet = teams([make_players(5), *(make_players(4) for _ in range(9))])
    first, copy = (by_command(tmp_path, sheet, DAY, "state", "--set", "boards=48", code=code) for code in "AB")
    assert (first.exit_code, copy.exit_code) == (0, 0)
    assert "have been paid in full" in first.stderr
    assert ("paid twice" in first.stderr, "paid twice: if so, void B" in copy.stderr) == (False, True)


@pytest.mark.parametrize(
    "scale",
    [
        pytest.param("tier1-open", marks=pytest.mark.federation("hkcba")),
        pytest.param("regional", marks=pytest.mark.federation("sabf")),
    ],
)
def test_a_reserve_who_missed_the_final_is_asked_about_in_the_stage_before(scale, director):
    squads = [make_players(5), *(make_players(4) for _ in range(7))]
    revision = begin(director, teams(squads, Boards=[""] * 8), DAY, scale, "qualifying-final", "Qualifying", boards=96)
    put(director, revision, "Final", LATER, teams([squads[0][:4], squads[1]], Boards=[32] * 2))
    assert questions(revision) == {"boards-not-given"}


@pytest.mark.federation("hkcba")
def test_a_corrected_stage_keeps_the_boards_that_were_typed_for_it(director, office):
    squads = [make_players(5), *(make_players(4) for _ in range(7))]
    revision = begin(director, teams(squads), DAY, "tier1-open", "qualifying-final", "Qualifying", boards=96)
    put(director, revision, "Final", LATER, teams([squads[0][:4], squads[1]], Boards=[32] * 2))
    director.fill(f"{revision.path}boards/", {f"boards-0-0-{n}": b for n, b in enumerate((96, 96, 96, 66, 30))})
    put(director, revision, "Qualifying", DAY, teams([*squads[:6], squads[7], squads[6]]))
    approve(director, office, revision)
    assert [points_of(player, "gold") for player in squads[0]] == [800, 800, 800, 800, 0]


@pytest.mark.federation("hkcba")
def test_a_teams_boards_written_beside_all_five_players_do_not_lengthen_the_event(director, office):
    squads = [make_players(5), *(make_players(4) for _ in range(5))]
    staged = teams(squads, Qualifying_boards=[96] * 6, Final_boards=[[32, 32, 32, 32, 0], 32, *[""] * 4])
    assert questions(draft(director, staged, LATER, "tier2", "qualifying-final")) == {"boards-overcounted"}
    revision = draft(director, teams(squads, Boards=[96] * 6), DAY, "tier2", "session")
    assert questions(revision) == {"boards-overcounted"}
    director.fill(f"{revision.path}boards/", {f"boards-0-0-{n}": b for n, b in enumerate((96, 96, 96, 48, 48))})
    approve(director, office, revision)
    assert [points_of(squad[0], "black") for squad in squads[:2]] == [768, 960]
