"""Sheets as people keep them. Every player is made up."""

import io
from decimal import Decimal

import pytest

from rulesets.refusal import Refusal
from tests.readers.samples import PAIRS
from tournaments.readers import MEANINGS, UnknownHeadings, read

ROWS = [line.split(",") for line in PAIRS.splitlines()[1:]]


def standing(data, **options):
    result = read(data if isinstance(data, bytes) else data.encode(), **options).result
    return [(e.place, e.field, [(seat.name, seat.player_id) for seat in e.seats]) for e in result.entries]


def layout(header, row, places=("1", "2", "2", "4")):
    """`row` is a format in which a and b are names, and x and y their IDs."""
    lines = (row.format(p=places[n], a=a, x=x, b=b, y=y, s=s, n=n + 1) for n, (_, a, x, b, y, s) in enumerate(ROWS))
    return "\n".join([header, *lines]) + "\n"


def workbook(**sheets):
    import openpyxl

    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(out)
    return out.getvalue()


EXPECTED = [(int(p), "", [(a, x), (b, y)]) for p, a, x, b, y, _ in ROWS]
TWO_FIELDS = [(place, field, seats) for field in ("NS", "EW") for place, _, seats in EXPECTED]
HEADER, BODY = PAIRS.split("\n", 1)
LAYOUTS = {
    "title and footer": f"Monday pairs, 6 January\n\n{PAIRS}\nAverage,,,,,50\nDirector:,Ivo Paz\nThanks to all",
    "semicolons": PAIRS.replace(",", ";").replace(".", ",").encode("cp1252"),
    "utf-16": PAIRS.replace(",", "\t").encode("utf-16"),
    "name last": layout("Club,ID,Pair,Place,Name", "Owls,{x},{n},{p},{a}\nOwls,{y},{n},{p},{b}"),
    "spaces": PAIRS.replace(",", "   "),
    "wording": layout("S.No,MP No 2,PLAYER 2,Pos.,player_1,MP No 1", "{n},{y},{b},{p},{a},{x}"),
    "partner": layout("Rank,Player,Union No,Partner,Union No", "{p},{a},{x},{b},{y}", ("1st", "2=", "=2", "4th")),
    "ranges": layout("#,Names,IDs", "{p},{a} & {b},{x} / {y}", ("1.", "2-3", "2-3", "4")),
    "blank tie": layout("Rank;Pair;ID 1;ID 2;%", "{p};{a}, {b};{x};{y};{s}%", ("1", "T2", "", "4")),
    "ids in names": layout("Place,Players", "{p},{a} ({x}) - {b} ({y})"),
    "place once": layout("Place,Name,ID", "{p},{a},{x}\n,{b},{y}"),
    "place repeated": layout("Place,Name,ID", "{p},{a},{x}\n{p},{b},{y}"),
    "pair number": layout("Rank,Pair,Name,Member No", "{p},{n},{a},{x}\n{p},{n},{b},{y}"),
    "two header rows": layout("Place,Player 1,,Player 2\n,Name,ID,Name,ID", "{p},{a},{x},{b},{y}"),
    "copied cells": layout("Place\tNo\tNames\tPID\tResult", "{p}\t{n}\t{a}\n{b}\t{x}\n{y}\t{s}"),
    "seats": layout("Place,Dir,Name 1,ID 1,Name 2,ID 2", "{p},NS,{a},{x},{b},{y}").replace("4,NS", "4,EW"),
    "web page": layout(
        "<html><h1>Pairs</h1><table><tr><th>Rank<th>Names<th>ID", "<tr><td>{p}<td><a>{a}</a><br>{b}<td>{x}<br>{y}"
    )
    + "</table>",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_standing(name):
    assert standing(LAYOUTS[name]) == EXPECTED


def test_directions_below_beside_and_on_worksheets():
    beside = "\n".join(f"{line},,{line}" for line in PAIRS.splitlines())
    assert standing(f"North-South\n{PAIRS}\nEast/West\n{PAIRS}") == TWO_FIELDS
    assert standing(f"{HEADER}\nN/S\n{BODY}E/W\n{BODY}") == TWO_FIELDS
    assert standing(f"NS,,,,,,,EW\n{beside}") == TWO_FIELDS
    assert standing(workbook(Notes="Bring cake", NS=PAIRS, EW=PAIRS)) == TWO_FIELDS


def test_of_several_worksheets_only_the_overall_one_is_read():
    session = PAIRS.replace("Asha", "Ivo")
    assert standing(workbook(Morning=session, Overall=PAIRS)) == EXPECTED
    with pytest.raises(Refusal, match="'Morning', 'Evening'"):
        standing(workbook(Morning=session, Evening=PAIRS))


def test_old_excel_and_open_document():
    import xlwt
    from odf import opendocument, table, text

    xls, ods, page = xlwt.Workbook(), opendocument.OpenDocumentSpreadsheet(), table.Table(name="Pairs")
    sheet = xls.add_sheet("Pairs")
    for r, line in enumerate(PAIRS.splitlines()):
        page.addElement(row := table.TableRow())
        for c, value in enumerate(line.split(",")):
            sheet.write(r, c, float(value) if value.isdigit() and value[0] != "0" else value)
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    ods.spreadsheet.addElement(page)
    for book in (xls, ods):
        book.save(out := io.BytesIO())
        assert standing(out.getvalue()) == EXPECTED


def test_a_formulas_error_in_a_workbook_is_named():
    guests = read(workbook(Pairs=PAIRS.replace("0101", "#N/A").replace("103", "#N/A").replace("38", "#DIV/0!")))
    assert [entry.seats[0].player_id for entry in guests.result.entries] == ["", "", "105", "107"]
    assert [(each.row, each.code) for each in guests.warnings] == [
        (2, "formula-error"),
        (3, "formula-error"),
        (5, "bad-score"),
    ]
    with pytest.raises(Refusal, match="Row 4: '#DIV/0!' is not a place"):
        read(workbook(Pairs=PAIRS.replace("2,Émile", "#DIV/0!,Émile")))


def test_full_width_letters_and_figures():
    sheet = "Ｐｌａｃｅ,Field,Name,ＩＤ\n１＝,ＮＳ,陳大文,ＨＫ０７\n1º,EW,李小明,８\n"
    assert standing(sheet) == [(1, "NS", [("陳大文", "HK07")]), (1, "EW", [("李小明", "8")])]


def test_an_id_stays_with_the_name_of_its_number():
    assert standing("Place,Name 1,Name 2,ID 2\n1,A,B,7\n") == [(1, "", [("A", ""), ("B", "7")])]


def test_short_text_in_another_script_is_not_garbled():
    assert standing("Place,Name\n1,戈垒钩涪戈垒钩涪戈垒钩涪\n")[0][2] == [("戈垒钩涪戈垒钩涪戈垒钩涪", "")]


def test_a_team_in_one_cell_and_a_surname_first():
    result = read(b'Rank,Team,Players,VPs\n1,Owls,"A Rao, B Ode, C Lim, D Nair, E Roy","71,5"\n').result
    [entry] = result.entries
    assert (result.form, entry.team_name, len(entry.seats), entry.score) == ("teams", "Owls", 5, Decimal("71.5"))
    assert standing('Place,Name,ID\n1,"Rao, Asha",101\n') == [(1, "", [("Rao, Asha", "101")])]


@pytest.mark.parametrize("header", ["Platz,Spieler,Mitglied,Mitspieler,Mitglied,Wert\n", ""])
def test_unknown_headings_are_offered_for_mapping(header):
    with pytest.raises(UnknownHeadings) as raised:
        standing(header + BODY)
    asked = raised.value
    assert list(asked.guesses.values()) == ["place", "name", "id", "name", "id", "score"]
    assert set(asked.guesses.values()) <= set(MEANINGS)
    assert asked.samples[0] == ROWS[0]
    assert standing(header + BODY, mapping=asked.guesses) == EXPECTED


def test_every_problem_is_reported_with_its_row():
    rows = ["first,A,1,B,2", "2025-04-03,C,3,D,4", "3,E,5", f"4,{'F' * 200},6,G,7", "5,H,1.2E+07,I,9", "6,J,10,K,11"]
    with pytest.raises(Refusal) as raised:
        standing("\n".join([HEADER, *rows]))
    found = [(finding.row, finding.code) for finding in raised.value.findings]
    assert found == [(2, "bad-place"), (3, "bad-place"), (4, "entry-size"), (5, "too-long"), (6, "bad-id")]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (PAIRS + PAIRS, "places start again"),
        (PAIRS.replace("4,Gus", ",Gus"), "Row 5: This entry has no place"),
        ("Place,Entry,Name\n1,1,A\n2,1,B\n", "Row 3: Place is '2' here, but '1' on row 2"),
        ("Place,Field,Name\n1,NS,A\n1,up,B\n", "must be NS, EW or empty"),
        ("Place,Names,IDs\n1,A & B,1 & 2\n2,C & D,3\n", "2 names and 1 IDs"),
        ("Place,Name,Match 1\n1,A,W 5-20\n", "own IMPs first"),
    ],
)
def test_what_is_ambiguous_is_refused(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        standing(sheet)


@pytest.mark.parametrize("place", ["n/a", "NA", "?", "none"])
def test_a_place_that_says_nothing_is_neither_first_nor_a_tie(place):
    with pytest.raises(Refusal, match="Row 4: This entry has no place"):
        standing(PAIRS.replace("2,Émile", f"{place},Émile"))


@pytest.mark.parametrize("heading", ["Reserve", "Sub", "Substitute 1", "Reserve player"])
def test_a_column_of_reserves_is_asked_about(heading):
    sheet = f"Place,Name 1,Name 2,Name 3,Name 4,{heading}\n1,A,B,C,D,\n2,E,F,G,H,Ivo\n"
    with pytest.raises(UnknownHeadings, match="such as 'Ivo', play") as raised:
        standing(sheet)
    assert [len(seats) for _, _, seats in standing(sheet, mapping=raised.value.guesses)] == [4, 5]
    assert [len(seats) for _, _, seats in standing(sheet, mapping={heading: "ignore"})] == [4, 4]
    assert len(standing(sheet.replace("Ivo", "-"))) == 2


def test_a_teams_name_is_not_a_fifth_player():
    [entry] = read(b"Rank,Team,Name,Players\n1,3,Owls,A Rao - B Ode - C Lim - D Nair\n").result.entries
    assert (entry.team_name, len(entry.seats)) == ("Owls", 4)


def test_people_who_are_left_out_are_named():
    sheet = "1,Gus Tan,7,Hana Wu,8\nPlace,Name 1,ID 1,Name 2,ID 2,Coach\n2,A,1,B,2,Ivo Paz\n"
    warnings = " ".join(map(str, read(sheet.encode()).warnings))
    assert [name in warnings for name in ("Gus Tan", "Hana Wu", "Ivo Paz")] == [True] * 3


def test_a_name_is_not_taken_for_a_caption_or_a_footer():
    sheet = "Place,Name\n1,Asha Rao\n,N S Rao\n2,Cara Lim\n,Average Joe\n3,Gus Tan\n,Hana Wu\n"
    assert [seats[1][0] for _, _, seats in standing(sheet)] == ["N S Rao", "Average Joe", "Hana Wu"]


def test_a_team_is_not_taken_for_a_footer():
    rows = ["Place,Team,Names,Score", "1,Owls,A Rao; B Lim; C Tan; D Wu,60", "2,Larks,E Paz; F Roy; G Sen; H Das,50"]
    rows += [",Total Recall,I Oak; J Elm; K Ash; L Yew,50", ",Total,12 players,160", ",Average score,,53", ""]
    assert [place for place, _, _ in standing("\n".join(rows))] == [1, 2, 2]


@pytest.mark.parametrize(
    ("title", "interim"),
    [("Table after round 1 of 10", True), ("After 3 of 9 matches", True), ("After round 9 of 9", False)],
)
def test_a_title_can_say_that_rounds_are_still_to_play(title, interim):
    assert read(f"{title}\n{PAIRS}".encode()).result.interim == interim
