"""Notices, through a real SMTP server."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from registry import jobs
from registry.models.jobs import Job
from registry.models.notices import Notice, Topic
from registry.notices import Message, notify
from tests.made_up import make_member, make_player


class Mailbox:
    def __init__(self):
        self.received, self.replies = [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp(register, settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    yield server.handler
    server.stop()


def tell(*addresses):
    notify(Topic.RECORD, [Message(make_player(email=address), "News", "Text") for address in addresses])
    jobs.run_due()


def test_a_subject_stays_one_line_of_text(smtp):
    notify(Topic.RECORD, [Message(make_player(email="a@example.org"), "अनिल\r\nBcc: b@example.org", "Text", "/log/")])
    jobs.run_due()
    (mail,) = smtp.received
    assert (mail["Subject"], mail["Bcc"]) == ("अनिल Bcc: b@example.org", None)
    assert "http://127.0.0.1:8000/log/" in mail.get_content()


def test_a_busy_server_is_tried_again_and_nobody_is_mailed_twice(smtp):
    smtp.replies["b@example.org"] = "451 Try later"
    tell("a@example.org", "b@example.org", "c@example.org")
    assert (Job.objects.get().state, len(smtp.received)) == ("queued", 1)
    smtp.replies.clear()
    Job.objects.update(due_at=timezone.now())
    jobs.run_due()
    assert sorted(mail["To"][0] for mail in smtp.received) == ["a", "b", "c"]
    assert Job.objects.get().state == "done"


def test_a_dead_address_does_not_hold_up_the_others(smtp):
    smtp.replies["b@example.org"] = "550 No such user"
    tell("a@example.org", "b@example.org", "c@example.org")
    assert (len(smtp.received), Job.objects.get().state) == (2, "done")


def test_members_choose_what_is_mailed_and_the_portal_keeps_it_all(smtp, client):
    member = make_member(make_player(email="a@example.org"))
    client.force_login(member)
    client.post("/accounts/", {"topics": ["awards"]})
    for topic in (Topic.AWARDS, Topic.PROMOTIONS):
        notify(topic, [Message(member.player, topic.value, "Text")])
    jobs.run_due()
    assert [mail["Subject"] for mail in smtp.received] == ["awards"]
    assert len(client.get("/notices/").context["page"]) == Notice.objects.count() == 2
