"""The faults of mail servers. The same table is run in this process, in the server's threads and through Celery."""

from typing import NamedTuple

from registry.models.notices import Topic
from registry.notices import Message, notify
from tests.made_up import make_player

ADDRESSES = [f"member{number}@example.org" for number in range(12)]
THIRD = ADDRESSES[2]


class Fault(NamedTuple):
    server: dict
    sent: int  # while the fault lasts
    state: str  # of the job then. One that is queued finishes once the server is mended
    third: str = THIRD


FAULTS = {
    "greylisted": Fault({"at_rcpt": {THIRD: "450 4.2.0 Greylisted"}}, 11, "queued"),
    "dead address": Fault({"at_rcpt": {THIRD: "550 5.1.1 User unknown in relay recipient table"}}, 11, "failed"),
    "dead addresses in a row": Fault({"at_rcpt": dict.fromkeys(ADDRESSES[:8], "550 No such user")}, 4, "failed"),
    "refused at DATA": Fault({"at_data": {THIRD: "554 5.7.1 Rejected"}}, 11, "failed"),
    "put off at DATA": Fault({"at_data": {THIRD: "451 4.3.0 Try later"}}, 11, "queued"),
    "spoilt address": Fault({}, 11, "failed", third="a@gmail..com"),
    "daily limit at RCPT": Fault({"after": ("RCPT", 5, "550 5.4.5 Daily sending quota exceeded")}, 5, "queued"),
    "daily limit at DATA": Fault({"after": ("DATA", 10, "550 5.4.5 Daily user sending limit exceeded")}, 10, "queued"),
    "daily limit at MAIL": Fault({"after": ("MAIL", 5, "550 Enough for today")}, 5, "queued"),
    "relay denied": Fault({"after": ("RCPT", 0, "554 5.7.1 Relay access denied")}, 0, "queued"),
    "all refused in other words": Fault({"after": ("DATA", 3, "554 Nein")}, 3, "queued"),
    "not signed in": Fault({"at_mail": "530 5.7.0 Authentication required"}, 0, "queued"),
    "421 after each mail": Fault({"per_connection": 1}, 12, "done"),
    "taken with no answer": Fault({"drops_after_taking": {ADDRESSES[-1]}}, 12, "failed"),
}


def tell(*addresses, topic=Topic.RECORD):
    players = [make_player(email=address) for address in addresses]
    notify(topic, [Message(player, "News", "Text") for player in players])
    return players


def check(fault, smtp, run_the_job):
    """`run_the_job` makes the latest mail job due, waits for one run of it, and returns it."""
    smtp.mend()
    smtp.received.clear()
    vars(smtp).update(fault.server)
    tell(*[fault.third if address == THIRD else address for address in ADDRESSES])
    job = run_the_job(first=True)
    assert (len(smtp.received), job.state) == (fault.sent, fault.state), job.message
    assert "@" not in job.message
    if fault.state == "queued":
        smtp.mend()
        assert run_the_job().state == "done"
        assert set(smtp.counts) == set(ADDRESSES)
    assert set(smtp.counts.values()) == {1}
