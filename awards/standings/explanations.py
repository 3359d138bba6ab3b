"""Explains each correction on a statement in one sentence. Only the member sees these, never the public."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.db.models import F, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.models.closings import Close
from awards.models.corrections import Merge
from awards.models.ledger import IMPORT_PREFIX, MERGES_SOURCE, Line
from awards.models.placings import Placing
from awards.models.results import Award, Unpaid
from awards.models.standings import RankChange
from awards.standings.event_results import ON_RECORD, place_in_words
from awards.standings.player_results import records_of
from registry.models.players import Player
from tournaments.models.events import Revision


class LineFacts(NamedTuple):
    id: int
    date: datetime.date
    hundredths: int
    kind: str
    label: str
    point_type: str
    posting_id: int
    key: str
    source: str
    revision: int | None
    recorded_at: datetime.datetime


def explain_corrections(player: Player) -> dict[int, str]:
    """A sentence for each of the player's lines that is a correction, by the line's key."""
    return dict(_Explainer(player).sentences())


class _Explainer:
    def __init__(self, player: Player) -> None:
        of_posting = {name: F(f"posting__{name}") for name in ("key", "source", "revision", "recorded_at")}
        rows = player.lines.annotate(**of_posting).order_by("id").values_list(*LineFacts._fields)
        self.lines = [LineFacts(*row) for row in rows]
        events = player.lines.values("posting__revision__event")
        revisions = Revision.objects.filter(event__in=events, state__in=ON_RECORD).defer("stored_result")
        self.revisions = {revision.pk: revision for revision in revisions.order_by("event_id", "number")}
        self.replaced = {b.pk: a for a, b in pairwise(self.revisions.values()) if a.event_id == b.event_id}
        placings = Placing.objects.filter(record__in=records_of(player), revision__event__in=events)
        self.placings = {placing.revision_id: placing for placing in placings.order_by("-place")}
        awards = player.awards.select_related("ruling").defer("working").order_by("hold")  # held last, so it is kept
        self.awards: dict[int, Award] = {award.revision_id: award for award in awards}
        self.ranks = list(player.rank_changes.exclude(kind=RankChange.Kind.RECORDED))
        self.player = player
        self.closes = {close.source: close for close in Close.objects.committed()}

    def sentences(self) -> Iterator[tuple[int, str]]:
        last_posting = {line.source: line.posting_id for line in self.lines}
        first_posting: dict[tuple[object, ...], int] = {}
        net: defaultdict[tuple[object, ...], int] = defaultdict(int)
        for line in self.lines:
            subject = (line.source, line.point_type, line.label, line.date)
            net[subject] += line.hundredths
            corrects = first_posting.setdefault(subject, line.posting_id) != line.posting_id
            if line.revision:
                text = self._about_event(line, line.revision, is_last=last_posting[line.source] == line.posting_id)
            elif line.source == MERGES_SOURCE:
                text = self._about_merge(line)
            elif not corrects:
                text = ""
            elif line.kind == Line.Kind.DEDUCTION:
                text = self._about_deduction(line, cancelled=not net[subject])
            elif line.source.startswith(IMPORT_PREFIX):
                text = _("The figures brought in from the old records were changed.")
            else:
                text = _("The office changed this entry.") if net[subject] else _("The office took this entry back.")
            if text:
                yield line.id, text

    @cached_property
    def merge_steps(self) -> list[tuple[datetime.datetime, str]]:
        """What was done to their records, oldest first. A record also follows the one that it was merged into."""
        records, steps = {self.player.pk, self.player.merged_into_id} - {None}, []
        merges = Merge.objects.filter(Q(kept__in=records) | Q(duplicate__in=records))
        for merge in merges.select_related("kept", "duplicate"):
            numbers = {"kept": merge.kept.number, "duplicate": merge.duplicate.number}
            steps.append((merge.at, _("The record %(duplicate)s was merged into %(kept)s.") % numbers))
            if merge.undone_at:
                steps.append((merge.undone_at, _("The merge of %(duplicate)s into %(kept)s was undone.") % numbers))
        return sorted(steps)

    def _about_merge(self, line: LineFacts) -> str:
        return next((text for at, text in reversed(self.merge_steps) if at <= line.recorded_at), "")

    def _about_event(self, line: LineFacts, pk: int, *, is_last: bool) -> str:
        revision, earlier = self.revisions[pk], self.replaced.get(pk)
        if line.key != f"revision:{pk}":
            return self._about_ruling(line, self.awards.get(pk), is_last=is_last)
        if earlier is None:
            return ""
        if revision.void:
            return _("This event was made void.")
        if earlier.void:
            return _("This event was restored.")
        now, before = self.placings.get(pk), self.placings.get(earlier.pk)
        if revision.scale.in_instalments:
            return _("The result was brought up to date.")
        if now is None:
            return _("The result was corrected, and you are no longer in it.")
        if before is None:
            return _("The result was corrected, and you are now in it.")
        if (now.place, now.tied) != (before.place, before.tied):
            places = {"now": place_in_words(now), "before": place_in_words(before)}
            return _("The result was corrected: you were %(now)s, not %(before)s.") % places
        if revision.date != earlier.date:
            return _("The date of this event was corrected to %s.") % date_format(revision.date)
        return _("The points for this event were worked out again. Your place is the same.")

    def _about_ruling(self, line: LineFacts, award: Award | None, *, is_last: bool) -> str:
        """Explain a line posted by a ruling.

        An award has no history, so only the last posting gets a specific cause.
        """
        if line.hundredths > 0:
            if is_last and award and award.merged_from_id:
                return _("These points came from your other record, when the two were merged.")
            return _("These points were credited to you after the result was posted.")
        if is_last and award is None:
            return _("These points were moved to another player's record.")
        if is_last and award and award.hold == Unpaid.WITHHELD:
            return _("The office withheld these points.")
        if is_last and award and award.hold:
            return _("These points are now held. %s.") % award.get_hold_display()
        return _("These points were taken off your record.")

    def _about_deduction(self, line: LineFacts, *, cancelled: bool) -> str:
        close = self.closes.get(line.source)
        if close and cancelled:
            # Ranks are stored just after a correction's lines, so read the rank as it was when the next correction
            # began.
            later = (each for each in self.lines if each.id > line.id and each.kind != Line.Kind.DEDUCTION)
            before = self._rank_on(close.eve, line.recorded_at)
            after = self._rank_on(close.eve, next((each.recorded_at for each in later), None))
            if before and (after is None or after.level < before.level):
                year_end = (close.eve.month, close.eve.day) == (12, 31)
                about = {"rank": before.title, "day": close.eve.year if year_end else date_format(close.eve)}
                with_a = _("You were no longer a %(rank)s at the end of %(day)s, so this deduction was given back.")
                with_an = _("You were no longer an %(rank)s at the end of %(day)s, so this deduction was given back.")
                return (with_an if before.title.startswith(tuple("AEIOU")) else with_a) % about
        if cancelled:
            return _("This year-end deduction is no longer due, and was given back.")
        if line.hundredths > 0:
            return _("This year-end deduction was worked out again, and is smaller.")
        return _("This year-end deduction was worked out again, and is larger.")

    def _rank_on(self, day: datetime.date, known_at: datetime.datetime | None) -> RankChange | None:
        """Return the player's rank on a day, as the register had it at `known_at` or, if that is None, has it now."""

        def stood(row: RankChange) -> bool:
            if known_at is None:
                return row.voided_at is None
            return row.recorded_at <= known_at and (row.voided_at is None or row.voided_at > known_at)

        return next((row for row in reversed(self.ranks) if row.date <= day and stood(row)), None)
