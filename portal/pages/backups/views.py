"""Listing the nightly backups, and giving up uploads that cannot be brought back."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.core.files.storage import default_storage
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from portal.middleware import SignedInRequest
from portal.operations.nightly import KeptBackup, kept_backups
from portal.operations.tasks import BACKUP_JOB
from portal.pages.backups.state import backup_state
from portal.pages.gates import refusals_on, secretariat_only
from registry import jobs, uploaded_files
from registry.uploaded_files import FileFault

MOST_LISTED = 200


@secretariat_only
def listing(request: SignedInRequest) -> HttpResponse:
    backups, rows = kept_backups(), []
    for backup in backups:
        with suppress(FileNotFoundError):  # removed meanwhile
            rows.append((backup, backup.path.stat().st_size))
    faults = _faulty_files(backups)
    context = {
        "state": backup_state(backups, request.register.today()),
        "rows": rows,
        "faults": faults[:MOST_LISTED],
        "more_faults": len(faults[MOST_LISTED:]),
        "folder": settings.BACKUP_FOLDER,
        "kept": settings.BACKUPS_KEPT,
    }
    return render(request, "backups/list.html", context)


def _faulty_files(backups: list[KeptBackup]) -> list[FileFault]:
    """Reading every upload would be slow, so it reads only those that the last backup found faulty."""
    manifest = backups[0].manifest() if backups else None
    suspects = {fault.name for fault in manifest.file_faults} if manifest else set()
    names = [name for name in uploaded_files.named_files() if name in suspects or not default_storage.exists(name)]
    return [fault for fault in uploaded_files.find_faults(names) if not fault.is_given_up]


@secretariat_only
@require_POST
def give_up_files(request: SignedInRequest) -> HttpResponse:
    with refusals_on(request):
        count = uploaded_files.give_up(request.user, request.POST.getlist("file"), request.POST.get("reason", ""))
        jobs.enqueue(BACKUP_JOB, actor=request.user)
        messages.success(request, ngettext("%s file is given up.", "%s files are given up.", count) % count)
    return redirect("backups:list")
