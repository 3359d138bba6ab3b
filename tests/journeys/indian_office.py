"""The untidy spreadsheets of a made-up office, and a director's result. Every player here is made up."""

import itertools

from openpyxl import Workbook

GIVEN = ["Asha", "Bimal", "Chitra", "Dev", "Esha", "Farid"]
FAMILY = ["Rao", "Ghosh", "Mitra", "Sen"]
NAMES = [" ".join(name) for name in itertools.product(GIVEN, FAMILY)]
MEMBERS = {f"WB{number:04}": name for number, name in enumerate(NAMES, 1)}


def member_list(folder, paid_until):
    """Two sheets under merged titles, with a total at the foot and one impossible birthday."""
    book = Workbook()
    bengal, kerala = book.active, book.create_sheet("South")
    for sheet in (bengal, kerala):
        sheet.append(["List of members (made up)"])
        sheet.merge_cells("A1:F1")
        sheet.append([])
        sheet.append(["Sl. No.", "MP No", "NAME OF PLAYER", "State", "Club", "D.O.B.", "Paid upto"])
    for row, (number, name) in enumerate(MEMBERS.items(), 1):
        bengal.append([row, number, f" {name} ", "WEST BENGAL", "Lake Club", f"{row}/3/1958", paid_until])
    bengal.append([None, None, "Total", len(MEMBERS)])
    kerala.append([1, "KL0001", "R. Sharma", "Kerala", None, "31/02/1960", paid_until])
    kerala.append([2, "KL0002", "आर. शर्मा", "Kerala", None, None, paid_until])
    book.save(folder / "Members FINAL (2).xlsx")
    return folder / "Members FINAL (2).xlsx"


def totals(folder):
    path = folder / "totals.csv"
    path.write_text(
        "Master points list\n\n"
        "MP No;Name;Fed. Points;Total\n"
        'WB0001;Asha Rao;"1,300.00";"2,000.00"\n'
        "WB0002;Asha Ghosh;-;9.50\n"
        "KL0002;आर. शर्मा;12;140\n",
        encoding="utf-8-sig",
    )
    return path


def pairs_result(folder, newcomer):
    """Twelve pairs in the order of their IDs. The newcomer takes the last seat."""
    seats = [*list(MEMBERS.items())[:-1], newcomer]
    rows = [
        f"{place},{first[1]},{first[0]},{second[1]},{second[0]},{66 - 2 * place}.50"
        for place, (first, second) in enumerate(zip(seats[::2], seats[1::2], strict=True), 1)
    ]
    path = folder / "winter pairs.csv"
    path.write_text("\n".join(["Winter Pairs", "Rank,Player 1,ID 1,Player 2,ID 2,%", *rows]))
    return path
