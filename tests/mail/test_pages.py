"""Unsubscribing, and what the office sees."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from registry import jobs
from registry.mail import unsubscribing
from registry.models.notices import MailChoice, Topic
from registry.notices import Message, notify, wanted_topics
from tests.made_up import make_player
from tests.mail.faults import THIRD, tell
from tests.mail.test_faults import run_the_job


def test_one_click_stops_that_topic_for_that_member_alone(smtp, settings):
    settings.SITE_URL = "https://points.of-a-federation-with-a-long-name.example.org"
    member, spouse = tell(THIRD, THIRD, topic=Topic.CLUB)
    jobs.run_due()
    mail, stranger = smtp.received[0], Client(enforce_csrf_checks=True)
    link = re.search(rb"\r\nList-Unsubscribe:\s+<(https://\S+)>\r\n", smtp.raw[0])[1].decode()
    assert (mail["List-Unsubscribe-Post"], link in mail.get_content()) == ("List-Unsubscribe=One-Click", True)
    assert "Messages from my club" in stranger.get(urlsplit(link).path).text
    assert not MailChoice.objects.exists()
    for _twice in range(2):
        assert stranger.post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert set(wanted_topics(spouse)) - set(wanted_topics(member)) == {"club"}
    notify(Topic.CLUB, [Message(member, "More news", "Text")])
    jobs.run_due()
    assert len(smtp.received) == 2


@pytest.mark.parametrize("spoil", [lambda token: token[:-3], lambda token: "9" + token, lambda token: "x"])
def test_a_spoilt_link_changes_nothing(register, client, spoil):
    response = client.post(f"/unsubscribe/{spoil(unsubscribing.token_for(make_player().pk, 'club'))}/")
    assert (response.status_code, "Sign in to choose" in response.text) == (404, True)
    assert not MailChoice.objects.exists()


def test_unsubscribing_follows_a_merge_and_stops_mail_that_waits(smtp):
    smtp.at_rcpt[THIRD] = "450 Greylisted"
    (kept,) = tell(THIRD, topic=Topic.CLUB)
    run_the_job()
    unsubscribing.unsubscribe(unsubscribing.token_for(make_player(merged_into=kept).pk, "club"))
    smtp.mend()
    assert (run_the_job().state, smtp.received) == ("done", [])


def test_the_office_sees_a_failing_address_until_it_is_corrected_or_takes_a_mail(smtp, secretariat, client):
    smtp.at_rcpt[THIRD] = "550 5.1.1 <b>No such user</b>"
    _dead, spoilt, _good = tell(THIRD, "a@gmail..com", "good@example.org")
    jobs.run_due()
    client.force_login(secretariat)
    assert "Email addresses that fail" in client.get("/home/").text
    page = client.get("/mail/").text
    assert (THIRD in page, "a@gmail..com" in page, "good@" in page, "&lt;b&gt;No such" in page) == (1, 1, 0, 1)
    spoilt.email = "a@example.org"
    spoilt.save()
    smtp.mend()
    client.post("/mail/", {"address": THIRD})
    jobs.run_due()
    assert not client.get("/mail/").context["page"]


@pytest.mark.parametrize(("reply", "shown"), [(None, "took the test mail"), ("530 Sign in first", "530 Sign in first")])
def test_a_test_mail_tells_at_once_what_the_server_said(smtp, secretariat, client, reply, shown):
    smtp.at_mail = reply
    client.force_login(secretariat)
    waiting = client.post("/mail/", {"address": THIRD}).url
    jobs.run_due()
    assert shown in client.get(waiting, follow=True).text
    assert len(smtp.received) == (reply is None)
