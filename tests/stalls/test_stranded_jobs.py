"""A job whose worker died is taken up at once, and its page says what is really happening."""

import datetime
import subprocess
from pathlib import Path

import pytest
from django.core.cache import cache
from django.utils import timezone

from portal import celery, dispatch
from portal.job_process import JobProcess
from registry import jobs
from registry.models.jobs import Job

HOUR = datetime.timedelta(hours=1)


@jobs.task("made-up-work")
def work(job):
    return "Finished"


@pytest.fixture
def page_of(client, secretariat):
    client.force_login(secretariat)

    def page(**fields):
        job = Job.objects.create(name="made-up-work", key=str(Job.objects.count()), **fields)
        return client.get(f"/jobs/{job.pk}/").text

    return page


def test_a_job_left_running_by_a_dead_process_runs_at_once_and_leaves_no_lock(register, settings):
    job = Job.objects.create(name="made-up-work", key="1", state="running", due_at=timezone.now() + HOUR)
    jobs.run_due()
    job.refresh_from_db()
    assert (job.state, job.message) == ("done", "Finished")
    assert not list(Path(settings.MEDIA_ROOT).parent.glob(f"locks/lock{job.pk}"))


def test_the_page_says_why_a_job_is_not_moving(page_of, monkeypatch):
    assert "This was interrupted" in page_of(state="running")
    assert "It has waited for 1\xa0hour" in page_of(due_at=timezone.now() - HOUR)
    assert "The last try ended with: No luck" in page_of(due_at=timezone.now() + HOUR, message="No luck")
    monkeypatch.setattr(jobs, "is_stranded", lambda _job: False)
    assert "Working on it" in page_of(state="running")


def test_the_page_and_the_list_say_when_no_worker_answers(page_of, client, settings):
    settings.REDIS_URL = "redis://made-up"  # never called: the cache is still in memory
    page = page_of(due_at=timezone.now() - HOUR)
    assert "is not answering" in page
    assert "Working on it" not in page
    assert "No worker" in client.get("/jobs/").text
    celery.note_heartbeat()
    assert "Waiting its turn" in page_of(due_at=timezone.now() - HOUR)
    cache.delete(celery.HEARTBEAT)
    assert not dispatch.has_workers()


def test_the_job_process_ends_when_the_server_does():
    """The death of the server, however sudden, closes this pipe."""
    words = JobProcess("builtins.list").words  # with no threads
    assert subprocess.run(words, input=b"...", timeout=120, check=False).returncode == 0
