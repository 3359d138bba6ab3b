"""Getting a job run: by a Celery worker, by the server's job process, or at once by a command."""

import logging
import threading

from django.conf import settings
from django.core.cache import cache
from django.db import close_old_connections
from kombu.exceptions import OperationalError

from portal import redis_cache
from portal.celery import HEARTBEAT, TICK_SECONDS, run_job
from portal.job_process import JobProcess
from registry import jobs

logger = logging.getLogger(__name__)


class JobThread(threading.Thread):
    """Runs one lane's jobs in the job process when there is no Redis, in place of Celery's worker and beat."""

    def __init__(self, lane: jobs.Lane) -> None:
        super().__init__(name=f"jobs-{lane.name.lower()}", daemon=True)
        self.lane = lane
        self.wanted = threading.Event()

    def run(self) -> None:
        while True:
            self.wanted.clear()
            try:
                close_old_connections()
                if self.lane == jobs.Lane.MAIN:
                    jobs.enqueue_daily()
                jobs.run_due(self.lane)
            except Exception:
                logger.exception("The job thread will try again")
            self.wanted.wait(TICK_SECONDS)


job_threads: list[JobThread] = []
job_process = JobProcess(f"{__name__}.start_job_threads")


def start_job_threads() -> list[JobThread]:
    job_threads.extend(JobThread(lane) for lane in jobs.Lane for _place in range(jobs.LANE_CAPS.get(lane, 1)))
    for thread in job_threads:
        thread.start()
    return job_threads


def dispatch(job_id: int) -> None:
    if settings.REDIS_URL:
        _send(job_id)
    elif job_process.is_alive():
        job_process.wake()
    elif job_threads:
        for thread in job_threads:
            thread.wanted.set()
    else:
        jobs.run(job_id)


def _send(job_id: int) -> None:
    """Hand the job to Celery. If Redis is down, `tick` sends it later."""
    cache.has_key(HEARTBEAT)  # the cache gives up on a Redis that hangs, and Celery would not
    if not redis_cache.is_down(settings.REDIS_URL):
        try:
            run_job.delay(job_id)
        except OperationalError:
            redis_cache.mark_down(settings.REDIS_URL)


def workers_are_down() -> bool:
    if settings.REDIS_URL:
        return not cache.has_key(HEARTBEAT)
    return job_process.is_alive() and not job_process.is_running()


def has_workers() -> bool:
    return bool(settings.REDIS_URL or job_process.is_alive()) and not workers_are_down()
