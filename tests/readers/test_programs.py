"""The files that scoring programs write."""

import datetime
import json
import re
from decimal import Decimal
from pathlib import Path

import pytest

from rulesets.refusal import Refusal
from rulesets.result import Match
from tests.needs import skip_without
from tests.readers import samples, writers
from tests.readers.samples import players, standard_sheet, usebio, xml
from tests.readers.writers import made_up
from tournaments.readers import NOT_PLAYED, read

REAL = Path(__file__).parents[3] / "shared" / "results"


def summary(result):
    return [(e.place, e.field, e.boards, [seat.player_id for seat in e.seats]) for e in result.entries]


def test_usebio_pairs_with_two_winners_and_boards_from_the_travellers():
    result = read(samples.USEBIO_PAIRS.encode()).result
    assert summary(result) == [(1, "NS", 1, ["0011", "12"]), (1, "NS", 1, ["13", ""]), (1, "EW", 2, ["15", ""])]
    assert (result.boards, result.date, result.facts) == (2, datetime.date(2015, 12, 5), {})


def test_usebio_handicap_is_a_fact_and_a_warning():
    reading = read(samples.USEBIO_PAIRS.replace(">0.0<", ">-1.5<").encode())
    assert (reading.result.facts, [w.code for w in reading.warnings]) == ({"handicap": "yes"}, ["handicap"])


def test_usebio_swiss_teams_merge_players_and_count_wins_from_matches():
    result = read(samples.USEBIO_TEAMS.encode()).result
    owls, others = result.entries
    assert [seat.boards for seat in owls.seats] == [2, 2, 2, 1, 1]
    assert owls.matches == (Match("win", 1, "2", 2, (6, 0), (Decimal(14), Decimal(6)), (2, 2, 2, 1, 1)),)
    assert (owls.wins, others.wins, others.matches[0].imps) == (1, 0, (0, 6))
    assert result.facts == {"format": "swiss", "rounds": "1", "boards_per_match": "2"}


def test_usebio_swiss_pairs_without_places_are_ranked_by_score():
    pairs = (xml("PAIR", players(n, n + 10), PAIR_NUMBER=n, TOTAL_SCORE=score) for n, score in ((1, 8), (2, 12)))
    match = xml("MATCH", ROUND_NUMBER=1, NS_PAIR_NUMBER=1, EW_PAIR_NUMBER=2, NS_SCORE=8, EW_SCORE=12)
    result = read(usebio("SWISS_PAIRS", xml("PARTICIPANTS", *pairs), match, BOARDS_PER_ROUND=7).encode()).result
    assert [(e.place, e.wins, e.boards) for e in result.entries] == [(2, 0, 7), (1, 1, 7)]


def test_pbn_interim_pairs_in_one_ranking():
    result = read(samples.PBN.encode("latin-1")).result
    assert summary(result) == [(1, "", 24, ["101", ""]), (2, "", 22, ["", "104"])]
    assert (result.interim, result.entries[0].seats[1].name) == (True, "Hana Bell-Wu")


def test_pbn_teams_with_line_ups():
    owls = read(samples.PBN_TEAMS.encode()).result.entries[0]
    assert owls.matches == (Match("win", 1, "2", 8, (25, 8), (Decimal("15.75"), Decimal("4.25")), (8, 8, 8, 0, 8)),)
    assert [seat.boards for seat in owls.seats] == [8, 8, 8, 0, 8]


def test_bbo_names_robots_and_sit_outs():
    result = read(samples.BBO.encode()).result
    assert summary(result) == [(1, "NS", 1, ["", ""]), (2, "NS", 1, ["", "103"]), (1, "EW", 2, ["", ""])]
    assert [seat.online_name for e in result.entries[:2] for seat in e.seats] == ["asha_r", "ben99", "", "cara"]
    assert (result.boards, result.facts) == (2, {"online": "yes"})


def test_bbo_columns_may_be_moved_unless_the_tags_go_with_them():
    def swapped(only):
        rows = [[*line.split(","), ""] for line in samples.BBO.splitlines()]
        return "\n".join(",".join([row[1], row[0], *row[2:]] if only(row[0]) else row) for row in rows)

    tables = swapped(lambda first: first in ("#Rank", "#Board", "1", "2"))
    marked_again = tables.replace("Name,#Rank", "#Name,Rank").replace("North,#Board", "#North,Board")
    clean, *moved = (summary(read(text.encode()).result) for text in (samples.BBO, tables, marked_again))
    assert moved == [clean, clean]
    with pytest.raises(Refusal, match="first column has been moved"):
        read(swapped(lambda _first: True).encode())


def test_bbo_swiss_teams_take_two_rows():
    text = "#EventType,SWISS_TEAMS\n#Ranking,Swiss,0,Both\n#Rank,Name,Score,pair\n1,a+b,30,1\n,c+d,30,1\n"
    result = read(text.encode()).result
    assert (result.form, len(result.entries[0].seats), result.facts["format"]) == ("teams", 4, "swiss")


def test_real_files_give_their_published_standings():
    skip_without(REAL.is_dir(), "other people's result files, which are kept outside the repository")
    for case in json.loads((REAL / "standings.json").read_text(encoding="utf-8")):
        result = read((REAL / case["name"]).read_bytes()).result
        sheet = standard_sheet(result)
        assert standard_sheet(read("\n".join(map("\t".join, sheet)).encode()).result) == sheet, case["name"]
        got = [[e.place, e.field, seat.name, seat.player_id.lstrip("0")] for e in result.entries for seat in e.seats]
        assert sorted(got) == sorted(player[:4] for player in case["players"]), case["name"]


def test_every_program_gives_the_unit_of_its_scores():
    pairs = made_up(3)
    in_percent = (writers.as_usebio, writers.as_pbn, writers.as_bbo_csv, writers.as_bbo_page, writers.as_bridgewebs)
    files = [write(pairs) for write in in_percent] + [
        writers.as_usebio(pairs).replace("PERCENTAGE", "TOTAL_SCORE").replace('"PAIRS"', '"BUTLER_PAIRS"'),
        writers.as_pbn(pairs).replace("TotalPercentage", "TotalScoreIMP"),
        writers.as_bbo_csv(pairs).replace("MATCH_POINTS", "CROSS_IMPS"),
        writers.as_csv(pairs).replace("Score", "VPs"),
        writers.as_csv(pairs).replace(".5,", ".5%,"),
        writers.as_csv(pairs),
    ]
    units = [read(text.encode()).result.entries[0].score_unit for text in files]
    assert units == ["%"] * 5 + ["IMPs"] * 3 + ["VPs", "%", ""]


def test_a_pbn_league_with_rounds_to_play_is_interim():
    planned = '% <META name=RoundCountMax content="{}">\n[Total'
    files = (samples.PBN_TEAMS.replace("[Total", planned.format(rounds)) for rounds in (10, 1, ""))
    assert [read(text.encode()).result.interim for text in files] == [True, False, False]


def test_a_usebio_pair_without_a_place_is_a_stand_in_only_if_it_has_no_score():
    *pairs, last = made_up(4)
    parsed = read(writers.as_usebio([*pairs, last._replace(place="", score="")]).encode())
    assert (len(parsed.result.entries), "North Eson, South Eson" in parsed.warnings[0].message) == (3, True)
    with pytest.raises(Refusal, match="'4' has no PLACE"):
        read(writers.as_usebio([*pairs, last._replace(place="n/a")]).encode())


@pytest.mark.parametrize("write", [writers.as_usebio, writers.as_pbn, writers.as_csv, writers.as_results_json])
def test_a_start_list_is_refused_as_not_played(write):
    with pytest.raises(Refusal) as raised:
        read(write([pair._replace(place="1", score="0") for pair in made_up(4)]).encode())
    assert raised.value.findings[0].code == NOT_PLAYED


def test_bbo_substitutes_get_the_boards_that_they_played():
    substitutions = (
        "#Substitutions\n#Pair,Name1,Name2,Played\n2,Robot,cara,10\n,fay,cara,6\nSub7,gus,hana,2\n,gus,ivo,2\n"
    )
    parsed = read((samples.BBO + substitutions).encode())
    entry = parsed.result.entries[1]
    assert [(seat.name, seat.player_id, seat.boards) for seat in entry.seats] == [
        ("Robot", "", 10),
        ("cara", "103", 16),
        ("fay", "", 6),
    ]
    assert (parsed.result.form, entry.boards) == ("pairs", 16)
    assert "left out: gus, hana, ivo" in parsed.warnings[0].message


def test_files_saved_again_by_a_spreadsheet_or_a_word_processor():
    with_decimals = read(f"{samples.BBO}#Pair,Name1,Name2,Played\n2.0,fay,cara,6.0\n".encode())
    assert with_decimals.result.entries[1].seats[2].name == "fay"
    with_dashes = read(writers.as_pbn(made_up(2)).replace(" - ", "\xa0– ").encode())
    assert with_dashes.result.entries[0].seats[1].name == "South Bson"
    with_comment = writers.as_bridgewebs(made_up(2)).replace("#Scores\n", "#Scores\n# Exported: today\n")
    assert len(read(with_comment.encode()).result.entries) == 2


def test_a_bbo_pair_without_a_rank_does_not_join_the_pair_above():
    with pytest.raises(Refusal, match="Row 8: This row has no Rank"):
        read(samples.BBO.replace("2,Robot+", ",Robot+").encode())


def test_a_bbo_page_is_read_without_its_repeats_whether_saved_or_pasted():
    north, east = made_up(2), made_up(2, first=3)
    friends = "<div>Your Friends</div>" + writers.html_table(
        [["Name", "Score", "Rank"], ["+".join(east[1].names), 1, 2]]
    )
    page = writers.as_bbo_page(north).replace("Section 1", "Section 1 N/S")
    page = page.replace("</html>", writers.bbo_section("Section 1 E/W", east) + friends)
    pasted = re.sub("<[^>]*>", "", re.sub("<tr>|</?div>", "\n", page).replace("</td>", "\t"))
    for text in (page, pasted):
        result = read(text.encode()).result
        assert [(e.place, e.field) for e in result.entries] == [(1, "NS"), (2, "NS"), (1, "EW"), (2, "EW")]
        assert (result.facts, result.entries[0].seats[0].online_name) == ({"online": "yes"}, "North Bson")
    with pytest.raises(Refusal, match="only its list of leaders"):
        read(page.partition("<div>Section")[0].encode())


def test_bridgewebs_with_two_winners_and_boards_from_the_travellers():
    travellers = "#Travellers\nNS,EW,Contract\n#Board,1\n1,3,3NT\n#Board,2\n2,3,4S\n"
    text = writers.as_bridgewebs(made_up(2)) + writers.bridgewebs_scores(made_up(1, first=3)) + travellers
    result = read(text.encode()).result
    assert summary(result) == [(1, "NS", 1, ["", ""]), (2, "NS", 1, ["", ""]), (1, "EW", 2, ["", ""])]
    assert (result.title, result.date) == ("Monday", datetime.date(2026, 3, 1))
    with pytest.raises(Refusal, match="#Winners is 2"):
        read(writers.as_bridgewebs(made_up(2)).replace("#Boards", "#Winners").encode())


def test_tournament_calculator_teams_leave_out_empty_seats():
    people = [writers.person(f"Made-up P{n}", n) for n in range(1, 6)] + [writers.person("--NEW--", 10001)]
    team = {"Place": 1, "Participant": {"Number": 7, "_name": "Owls", "_people": people}, "Result": None}
    result = read(json.dumps({"Results": [team]}).encode()).result
    assert (result.form, result.entries[0].team_name) == ("teams", "Owls")
    assert summary(result) == [(1, "", None, ["1", "2", "3", "4", "5"])]
