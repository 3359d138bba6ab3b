"""Declaring, enqueueing and running jobs. A job may run more than once, so each must be safe to repeat."""

import datetime
import logging
import pkgutil
import uuid
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from registry.models.jobs import Job
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal

Work = TypeVar("Work", bound=Callable[..., str | None])
MOST_ATTEMPTS = 8
LEASE = datetime.timedelta(minutes=10)

logger = logging.getLogger(__name__)
_work: dict[str, Callable[..., str | None]] = {}
_daily: list[str] = []


def task(name: str, *, daily: bool = False) -> Callable[[Work], Work]:
    """Declare, in an app's `tasks` package, a function of the `Job` and its arguments. It may return a message."""

    def declare(work: Work) -> Work:
        _work[name] = work
        if daily:
            _daily.append(name)
        return work

    return declare


def enqueue(name: str, *, key: str = "", actor: User | None = None, **arguments: Any) -> Job:
    """Record the job with the caller's transaction, and start it once that commits. One key is one job."""
    defaults = {"name": name, "actor": actor, "arguments": arguments}
    job, created = Job.objects.get_or_create(key=f"{name}:{key or uuid.uuid4()}", defaults=defaults)
    if created:
        transaction.on_commit(lambda: dispatch(job.pk), robust=True)
    return job


def dispatch(job_id: int) -> None:
    import_string(settings.JOB_DISPATCHER)(job_id)


def report_progress(job: Job, done: int, total: int, message: str = "") -> None:
    """Call it between transactions, so that others see it. It also renews the job's lease."""
    Job.objects.filter(pk=job.pk).update(done=done, total=total, message=message, due_at=timezone.now() + LEASE)


def due() -> QuerySet[Job]:
    """Jobs whose time has come, and running ones whose lease has run out."""
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING], due_at__lte=timezone.now()).order_by(
        "id"
    )


def run(job_id: int) -> None:
    """Run the job if it is due and nobody else has it. A refusal is final; any other failure is tried again."""
    claim = {"state": Job.State.RUNNING, "attempts": F("attempts") + 1, "due_at": timezone.now() + LEASE}
    if not due().filter(pk=job_id).update(**claim):
        return
    job = Job.objects.get(pk=job_id)
    _discover()
    try:
        state, message = Job.State.DONE, _work[job.name](job, **job.arguments) or ""
    except Refusal as refusal:
        state, message = Job.State.FAILED, str(refusal)
    except Exception as error:
        logger.exception("Job %s (%s) failed", job.pk, job.name)
        state, message = Job.State.QUEUED if job.attempts < MOST_ATTEMPTS else Job.State.FAILED, repr(error)
    now = timezone.now()
    Job.objects.filter(pk=job_id).update(
        state=state,
        message=message,
        due_at=now + datetime.timedelta(seconds=4**job.attempts),
        finished_at=None if state == Job.State.QUEUED else now,
    )


def run_due() -> None:
    while job_id := due().values_list("pk", flat=True).first():
        run(job_id)


def enqueue_daily() -> None:
    """Each daily job, once for each date in the federation's time zone."""
    _discover()
    today = Register.current().today().isoformat()
    for name in _daily:
        enqueue(name, key=today)


@cache
def _discover() -> None:
    for app in settings.OUR_APPS:
        if spec := find_spec(f"{app}.tasks"):
            for module in pkgutil.iter_modules(spec.submodule_search_locations):
                import_module(f"{app}.tasks.{module.name}")
