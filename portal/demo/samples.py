"""Files to try, made from the demonstration as it stands, so that their IDs, dates and fees fit it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from django.urls import reverse_lazy
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec.structs import replace

from portal.demo import championship, league, recent_games
from portal.demo.club_nights import BOARDS, club_game, last_night
from portal.demo.people import regulars
from registry.access import Role
from registry.exports.csv import to_csv
from registry.exports.tables import Report, ReportTable, Row
from registry.fees.charges import instructions_for
from registry.models.fees import Charge
from registry.models.places import Club
from registry.models.register import Register
from rulesets.amounts import to_decimal
from rulesets.result import Result
from tournaments.models.events import Revision
from tournaments.readers.standard_sheet import standard_table
from tournaments.stages import plans

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CLUB_GAME, FINAL = "scoring-program.xml", "championship-final.xml"


@dataclass(frozen=True)
class Sample:
    name: str
    content: bytes
    about: str
    path: "StrOrPromise"  # the page that takes it; lazy, so that the command need not load every page
    role: str = Role.DIRECTOR


def sample_files(register: Register) -> dict[str, Sample]:
    samples = (*_club_games(register), *_further_play(), *_bank_statement(register))
    return {sample.name: sample for sample in samples}


def first_revision(code: str) -> Revision | None:
    """A demonstration made by an earlier release has none of the events that are known by their codes."""
    return Revision.objects.filter(event__code=code, number=1).select_related("event").first()


def _club_games(register: Register) -> Iterator[Sample]:
    """Four evenings in different formats, all won by the player whom visitors sign in as."""
    night, members, send = (
        last_night(Club.objects.earliest("pk"), register.today()),
        regulars(),
        reverse_lazy("desk:send"),
    )
    xml, by_player, by_pair, with_guest = (
        club_game(random.Random(f"{night} {evening}"), members, first_wins=True) for evening in range(4)
    )
    usebio = _usebio(replace(xml, title=f"{night:%A} Pairs", date=night))
    yield Sample(CLUB_GAME, usebio, _("This week's game, as a scoring program saves it."), send)
    yield Sample("a-row-for-each-player.csv", _sheet(by_player), _("A game in a spreadsheet."), send)
    rows: list[Row] = [
        (e.place, *(cell for s in e.seats for cell in (s.name, s.player_id)), BOARDS) for e in by_pair.entries
    ]
    pairs = _csv(("Place", "Name 1", "ID 1", "Name 2", "ID 2", "Boards"), rows)
    yield Sample("a-row-for-each-pair.csv", pairs, _("A game in another spreadsheet."), send)
    unknown = _sheet(recent_games.without_id(with_guest, 1))
    yield Sample("a-player-with-no-id.csv", unknown, _("One award is held unless you find its player."), send)


def _further_play() -> Iterator[Sample]:
    if game := first_revision(recent_games.CORRECTED):
        rescored = _sheet(recent_games.with_swapped(game.result, 2))
        about = _("A correction to a game that has been paid.")
        yield Sample("rescored-game.csv", rescored, about, reverse_lazy("desk:rescore", args=[game.event_id]))
    if (begun := first_revision(championship.UNDER_WAY)) and plans.stage_records(begun.result, championship.QUALIFYING):
        about = _("The final of %(event)s, whose qualifying stage is in.") % {"event": begun.name}
        path = reverse_lazy("desk:stage", args=[begun.pk, 1]) if begun.state == Revision.State.DRAFT else begun.path
        yield Sample(FINAL, _usebio(championship.final_of(begun)), about, path)
    if table := first_revision(league.CODE):
        sheet = league.next_sheet(table)
        said = {
            "event": table.name,
            "night": league.NIGHTS[league.PLAYED],
            "day": sheet.date and date_format(sheet.date),
        }
        if league.by_matches(table.scale):
            about, path = (
                _("The %(event)s, with more rounds played."),
                reverse_lazy("desk:rescore", args=[table.event_id]),
            )
        else:
            about, path = _("%(night)s of the %(event)s, on %(day)s. Amend the result, and add this stage."), table.path
        yield Sample("league.csv", _sheet(sheet), about % said, path)


def _bank_statement(register: Register) -> Iterator[Sample]:
    if not register.has.fees:
        return
    day, rows = f"{register.today():%d %b %Y}", list[Row]()
    for charge in Charge.objects.filter(state__in=Charge.OPEN, region=None).order_by("pk"):
        words = f"Made-up transfer, {instructions_for(register, charge).note}"
        rows.append((day, words, None, to_decimal(charge.hundredths)))
    rows += [(day, "Made-up interest", None, to_decimal(4_175)), (day, "Made-up hall hire", to_decimal(250_000), None)]
    content = _csv(("Date", "Description", "Debit", "Credit"), rows)
    about = _("It pays the fees that the federation is waiting for.")
    yield Sample("bank-statement.csv", content, about, reverse_lazy("bank:statement"), Role.SECRETARIAT)


def _sheet(result: Result) -> bytes:
    return _csv(*standard_table(result))


def _csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    return to_csv(Report("", [ReportTable(columns, rows)]))


def _usebio(result: Result) -> bytes:
    def add(parent: Element, tag: str, **children: object) -> Element:
        element = SubElement(parent, tag)
        for name, text in children.items():
            SubElement(element, name).text = str(text)
        return element

    root, played = Element("USEBIO", Version="1.2"), f"{result.date:%d/%m/%Y}"
    event = add(root, "EVENT", EVENT_DESCRIPTION=result.title, DATE=played, WINNER_TYPE=1, BOARDS_PLAYED=result.boards)
    event.set("EVENT_TYPE", "MP_PAIRS")
    participants = add(event, "PARTICIPANTS")
    for entry in result.entries:
        pair = add(participants, "PAIR", PAIR_NUMBER=entry.label, PLACE=entry.place, PERCENTAGE=entry.score)
        for seat in entry.seats:
            add(pair, "PLAYER", PLAYER_NAME=seat.name, NATIONAL_ID_NUMBER=seat.player_id)
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content
