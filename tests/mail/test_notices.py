"""Notices, through a real SMTP server."""

import pytest
from django import forms

from office.imports.importing import import_file
from office.privacy.erasure import erase
from registry import jobs
from registry.models.notices import Notice, Topic
from registry.models.players import Player
from registry.notices import Message, notify
from tests.made_up import make_member, make_player
from tests.mail.faults import tell


def test_a_subject_stays_one_line_of_text(smtp):
    notify(Topic.RECORD, [Message(make_player(email="a@example.org"), "अनिल\r\nBcc: b@example.org", "Text", "/log/")])
    jobs.run_due()
    (mail,) = smtp.received
    assert (mail["Subject"], mail["Bcc"]) == ("अनिल Bcc: b@example.org", None)
    assert "http://127.0.0.1:8000/log/" in mail.get_content()


def test_members_choose_what_is_mailed_and_the_portal_keeps_it_all(smtp, client):
    member = make_member(make_player(email="a@example.org"))
    client.force_login(member)
    client.post("/accounts/", {"topics": ["awards"]})
    for topic in (Topic.AWARDS, Topic.PROMOTIONS):
        notify(topic, [Message(member.player, topic.value, "Text")])
    jobs.run_due()
    assert [mail["Subject"] for mail in smtp.received] == ["awards"]
    assert len(client.get("/notices/").context["page"]) == Notice.objects.count() == 2


@pytest.mark.parametrize(
    "typed",
    ["a@gmail..com", "a.@example.org", "a@-example.org", "é@example.org", "a+b@example.org", "a@bücher.test"],
)
def test_an_import_a_form_and_the_sender_take_the_same_addresses(smtp, secretariat, typed):
    taken = forms.modelform_factory(Player, fields=["email"])({"email": typed}).is_valid()
    import_file(secretariat, "players", "players.csv", f"ID,Name,Email\n7,Asha Rao,{typed}".encode())
    assert Player.objects.get().email == (typed if taken else "")
    tell(typed)
    jobs.run_due()
    assert len(smtp.received) == taken == typed.startswith(("a+", "a@b"))


def test_replies_go_to_the_sender_of_a_club_mail_until_the_sender_is_erased(smtp, secretariat):
    sender, reader = make_player(email="sender@example.org"), make_player(email="a@example.org")
    notify(Topic.CLUB, [Message(reader, "No game on Friday", "Text", reply_to=sender.email)])
    jobs.run_due()
    assert smtp.received[0]["Reply-To"] == "sender@example.org"
    erase(secretariat, sender, "Asked for it")
    assert reader.notices.get().reply_to == ""
