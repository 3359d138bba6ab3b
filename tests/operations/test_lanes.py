"""Lanes and their caps. tests/faults has the same against a worker and a mail server that hangs."""

import datetime
import threading

import pytest
from django.db import connection
from django.utils import timezone

from registry import jobs
from registry.jobs import Lane
from registry.models.jobs import Job

started, let_go = threading.Event(), threading.Event()


@jobs.task("made-up-slow-mail", lane=Lane.MAIL)
def slow_mail(job):
    started.set()
    assert let_go.wait(60)


@jobs.task("made-up-link", lane=Lane.LINKS)
@jobs.task("made-up-posting")
def quick(job):
    pass


@jobs.task("made-up-wait")
def wait(job):
    raise jobs.Postponed(datetime.timedelta(hours=1), "Not yet")


@pytest.mark.django_db(transaction=True)
def test_a_full_lane_holds_back_its_own_jobs_and_no_others():
    names = ["made-up-slow-mail", "made-up-slow-mail", "made-up-link", "made-up-posting"]
    first, second, *_ = [Job.objects.create(name=name, key=str(n)) for n, name in enumerate(names)]
    worker = threading.Thread(target=lambda: (jobs.run(first.pk), connection.close()))
    worker.start()
    try:
        assert started.wait(60)
        jobs.run_due()
        assert [job.state for job in Job.objects.order_by("pk")] == ["running", "queued", "done", "done"]
    finally:
        let_go.set()
        worker.join()
    assert jobs.next_in(Lane.MAIL) == second.pk
    assert jobs.run(second.pk)


def test_a_job_of_unknown_name_is_in_the_main_lane(register):
    job = jobs.enqueue("no-such-job")
    assert [lane for lane in Lane if job in jobs.due(lane)] == [Lane.MAIN]


def test_a_postponed_job_keeps_its_attempts(register):
    jobs.enqueue("made-up-wait")
    jobs.run_due()
    job = Job.objects.get()
    assert (job.state, job.attempts, job.message) == ("queued", 0, "Not yet")
    assert job.due_at > timezone.now() + datetime.timedelta(minutes=59)
