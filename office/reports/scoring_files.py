"""The roster as scoring programs import it: no title, no byte-order mark and no contact details."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from office.reports.club_roster import RosterLine
from registry.exports.csv import csv_lines
from registry.exports.tables import ReportTable


class Names(NamedTuple):
    number: str
    first_name: str
    surname: str
    online_name: str


class ScoringFile(NamedTuple):
    label: object
    extension: str
    table: Callable[[list[Names]], ReportTable]

    def content(self, lines: Iterable[RosterLine]) -> bytes:
        return "".join(csv_lines(self.table([_names(line) for line in lines]))).encode()


def _names(line: RosterLine) -> Names:
    """The register keeps a name whole, so its last word is taken for the surname. Some readers split at any comma."""
    first_name, _space, surname = " ".join(line.player.name.replace(",", " ").split()).rpartition(" ")
    return Names(line.player.number, first_name, surname, line.player.online_name if line.is_open else "")


def _plain(people: list[Names]) -> ReportTable:
    return ReportTable(["ID", "First name", "Surname"], [each[:3] for each in people])


def _bridgewebs(people: list[Names]) -> ReportTable:
    """The headings are those of BridgeWebs' table of player fields, which calls the national number EBU."""
    return ReportTable(["EBU", "FIRSTNAME", "SURNAME", "BBOUSERNAME"], people)


def _bbo_names(people: list[Names]) -> ReportTable:
    """BBOtoXML's names file: a line `#names`, then BBO name, first name, surname and national number."""
    rows = [(each.online_name, each.first_name, each.surname, each.number) for each in people if each.online_name]
    return ReportTable(["#names"], rows)


SCORING_FILES = {
    "players": ScoringFile(_("IDs and names"), "csv", _plain),
    "bridgewebs": ScoringFile("BridgeWebs", "csv", _bridgewebs),
    "bbo-names": ScoringFile(_("BBO names file"), "txt", _bbo_names),
}
