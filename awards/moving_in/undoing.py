"""Undoing an import. Its ledger lines are answered by new ones; the rows that it added go, unless they are in use."""

from collections.abc import Iterator

from django.apps import apps
from django.db import models
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from awards import ledger
from awards.corrections.merged_points import settle_merges
from awards.ledger import Cause, Due
from awards.models.ledger import Line
from awards.models.moving_in import Batch, Figure, Listing
from awards.models.standings import RankChange
from awards.moving_in.amendments import take_back
from awards.moving_in.importing import require_importer
from awards.moving_in.marks import date_undated_marks
from awards.moving_in.openings import from_the_start, settle_openings
from awards.settlement import carry_through, earliest
from registry import audit
from registry.batches import batches
from registry.locking import locked_register
from registry.models.records import Honour, Status
from registry.models.users import User
from rulesets.refusal import Refusal
from rulesets.working import Step

PLAYERS_AT_ONCE = 500


def undo(actor: User, batch: Batch, reason: str) -> str:
    """Says what became of it."""
    require_importer(actor)
    reason = audit.require_reason(reason)
    with locked_register() as register:
        batch.refresh_from_db()
        if batch.state == Batch.State.UNDONE:
            return _("That import has been undone already.")
        if batch.state == Batch.State.DRAFT:
            raise Refusal(_("That file has not been imported."))
        batch.state = Batch.State.UNDONE
        batch.save(update_fields=["state"])
        players = sorted(set(Figure.objects.filter(batch=batch, player__isnull=False).values_list("player", flat=True)))
        Figure.objects.filter(batch=batch).delete()
        Listing.objects.filter(batch=batch).delete()
        act = f"{batch.source}:undone"
        facts = [
            *Honour.objects.filter(source=batch.source).values_list("player", "date"),
            *Status.objects.filter(source=batch.source).values_list("player", "starts"),
        ]
        touched = earliest(
            ledger.append(Cause(batch.source, act, actor, reason), _reversals(batch, players)),
            settle_openings(act, actor, players),
            settle_merges(act, actor, players, reason),
            from_the_start(players),
            date_undated_marks(register, set(players)),
            *({player: day} for player, day in facts),
        )
        RankChange.objects.filter(source=batch.source, voided_at=None).update(voided_at=timezone.now())
        take_back(batch, actor, reason)
        kept = sum(_remove_unused(model, batch.made[model._meta.label_lower]) for model in _dependants_first(batch))
        carry_through(touched, actor, reason)
        audit.record(actor, "Undid an import", batch, reason)
    if kept:
        return _("Undone, but for %s members or places that other records refer to. They are kept.") % kept
    return _("Undone.")


def _reversals(batch: Batch, players: list[int]) -> Iterator[Due]:
    working = [Step(_("The import that brought in this line was undone."))]
    for part in batches(players, PLAYERS_AT_ONCE):
        lines = Line.objects.filter(posting__key=batch.source, player__in=part)
        for *line, hundredths in lines.values_list(*Due._fields[:6]):
            yield Due._make([*line, -hundredths, working])


def _dependants_first(batch: Batch) -> list[type[Model]]:
    """PostgreSQL does not keep the order of a JSON object's keys."""
    last = ["registry.player", "registry.club", "registry.district", "registry.region", "registry.zone"]
    return [apps.get_model(label) for label in [*(batch.made.keys() - set(last)), *last] if label in batch.made]


def _remove_unused(model: type[Model], pks: list[int]) -> int:
    """Returns how many had to be kept."""
    relations = [
        field
        for field in model._meta.get_fields(include_hidden=True)
        if isinstance(field, models.ManyToOneRel) and field.on_delete is not models.SET_NULL
    ]
    kept = 0
    for part in batches(pks):
        used: set[int] = set()
        for relation in relations:
            users = relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": part})
            used.update(users.values_list(relation.field.attname, flat=True).order_by().distinct())
        model._base_manager.filter(pk__in=set(part) - used).delete()
        kept += len(used)
    return kept
