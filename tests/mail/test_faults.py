"""Mail through a real SMTP server that has faults."""

import pytest
from django.utils import timezone

from registry import jobs
from registry.accounts.codes import mail_code
from registry.mail import delivery, failures, server
from registry.mail.faults import Cause, cause_of
from registry.models.jobs import Job
from registry.models.notices import Notice
from tests.made_up import make_player
from tests.mail.faults import ADDRESSES, FAULTS, THIRD, check, tell
from tests.servers import free_port


def run_the_job(first=False):
    Job.objects.update(due_at=timezone.now())
    jobs.run_due()
    return Job.objects.latest("pk")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_loses_no_other_mail_and_repeats_none(smtp, name):
    check(FAULTS[name], smtp, run_the_job)


@pytest.mark.parametrize(
    ("command", "reply", "cause"),
    [
        ("RCPT", "552 5.2.2 Mailbox over quota", Cause.ADDRESS),
        ("RCPT", "550 <relay.limit@example.org>: no such user", Cause.ADDRESS),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", Cause.PASSING),
        ("RCPT", "553 5.1.8 Domain not found", Cause.PASSING),
        ("RCPT", "554 relay denied", Cause.PASSING),
        ("DATA", "554 5.2.2 SubmissionQuotaExceededException", Cause.PASSING),
        ("RCPT", "550 Go away", Cause.UNCLEAR),
    ],
)
def test_whose_fault_a_refusal_is(command, reply, cause):
    assert cause_of(command, int(reply[:3]), reply[4:]) == cause


def test_a_stretch_of_addresses_that_are_always_put_off_does_not_block_those_behind(smtp):
    smtp.at_rcpt = dict.fromkeys(ADDRESSES[:7], "450 4.1.2 Domain not found")
    tell(*ADDRESSES)
    run_the_job()
    assert (run_the_job().state, sorted(smtp.counts)) == ("queued", sorted(ADDRESSES[7:]))


def test_a_daily_limit_never_uses_up_the_attempts(smtp):
    tell(*ADDRESSES)
    for day in range(1, len(ADDRESSES) + 1):
        smtp.after = ("RCPT", day, "550 5.4.5 Daily limit")
        job = run_the_job()
    assert (job.state, sorted(smtp.counts.elements())) == ("done", sorted(ADDRESSES))
    assert failures.failing_addresses() == []


def test_with_no_server_the_job_waits_three_days_and_then_fails_and_no_address_is_blamed(smtp, settings, secretariat):
    settings.EMAIL_PORT = free_port()
    tell(THIRD)
    hours = 0
    while (job := run_the_job()).state == "queued":
        hours += (job.due_at - timezone.now()).total_seconds() / 3600
        assert job in failures.held_up()
    assert (job.state, round(hours), failures.failing_addresses()) == ("failed", 72, [])
    assert "Sent: 0 of 1" in job.message and "refused" in job.message
    settings.EMAIL_PORT = smtp.port
    jobs.retry(secretariat, job)
    assert (run_the_job().state, len(smtp.received)) == ("done", 1)


def test_a_server_that_hangs_on_one_address_loses_nothing(smtp, settings):
    settings.EMAIL_TIMEOUT, smtp.hangs_on = 0.5, {ADDRESSES[0]}
    tell(*ADDRESSES[:2])
    assert run_the_job().state == "queued"
    settings.EMAIL_TIMEOUT, smtp.hangs_on = 30, set()
    assert (run_the_job().state, sorted(smtp.counts.elements())) == ("done", ADDRESSES[:2])


def test_a_worker_that_dies_just_after_handing_a_mail_over_does_not_send_it_again(smtp, secretariat, monkeypatch):
    expect_yes = server._expect_yes

    def die_at_data(command, *reply):
        if command == "DATA":
            raise MemoryError
        expect_yes(command, *reply)

    tell(*ADDRESSES[:3])
    with monkeypatch.context() as patch:
        patch.setattr(server, "_expect_yes", die_at_data)
        run_the_job()
    jobs.retry(secretariat, run_the_job())
    job = run_the_job()
    assert (job.state, sorted(smtp.counts.elements())) == ("failed", ADDRESSES[:3])
    assert "not sent again: 1" in job.message


def test_trying_again_sends_what_was_refused_to_the_corrected_address_and_nothing_else(smtp, secretariat):
    _good, spoilt = tell(ADDRESSES[0], "a@gmail..com")
    job = run_the_job()
    spoilt.email = THIRD
    spoilt.save()
    jobs.retry(secretariat, job)
    assert (run_the_job().state, sorted(smtp.counts.elements())) == ("done", [ADDRESSES[0], THIRD])


def test_a_long_mailing_lets_a_short_one_through(smtp, monkeypatch):
    monkeypatch.setattr(delivery, "TURN", 3)
    tell(*ADDRESSES)
    tell("short@example.org")
    jobs.run_due()
    assert list(smtp.counts.elements()) == [*ADDRESSES[:3], "short@example.org", *ADDRESSES[3:]]
    assert {job.state for job in Job.objects.all()} == {"done"}


def test_a_link_to_sign_in_is_tried_again_and_then_leaves_no_notice(smtp):
    smtp.at_rcpt[THIRD] = "450 Greylisted"
    mail_code(make_player(email=THIRD))
    assert (run_the_job().state, [notice.email for notice in failures.failing_addresses()]) == ("queued", [THIRD])
    assert "code=" not in Notice.objects.get().body
    smtp.mend()
    assert (run_the_job().state, Notice.objects.count()) == ("done", 0)
    (mail,) = smtp.received
    assert "/accounts/code/?code=" in mail.get_content() and "List-Unsubscribe" not in mail


def test_a_link_that_may_have_arrived_is_not_sent_again(smtp, secretariat):
    smtp.drops_after_taking = {THIRD}
    mail_code(make_player(email=THIRD))
    jobs.retry(secretariat, run_the_job())
    assert (run_the_job().state, len(smtp.received)) == ("failed", 1)


def test_with_no_mail_set_up_nothing_is_queued_and_what_was_queued_is_not_called_done(register, settings):
    tell(THIRD)
    settings.SENDS_MAIL = False
    (player,) = tell(THIRD)
    assert not mail_code(player)
    assert (run_the_job().state, Job.objects.count()) == ("failed", 1)
    assert not Notice.objects.exclude(sent_at=None).exists()
