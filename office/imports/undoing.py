"""Undoes an import: reverses its ledger lines, and deletes the rows that it added unless they are in use."""

import datetime
from collections.abc import Iterator, Mapping

from django.apps import apps
from django.db import models
from django.db.models import Model, OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from awards.corrections.merged_points import settle_merges
from awards.ledger import writer
from awards.ledger.locking import locked_register
from awards.ledger.openings import UNDONE, settle_openings, touch_every_year
from awards.ledger.writer import Cause, Due, DueKey, Touched
from awards.models.ledger import Line, StatedFigure
from awards.models.standings import RankChange
from awards.recalculation import merge_touched, recalculate
from office.imports.holds import settle_holds
from office.imports.importing import require_importer
from office.imports.statuses import date_undated_marks
from office.imports.updates import undo_updates
from office.models.imports import ImportBatch, ListedMember
from registry import audit
from registry.bulk import among, batches
from registry.locking import Subject, lock
from registry.membership.discipline import PENALTIES
from registry.models.facts import Dues, Grade, Honour, Status
from registry.models.players import FormerNumber, Player
from registry.models.users import User
from rulesets.refusal import Refusal
from rulesets.working import Step

PLAYERS_AT_ONCE = 500


def undo(actor: User, batch: ImportBatch, reason: str) -> str:
    """Undo an import, and return a message for the officer."""
    require_importer(actor)
    reason = audit.require_reason(reason)
    with locked_register() as register:
        lock(Subject.IMPORTS)
        batch.refresh_from_db()
        if batch.state == ImportBatch.State.UNDONE:
            return _("That import has been undone already.")
        if batch.state == ImportBatch.State.DRAFT:
            raise Refusal(_("That file has not been imported."))
        _require_no_own_penalty(actor, batch)
        batch.state = ImportBatch.State.UNDONE
        batch.save(update_fields=["state"])
        players = sorted(
            set(StatedFigure.objects.filter(batch_id=batch.pk, player__isnull=False).values_list("player", flat=True))
        )
        StatedFigure.objects.filter(batch_id=batch.pk).delete()
        ListedMember.objects.filter(batch=batch).delete()
        key, going = f"{batch.source}{UNDONE}", _rows_to_remove(batch)
        honours = Honour.objects.filter(source=batch.source).values_list("player", "date")
        marks = Status.objects.filter(source=batch.source).values_list("player", "starts")
        statuses, dues = merge_touched(*({player: day} for player, day in marks)), _first_days_covered(batch)
        touched = merge_touched(
            writer.append(Cause(batch.source, key, actor, reason), _reversals(batch, players)),
            settle_openings(key, actor, players),
            settle_merges(key, actor, players, reason),
            touch_every_year(players),
            *({player: day} for player, day in honours),
        )
        statuses = merge_touched(statuses, date_undated_marks(register, set(players)))
        RankChange.objects.filter(source=batch.source, voided_at=None).update(voided_at=timezone.now())
        membership = dues | dict.fromkeys(undo_updates(batch, actor, reason), datetime.date.min)
        kept = sum(_remove_unused(model, going[model._meta.label_lower]) for model in _dependants_first(batch))
        recalculate(merge_touched(touched, settle_holds(register, actor, reason, statuses, membership)), actor, reason)
        audit.record(actor, "Undid an import", batch, reason)
    if kept:
        message = _(
            "Undone, but for %s members or places that other records refer to. They are kept, and so is what the file "
            "said of those members, such as paid-up dates and deaths."
        )
        return message % kept
    return _("Undone.")


def _require_no_own_penalty(actor: User, batch: ImportBatch) -> None:
    if Status.objects.filter(source=batch.source, kind__in=PENALTIES, player__user=actor).exists():
        raise Refusal(_("That file put a penalty on your own record, so a colleague must undo it."))


def _rows_to_remove(batch: ImportBatch) -> dict[str, list[int]]:
    """Return the batch's rows by model, less the facts that must stay. Those are given another `source`.

    A member whom the batch added, and who cannot be removed, stays whole. So does a fact that another list repeats.
    """
    going = {label: set(pks) for label, pks in batch.made.items()}
    staying = _in_use(Player, list(going.get(Player._meta.label_lower, ())), but_for=going)
    staying |= set(
        Player.objects.filter(among(staying, "id"), merged_into__isnull=False).values_list("merged_into", flat=True)
    )
    others = ImportBatch.objects.imported().filter(kind=batch.kind).defer(None).only("made")
    if numbers := going.get(FormerNumber._meta.label_lower):
        numbers -= set(FormerNumber.objects.filter(among(staying)).values_list("pk", flat=True))
    for model in (Dues, Status, Grade):
        if not (pks := going.get(label := model._meta.label_lower)):
            continue
        own = model._base_manager.filter(among(pks, "id"), source=batch.source)
        own.filter(among(staying)).update(source=f"{batch.source}{UNDONE}")
        for other in others:
            own.filter(among(other.made.get(label, []), "id")).update(source=other.source)
        going[label] = set(own.values_list("pk", flat=True))
    return {label: sorted(pks) for label, pks in going.items()}


def _first_days_covered(batch: ImportBatch) -> Touched:
    """Return, for each player given a paid-up date by the batch, the first day whose standing depends on it."""
    earlier = Dues.objects.filter(player=OuterRef("player"), starts=None, ends__lt=OuterRef("ends")).order_by("-ends")
    periods = Dues.objects.filter(source=batch.source).annotate(earlier=Subquery(earlier.values("ends")[:1]))
    return merge_touched(*({each.player_id: each.starts or each.earlier or datetime.date.min} for each in periods))


def _reversals(batch: ImportBatch, players: list[int]) -> Iterator[Due]:
    working = [Step(_("The import that brought in this line was undone."))]
    for part in batches(players, PLAYERS_AT_ONCE):
        lines = Line.objects.filter(posting__key=batch.source, player__in=part)
        for *line, hundredths in lines.values_list(*DueKey._fields, "hundredths"):
            yield Due._make([*line, -hundredths, working])


def _dependants_first(batch: ImportBatch) -> list[type[Model]]:
    """Return the batch's models in an order that is safe to delete. PostgreSQL does not keep the order of JSON keys."""
    last = ["registry.player", "registry.club", "registry.district", "registry.region", "registry.zone"]
    return [apps.get_model(label) for label in [*(batch.made.keys() - set(last)), *last] if label in batch.made]


def _remove_unused(model: type[Model], pks: list[int]) -> int:
    """Delete the rows that nothing refers to, and return how many had to be kept."""
    used = _in_use(model, pks, but_for={})
    for part in batches(set(pks) - used):
        model._base_manager.filter(pk__in=part).delete()
    return len(used)


def _in_use(model: type[Model], pks: list[int], but_for: Mapping[str, set[int]]) -> set[int]:
    """Return those of the rows that another refers to. `but_for` has the rows that do not count, by model."""
    used: set[int] = set()
    for relation in model._meta.get_fields(include_hidden=True) if pks else ():
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is not models.SET_NULL:
            field, ignored = relation.field, but_for.get(relation.field.model._meta.label_lower)
            users = field.model._base_manager.filter(among(pks, field.attname))
            users = users.exclude(among(ignored, "id")) if ignored else users
            used.update(users.values_list(field.attname, flat=True).order_by().distinct())
    return used
