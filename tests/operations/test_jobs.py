import json
import logging

import pytest
from django.utils import timezone

from portal.operations.logs import JsonFormatter
from registry import jobs
from registry.models.jobs import Job
from rulesets.refusal import Refusal

outcomes = []


@jobs.task("made-up")
def made_up(job):
    if isinstance(outcome := outcomes.pop(0), Exception):
        raise outcome
    return outcome


def run_after_the_wait():
    Job.objects.update(due_at=timezone.now())
    jobs.run_due()
    return Job.objects.get()


def test_a_failure_is_tried_again_after_a_wait_and_then_left_to_the_secretariat(secretariat, client):
    outcomes[:] = [*[OSError("No route")] * jobs.MOST_ATTEMPTS, "It worked"]
    job = jobs.enqueue("made-up")
    jobs.run_due()
    jobs.run_due()
    assert Job.objects.get().attempts == 1
    assert [run_after_the_wait().state for _ in range(jobs.MOST_ATTEMPTS)][-3:] == ["queued", "failed", "failed"]
    client.force_login(secretariat)
    assert "No route" in client.get("/jobs/").text
    client.post(f"/jobs/{job.pk}/retry/")
    jobs.run_due()
    assert Job.objects.get().message == "It worked"


def test_a_refusal_is_final(register):
    outcomes[:] = [Refusal("Not this year")]
    jobs.enqueue("made-up")
    job = run_after_the_wait()
    assert (job.state, job.message, job.attempts) == ("failed", "Not this year", 1)


def test_one_key_is_one_job(register):
    assert jobs.enqueue("made-up", key="7") == jobs.enqueue("made-up", key="7")


@pytest.mark.parametrize("onward", ["https://elsewhere.example/", "//elsewhere.example/", "javascript:alert(1)"])
def test_a_finished_job_leads_only_to_our_own_pages(secretariat, client, onward):
    job = Job.objects.create(name="made-up", key="1", state="done")
    client.force_login(secretariat)
    assert client.get(f"/jobs/{job.pk}/", {"next": onward}).url == "/home/"


def test_the_log_leaves_out_what_a_message_or_an_error_quotes():
    error = ValueError("asha@example.org is taken")
    record = logging.LogRecord("django", 40, "", 0, "Not Found: %s", ("/players/Asha/",), (ValueError, error, None))
    line = JsonFormatter().format(record)
    assert json.loads(line)["error"] == "ValueError"
    assert "asha" not in line.lower()
