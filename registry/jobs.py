"""Declaring, enqueueing and running jobs. A job may run more than once, so each must be safe to repeat."""

import datetime
import logging
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from registry import access, audit, disk
from registry.locking import job_lock, try_lock
from registry.models.jobs import Job
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal

Work = TypeVar("Work", bound=Callable[..., str | None])
Progress = Callable[[int, int], None]  # called with how many are done, and the total
MOST_ATTEMPTS = 8
WAIT_FOR_ROOM = datetime.timedelta(minutes=1)


class Lane(IntEnum):
    """Jobs in one lane never wait for those in another."""

    MAIN = 0
    LINKS = 1  # mail that somebody is waiting for, such as a link to sign in
    MAIL = 2
    DOWNLOADS = 3  # which anybody may ask for
    PREVIEWS = 4  # officers' previews, reports and downloads


# How many jobs of a lane may run together, over all workers. The main lane has no cap.
LANE_CAPS = {Lane.LINKS: 1, Lane.MAIL: 1, Lane.DOWNLOADS: 1, Lane.PREVIEWS: 1}


class Postponed(Exception):
    """Raised by a job that will go on after a wait. It does not use up an attempt."""

    def __init__(self, wait: datetime.timedelta, message: str = "") -> None:
        super().__init__(message)
        self.wait = wait


class Task(NamedTuple):
    work: Callable[..., str | None]
    daily: bool
    previewed: bool
    lane: Lane


logger = logging.getLogger(__name__)
_declared: dict[str, Task] = {}


def task(name: str, *, daily: bool = False, previewed: bool = False, lane: Lane = Lane.MAIN) -> Callable[[Work], Work]:
    """Declare a job in one of `settings.TASK_MODULES`. It takes the `Job` and its arguments, and may return a message.

    A `previewed` job carries out what an officer saw in a preview, and must check `job.previewed_state`.
    """

    def declare(work: Work) -> Work:
        _declared[name] = Task(work, daily, previewed, lane)
        return work

    return declare


def enqueue(name: str, *, key: str = "", actor: User | None = None, previewed_state: str = "", **arguments: Any) -> Job:
    """Save a job in the caller's transaction, and start it on commit. If `key` is in use, return that job instead."""
    defaults = {"name": name, "actor": actor, "arguments": arguments, "previewed_state": previewed_state}
    job, created = Job.objects.get_or_create(key=f"{name}:{key or uuid.uuid4()}", defaults=defaults)
    if created:
        transaction.on_commit(lambda: dispatch(job.pk), robust=True)
    return job


def dispatch(job_id: int) -> None:
    import_string(settings.JOB_DISPATCHER)(job_id)


def report_progress(job: Job, done: int, total: int, message: str = "") -> None:
    """Store a job's progress. Call it between transactions, so that others can see it."""
    Job.objects.filter(pk=job.pk).update(done=done, total=total, message=message)


def report_progress_from_transaction(job: Job, done: int, total: int) -> None:
    """Store progress through a second connection, so that it shows before the commit. It does nothing on SQLite."""
    if connection.vendor == "postgresql":
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as aside, aside.cursor() as cursor:
            cursor.execute("UPDATE registry_job SET done = %s, total = %s WHERE id = %s", [done, total, job.pk])


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """Mark the job done in its work's own transaction, so that it is not run again if the worker dies just after."""
    with transaction.atomic():
        yield
        Job.objects.filter(pk=job.pk).update(state=Job.State.DONE, message="", finished_at=timezone.now())


def ignore_progress(done: int, total: int) -> None:
    """A `Progress` callback that does nothing."""


def lane_of(job_id: int) -> Lane:
    name = Job.objects.filter(pk=job_id).values_list("name", flat=True).first()
    return _tasks()[name].lane if name in _tasks() else Lane.MAIN


def due(lane: Lane | None = None) -> QuerySet[Job]:
    """Return the jobs that are due to run, and running ones whose worker may have died. The longest due is first."""
    ripe = Q(state=Job.State.QUEUED, due_at__lte=timezone.now())
    found = Job.objects.filter(ripe | Q(state=Job.State.RUNNING)).order_by("due_at", "id")
    if lane is None:
        return found
    if lane == Lane.MAIN:  # it also takes a name that is unknown, so that the job fails and is seen
        return found.exclude(name__in=[name for name, each in _tasks().items() if each.lane != lane])
    return found.filter(name__in=[name for name, each in _tasks().items() if each.lane == lane])


def next_in(lane: Lane) -> int | None:
    """Return the key of the job that has waited longest for a place in the lane."""
    return due(lane).filter(state=Job.State.QUEUED).values_list("pk", flat=True).first()


def run(job_id: int) -> bool:
    """Run the job if it is due, its lane has room and nobody else has it. Return whether it ran."""
    with _place_in(lane_of(job_id)) as placed:
        if not placed:
            return False
        claim = {"state": Job.State.RUNNING, "attempts": F("attempts") + 1}
        with job_lock(job_id) as held:
            if not held or not due().filter(pk=job_id).update(**claim):
                return False
            Job.objects.filter(pk=job_id).update(**_attempt(Job.objects.get(pk=job_id)))
            return True


def is_stranded(job: Job) -> bool:
    """Say whether the job is marked as running although its worker has died."""
    with job_lock(job.pk) as free:
        return free and Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).exists()


def _attempt(job: Job) -> dict[str, Any]:
    """Do the work, and return what to store. A refusal is final; any other failure is tried again."""
    if job.attempts > MOST_ATTEMPTS:
        return _ended(Job.State.FAILED, _("The worker stopped each time that it ran this job."))
    try:
        return _ended(Job.State.DONE, _tasks()[job.name].work(job, **job.arguments) or "")
    except (Refusal, PermissionDenied) as refusal:
        return _ended(Job.State.FAILED, str(refusal))
    except Postponed as postponed:
        return _waiting(postponed.wait, str(postponed)) | {"attempts": job.attempts - 1}
    except Exception as error:
        if disk.is_full(error):
            logger.error("A job waits for room on the disk", extra={"job": job.pk, "task": job.name})
            return _waiting(WAIT_FOR_ROOM, _("The server's disk is full.")) | {"attempts": job.attempts - 1}
        logger.exception("A job failed", extra={"job": job.pk, "task": job.name})
        if job.attempts < MOST_ATTEMPTS:
            return _waiting(datetime.timedelta(seconds=4**job.attempts), repr(error))
        return _ended(Job.State.FAILED, repr(error))


def _ended(state: str, message: str) -> dict[str, Any]:
    return {"state": state, "message": message, "finished_at": timezone.now()}


def _waiting(wait: datetime.timedelta, message: str) -> dict[str, Any]:
    return {"state": Job.State.QUEUED, "message": message, "due_at": timezone.now() + wait, "finished_at": None}


@contextmanager
def _place_in(lane: Lane) -> Iterator[bool]:
    """Try to take one of the lane's places, and yield whether that worked."""
    for place in range(LANE_CAPS.get(lane, 0)):
        with try_lock(-100 * lane - place) as taken:  # negative, since jobs' keys are positive
            if taken:
                yield True
                return
    yield lane not in LANE_CAPS


def run_due(lane: Lane | None = None) -> None:
    """Run jobs until none is left that this process can take."""
    taken_by_others: set[int] = set()
    while job_id := due(lane).exclude(pk__in=taken_by_others).values_list("pk", flat=True).first():
        if not run(job_id):
            taken_by_others.add(job_id)


def retry(actor: User, job: Job) -> None:
    access.require_secretariat(actor)
    if job.has_failed and job.name in _tasks() and _tasks()[job.name].previewed and not job.previewed_state:
        raise Refusal(_("This job has no record of the preview that was confirmed. Preview it again."))
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.DISMISSED, Job.State.QUEUED])
    if stopped.update(state=Job.State.QUEUED, attempts=0, due_at=timezone.now(), finished_at=None):
        audit.record(actor, f"Tried the job {job.name} again", job)
        transaction.on_commit(lambda: dispatch(job.pk), robust=True)


def dismiss(actor: User, job: Job) -> None:
    """Take a failed job off the list of those that need attention."""
    access.require_secretariat(actor)
    if Job.objects.filter(pk=job.pk, state=Job.State.FAILED).update(state=Job.State.DISMISSED):
        audit.record(actor, f"Dismissed the failed job {job.name}", job)
    elif not Job.objects.filter(pk=job.pk, state=Job.State.DISMISSED).exists():
        raise Refusal(_("Only a job that has failed can be dismissed."))


def enqueue_daily() -> None:
    """Queue each daily job, at most once for each date in the federation's time zone."""
    today = Register.current().today().isoformat()
    for name, declared in _tasks().items():
        if declared.daily:
            enqueue(name, key=today)


@cache
def _tasks() -> dict[str, Task]:
    for module in settings.TASK_MODULES:
        import_module(module)
    return _declared
