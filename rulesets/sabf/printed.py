"""The Scheme's figures, laid out for the rules page."""

from rulesets.amounts import show
from rulesets.book import PrintedTable
from rulesets.sabf.factors import PURPOSES, grading_factor
from rulesets.sabf.figures import BOOK, FIGURES
from rulesets.sabf.placings import provisional_awards

FIELDS_SHOWN = range(5, 25)


def printed_tables() -> list[PrintedTable]:
    return [_schedule_a(), _prestige(), _grading(), _red(), _conditions(), _swiss()]


def _schedule_a() -> PrintedTable:
    rows = tuple((str(pairs), ", ".join(map(show, provisional_awards(pairs).points))) for pairs in FIELDS_SHOWN)
    note = "Our estimate, used until the registrar loads Schedule A. Larger fields carry on in the same way."
    columns = ("Pairs", "Blue points for each player, from first place down")
    return PrintedTable("Provisional Schedule A", FIGURES.provisional_step.clause, columns, rows, note)


def _prestige() -> PrintedTable:
    rows = tuple(
        (BOOK.scales[scale].title, *(show(factors[each].value) if each in factors else "–" for each in PURPOSES))
        for scale, factors in FIGURES.prestige.items()
    )
    columns = ("Event", *PURPOSES.values())
    return PrintedTable("Prestige factors", "13.1.3 and 14.1.5", columns, rows, "They multiply Blue points only.")


def _grading() -> PrintedTable:
    rows = tuple((str(below), show(grading_factor(below))) for below in range(int(FIGURES.most_sections.value)))
    columns = ("Sections below", "Factor")
    return PrintedTable("Grading factors (Schedule D)", FIGURES.grading_step.clause, columns, rows)


def _red() -> PrintedTable:
    rows = tuple(
        (BOOK.scales[scale].title, form.capitalize(), show(red.maximum), str(red.least_field))
        for scale, forms in FIGURES.red.items()
        for form, red in forms.items()
    )
    note = f"The halfway place gets {show(FIGURES.red_halfway.value)}, and the last {show(FIGURES.red_last.value)}."
    columns = ("Event", "Form", "Maximum for each player", "Minimum field")
    return PrintedTable("Red points", "13.2.1 and 14.2", columns, rows, note)


def _conditions() -> PrintedTable:
    figures = {
        **{f"Full tables: {movement}": least for movement, least in FIGURES.least_tables.items()},
        "Boards in pairs and individuals": FIGURES.least_boards,
        "Share of the boards for Red points in pairs": FIGURES.share_of_boards["pairs"],
        "Share of the boards for a team member": FIGURES.share_of_boards["teams"],
        **{f"Share of the awards: {category} events": half for category, half in FIGURES.halved.items()},
    }
    rows = tuple((name, str(cited.value), cited.clause) for name, cited in figures.items())
    return PrintedTable("Minimums and shares", "10 and 11", ("Rule", "Figure", "Clause"), rows)


def _swiss() -> PrintedTable:
    swiss = FIGURES.swiss_rounds
    rows = tuple((str(teams), str(rounds)) for teams, rounds in swiss.from_teams.items())
    return PrintedTable("Rounds in a Swiss", swiss.clause, ("From this many teams", "Fewest rounds"), rows)
