"""Updates existing records from a sheet. Each change goes in the audit trail, from which it can be undone."""

from collections import Counter

from django.apps import apps
from django.db.models import Model
from django.utils.translation import gettext as _

from office.models.imports import ImportBatch
from office.sheets.rows import DataRow
from registry import audit
from registry.models.audit import AuditEntry
from registry.models.places import Mergeable
from registry.models.users import User


class RecordUpdates:
    def __init__(self) -> None:
        self.changed: dict[Model, dict[str, str]] = {}  # each record, and what its changed fields held

    def offer(self, record: DataRow, held: Model, **details: object) -> None:
        """Set these details on a record, ignoring blanks, and warn of each one that replaces another value."""
        for field, given in details.items():
            before = getattr(held, field)
            if not given or given == before:
                continue
            if before:
                message = _('%(whose)s: %(field)s "%(before)s" becomes "%(given)s".')
                record.warn(
                    message % {"whose": held, "field": field.replace("_", " "), "before": before, "given": given}
                )
            if held.pk:
                self.changed.setdefault(held, {}).setdefault(field, _stored(held, field))
            setattr(held, field, given)

    def counts(self) -> Counter[str]:
        return +Counter({_("Records brought up to date"): len(self.changed)})

    def save(self, batch: ImportBatch) -> None:
        for held, before in self.changed.items():
            held.save(update_fields=before)
            changes = {field: (was, _stored(held, field)) for field, was in before.items()}
            audit.record(batch.actor, f"Changed by import {batch.pk}", held, changes=changes, source=batch.source)


def undo_updates(batch: ImportBatch, actor: User, reason: str) -> list[int]:
    """Put back each detail that nobody has changed again since. Returns the players whose date of joining moved."""
    rejoined = []
    for entry in AuditEntry.objects.filter(source=batch.source):
        label, pk = entry.subject.split(":")
        held = apps.get_model(label)._default_manager.filter(pk=pk).first()
        changes = {
            name: (now, was) for name, (was, now) in entry.changes.items() if held and _stored(held, name) == now
        }
        if changes:
            for name, (_now, was) in changes.items():
                field = held._meta.get_field(name)
                setattr(held, field.attname, field.to_python(was) if was else field.get_default())
                if isinstance(place := getattr(held, name), Mergeable) and place.merged_into:
                    setattr(held, name, place.merged_into)
            held.save(update_fields=changes)
            audit.record(actor, f"Import {batch.pk} undone", held, reason, changes)
        if "joined" in changes:
            rejoined.append(int(pk))
    return rejoined


def _stored(held: Model, field: str) -> str:
    return str(held.serializable_value(field) or "")
