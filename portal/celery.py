"""The Celery application. Its tasks carry only the primary key of a job's row."""

import os
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.core.cache import cache

from rulesets import catalogue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
TICK_SECONDS = 30
HEARTBEAT = "worker-heartbeat"

app = Celery("masterpoints", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    # `tick` sends lost jobs again, so Redis need not. Kombu 5.7 ends a worker if Redis stops while it owes an ack.
    broker_transport_options={"ack_emulation": False, "max_retries": 0, "socket_connect_timeout": 2},
    broker_connection_max_retries=None,
    worker_disable_prefetch=True,  # so that no job waits behind a long one while another worker is free
    broker_connection_retry_on_startup=True,
    beat_schedule={"tick": {"task": "tick", "schedule": TICK_SECONDS, "options": {"expires": TICK_SECONDS}}},
)


@signals.setup_logging.connect
def keep_djangos_logging(**_signal: object) -> None:
    """Stop Celery from replacing Django's logging settings, which any receiver of this signal does."""


@signals.worker_init.connect
def load_rulebooks(**_signal: object) -> None:
    """Load the rulebooks before the pool forks, so that a process that replaces a dead one is ready at once."""
    catalogue.federations()


@signals.worker_init.connect
def add_processes_for_lanes(sender: Any, **_signal: object) -> None:
    """Add a process for each place in a capped lane, so that those lanes can never fill the pool."""
    django.setup()
    from registry import jobs

    if isinstance(sender.concurrency, int):  # not "auto"
        sender.concurrency += sum(jobs.LANE_CAPS.values())


@signals.worker_ready.connect
@signals.heartbeat_sent.connect
def note_heartbeat(**_signal: object) -> None:
    """Tell the web processes that a worker is alive. Celery signals every two seconds, however busy its pool is."""
    cache.set(HEARTBEAT, True, TICK_SECONDS)


@app.task(name="run-job")
def run_job(job_id: int) -> None:
    from registry import jobs

    # A job that finds its lane full is left as it is. Whoever frees a place sends for the next.
    if jobs.run(job_id) and (lane := jobs.lane_of(job_id)) in jobs.LANE_CAPS and (waiting := jobs.next_in(lane)):
        run_job.delay(waiting)


@app.task(name="tick")
def tick() -> None:
    """Enqueue the day's work, and send again whatever a broker or a worker lost."""
    from registry import jobs

    jobs.enqueue_daily()
    for job_id in jobs.due().values_list("pk", flat=True):
        run_job.delay(job_id)


@signals.worker_ready.connect
@signals.beat_init.connect
def tick_at_once(**_signal: object) -> None:
    tick.delay()
