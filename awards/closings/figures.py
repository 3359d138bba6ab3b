"""Reads year-end results: a player's yearly statement, figures and next deduction, and each close's list."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from awards.closings.batch import PlayerBatch
from awards.closings.calculation import calculate_outcomes
from awards.closings.schedule import closings_of, upcoming_closes
from awards.ledger.grades import worked_out_grades
from awards.ledger.holdings import PlayerHoldings
from awards.models.closings import Close, CloseSnapshot
from awards.models.ledger import Line
from awards.standings.statements import DailyNet
from registry.exports.tables import Cell, ReportTable
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import grades_on
from rulesets.amounts import to_decimal
from rulesets.closing import Deduction


class StatementYear(NamedTuple):
    """Hundredths of the type that the close deducts. opening + brought_in + earned - deducted = closing."""

    close: Close
    opening: int
    brought_in: int
    earned: int
    deducted: int
    closing: int


class FixedFigure(NamedTuple):
    close: Close
    snapshot: CloseSnapshot
    status: str  # the grade in force; a committee or a grace period can override the snapshot's


class ComingDeduction(NamedTuple):
    close: Close
    deduction: Deduction


def yearly_statement(closes: Iterable[Close], moves: Sequence[DailyNet]) -> list[StatementYear]:
    """Return a row for each close at which the player held the point type that it deducts, by the lines' dates."""
    years = []
    for close in closes:
        key, eve = close.terms.deducts, close.eve
        held = [(day, kind, net) for day, kind, point_type, net in moves if point_type == key and day <= close.date]
        opening, closing = sum(net for day, _kind, net in held if day <= eve), sum(net for *_when, net in held)
        brought_in = sum(net for day, kind, net in held if day > eve and kind == Line.Kind.OPENING)
        deducted = -sum(net for day, kind, net in held if day > eve and kind == Line.Kind.DEDUCTION)
        if opening or closing or deducted:
            earned = closing + deducted - opening - brought_in
            years.append(StatementYear(close, opening, brought_in, earned, deducted, closing))
    return years


def coming_deduction(register: Register, player: int) -> ComingDeduction | None:
    """Return what the next close with a deduction would take from the player, on today's records."""
    close = next((close for close in upcoming_closes(register) if close.terms.deducts), None)
    if close is None:
        return None
    found = calculate_outcomes(close, PlayerBatch(register, PlayerHoldings.as_stored([player]), [close]))
    return next((ComingDeduction(close, outcome.deduction) for *_whose, outcome in found if outcome.deduction), None)


def latest_closes(day: datetime.date | None = None) -> list[Close]:
    """Return the last committed close, up to that day, of each closing that stores a figure."""
    return _latest(Close.objects.committed().filter(date__lte=day or datetime.date.max))


def _latest(closes: Iterable[Close]) -> list[Close]:
    return list({close.key: close for close in closes if close.terms.figure}.values())


def latest_figures(committed: Iterable[Close], player: int, day: datetime.date) -> list[FixedFigure]:
    closes = {close.pk: close for close in _latest(close for close in committed if close.date <= day)}
    if not closes:
        return []
    found = []
    for snapshot in CloseSnapshot.objects.filter(player=player, close__in=closes, replaced_at=None).order_by("close"):
        close = snapshot.close = closes[snapshot.close_id]
        status = close.closing.status(snapshot.plain, close.year, day)
        if close.terms.committee:
            status = grades_on([player], day).get(player, status)
        found.append(FixedFigure(close, snapshot, status))
    return found


class StandInGrade(NamedTuple):
    grade: str
    worked_out: bool  # from the holding; otherwise it is on record


def stand_in_grade(register: Register, player: int, fixed: Iterable[FixedFigure]) -> StandInGrade | None:
    """Return the grade of a member whom the last yearly grading did not cover, if the rulebook has grades."""
    day = register.today()
    if not register.edition_on(day).book.policy.grades or any(each.close.terms.committee for each in fixed):
        return None
    if recorded := grades_on([player], day).get(player):
        return StandInGrade(recorded, worked_out=False)
    grade = worked_out_grades(register, [player], day).get(player)
    return StandInGrade(grade, worked_out=True) if grade else None


def snapshots_in_order(close: Close, as_published: bool = False) -> QuerySet[CloseSnapshot]:
    """Return a close's snapshots, highest first. Hidden players are included, so a public page must filter them out."""
    which = Q(restated=False) if as_published else Q(replaced_at=None, player__merged_into=None)
    return close.snapshots.filter(which).order_by("-value", "player_id")


def players_deducted(close: Close) -> QuerySet[Player]:
    """Return the players with a deduction in this close, annotated with its amount as first `published` and `now`."""
    first = Q(lines__posting_id__lte=close.published)
    players = Player.objects.filter(lines__posting__source=close.source)
    taken = players.annotate(
        published=-Sum("lines__hundredths", filter=first, default=0), now=-Sum("lines__hundredths")
    )
    return taken.order_by("-now", "key")


def total_deducted(close: Close) -> dict[str, int]:
    """Return the sum of a close's deductions, as first `published` and `now`."""
    lines = Line.objects.filter(posting__source=close.source)
    first = Q(posting_id__lte=close.published)
    return lines.aggregate(published=-Sum("hundredths", filter=first, default=0), now=-Sum("hundredths", default=0))


def committed_tables(register: Register, close: Close, as_published: bool) -> list[ReportTable]:
    """Return a committed close's figures and its deductions, whichever it has."""
    terms, player, tables = close.terms, [register.federation.words.member_id, _("Name")], []
    if terms.figure:
        stored = snapshots_in_order(close, as_published).values_list("player__number", "player__name", "value", "grade")
        grade = [terms.grade] if terms.grade else []
        rows = (
            (number, name, to_decimal(value), held)[: 3 + len(grade)] for number, name, value, held in stored.iterator()
        )
        tables.append(ReportTable([*player, terms.figure, *grade], rows, terms.figure))
    if terms.deducts:
        taken = players_deducted(close).values_list("number", "name", "now", "published")  # type: ignore[misc]
        total = total_deducted(close)
        tables.append(
            ReportTable(
                [*player, _("Deducted"), _("As first published")],
                ((number, name, to_decimal(now), to_decimal(first)) for number, name, now, first in taken.iterator()),
                _("Deductions"),
                total=[_("All"), None, to_decimal(total["now"]), to_decimal(total["published"])],
            )
        )
    return tables


def exported_columns(register: Register) -> list[str]:
    return [column for closing in closings_of(register) for column in closing.terms.export]


def exported_cells(register: Register, players: Collection[int], day: datetime.date) -> dict[int, list[Cell]]:
    """The cells under `exported_columns` for a batch of players, as of the last close up to that day."""
    latest = {close.key: close for close in latest_closes(day)}
    columns: list[Mapping[int, Cell]] = []
    for closing in closings_of(register):
        fixed = CloseSnapshot.objects.filter(close=latest.get(closing.key), player__in=players, replaced_at=None)
        for shown in closing.terms.export.values():
            if shown == "value":
                columns.append({player: to_decimal(value) for player, value in fixed.values_list("player", "value")})
            else:
                by_committee = closing.terms.committee
                columns.append(grades_on(players, day) if by_committee else dict(fixed.values_list("player", "grade")))
    return {player: [column.get(player) for column in columns] for player in players}
