"""Entering a sheet of points, one entry for each player, and withdrawing it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID, uuid4

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.adjustments import AdjustmentDetails, enter_points, withdraw_entries
from awards.corrections.base import start_correction
from awards.models.corrections import Adjustment
from registry.access import require_secretariat
from registry.models.players import Player
from registry.models.users import User
from rulesets.refusal import Finding, Refusal


def enter_sheet(
    actor: User, points: Mapping[Player, int], about: AdjustmentDetails, reason: str, *, is_other: bool = False
) -> None:
    """Enter each player's points, taking the other details from `about`.

    `is_other` confirms that a similar earlier sheet was for another event.
    """
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        _refuse_repeat({each.merged_into_id or each.pk: amount for each, amount in points.items()}, about, is_other)
        sheet = uuid4()
        for player, amount in points.items():
            enter_points(correction, player, replace(about, hundredths=amount), sheet)


def withdraw_sheet(actor: User, sheet: UUID, reason: str) -> None:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        entries = list(Adjustment.objects.filter(sheet=sheet, undone_at=None))
        if not entries:
            raise Refusal(_("This sheet has been withdrawn already."))
        withdraw_entries(correction, entries)


def _refuse_repeat(points: dict[int, int], about: AdjustmentDetails, is_other: bool) -> None:
    """Refuse a sheet that repeats or overlaps earlier entries.

    It compares players and amounts, not the sheet's name.
    """
    entries = Adjustment.objects.annotate(holder=Coalesce("player__merged_into", "player"))
    theirs = list(entries.filter(Q(player__in=points) | Q(player__merged_into__in=points), undone_at=None))
    matches = [entry for entry in theirs if entry.sheet and points[entry.holder] == entry.hundredths]
    shared = Counter(entry.sheet for entry in matches)
    earlier: defaultdict[UUID | None, dict[int, int]] = defaultdict(dict)
    for entry in entries.filter(sheet__in=shared):
        earlier[entry.sheet][entry.holder] = entry.hundredths
    for entry in matches:
        if earlier[entry.sheet] == points:
            message = _(
                "This sheet is already entered, as “%(label)s” of %(date)s. To replace it, withdraw it first. "
                "If the same players won the same points in another event, use “Enter points”."
            )
            raise Refusal(Finding("sheet-entered", message % _describe(entry)))
    if is_other:
        return
    mostly_same = [entry for entry in matches if 2 * shared[entry.sheet] > min(len(points), len(earlier[entry.sheet]))]
    same_occasion = [
        entry
        for entry in theirs
        if entry.point_type == about.point_type
        and (entry.date == about.date or (about.tournament_id and entry.tournament_id == about.tournament_id))
    ]
    for entry in (*mostly_same, *same_occasion):
        message = _(
            "%(player)s already has points for “%(label)s” of %(date)s. If this sheet corrects that one, withdraw that "
            "one first. If not, tick “These points are for another event”."
        )
        raise Refusal(Finding("sheet-overlaps", message % _describe(entry)))


def _describe(entry: Adjustment) -> dict[str, object]:
    return {"player": entry.player, "label": entry.label, "date": date_format(entry.date)}
