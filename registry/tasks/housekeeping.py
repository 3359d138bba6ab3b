"""Clearing away what has expired."""

from django.core.management import call_command
from django.utils import timezone

from registry.jobs import task
from registry.models.codes import AccessCode
from registry.models.jobs import Job


@task("clear-expired", daily=True)
def clear_expired(job: Job) -> None:
    call_command("clearsessions")
    AccessCode.objects.filter(used_at=None, expires_at__lt=timezone.now()).delete()
