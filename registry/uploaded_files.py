"""Recording each upload's digest as it is saved, and finding the uploads that are missing or damaged."""

import hashlib
from collections.abc import Callable, Collection
from typing import NamedTuple

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import FileField
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import access, audit
from registry.disk import WholeFileStorage
from registry.models.files import FileRecord
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal

EMPTY = hashlib.sha256().hexdigest()


class RecordingStorage(WholeFileStorage):
    def _save(self, name: str, content: File) -> str:
        saved = super()._save(name, content)
        with self.open(saved) as file:
            fresh = {"digest": hashlib.file_digest(file, "sha256").hexdigest(), "given_up_at": None}
        FileRecord.objects.update_or_create(key=_key(saved), defaults=fresh)
        return saved

    def delete(self, name: str) -> None:
        super().delete(name)
        FileRecord.objects.filter(key=_key(name)).delete()


class FileFault(NamedTuple):
    name: str
    is_missing: bool  # or else it is there, but is not what was uploaded
    is_given_up: bool

    def __str__(self) -> str:
        missing, damaged = _("The uploaded file %s is missing."), _("The uploaded file %s is damaged.")
        text = (missing if self.is_missing else damaged) % self.name
        return " ".join([text, _("It has been given up as lost.")]) if self.is_given_up else text


def named_files(apps: Apps = current_apps) -> set[str]:
    """Return the name of every upload that a row refers to."""
    return {
        name
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
        for name in model._base_manager.exclude(**{field.name: ""}).values_list(field.name, flat=True)
        if name
    }


def digest_on_disk(name: str) -> str | None:
    try:
        with default_storage.open(name) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def find_faults(
    names: Collection[str], digest_of: Callable[[str], str | None] = digest_on_disk, apps: Apps = current_apps
) -> list[FileFault]:
    """`digest_of` gives None for a file that is not there. `apps` may be those of a register not yet upgraded."""
    model = apps.all_models["registry"].get("filerecord")
    rows = model._base_manager.values_list("key", "digest", "given_up_at") if model else []
    records = {key: (digest, bool(given_up_at)) for key, digest, given_up_at in rows}
    faults = []
    for name in sorted(names):
        found, (recorded, is_given_up) = digest_of(name), records.get(_key(name), ("", False))
        if found is None or (found != recorded if recorded else found == EMPTY):
            faults.append(FileFault(name, found is None, is_given_up))
    return faults


def faults_on_disk() -> list[FileFault]:
    suspects = {fault.name for fault in find_faults(named_files())}
    return find_faults(suspects & named_files())  # again, since a file may have been removed with its row meanwhile


@transaction.atomic
def give_up(actor: User, names: Collection[str], reason: str) -> int:
    """Accept that these files are lost, so that backups count as whole without them. Return how many were."""
    access.require_secretariat(actor)
    if not reason.strip():
        raise Refusal(_("Say why the files cannot be brought back."))
    lost = [fault for fault in find_faults(named_files().intersection(names)) if not fault.is_given_up]
    if not lost:
        raise Refusal(_("None of these files is missing any more, or they have been given up already."))
    for fault in lost:
        FileRecord.objects.update_or_create(key=_key(fault.name), defaults={"given_up_at": timezone.now()})
    audit.record(actor, f"Gave up uploaded files as lost: {len(lost)}", Register.current(), reason)
    return len(lost)


def _key(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()
