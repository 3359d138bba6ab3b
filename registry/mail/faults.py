"""Why a mail was not sent. A server gives the same codes for a dead address and for its own troubles."""

import re
from enum import Enum, auto

# Enhanced status codes (RFC 3463). 5.1.7 and 5.1.8 are about the sender, and 5.4.5 is congestion.
BAD_MAILBOX = re.compile(r"5\.1\.([1-46]|10)\b|5\.2\.[12]\b")
SERVERS_OWN = re.compile(r"5\.1\.[78]\b|5\.4\.5\b|5\.7\.[08]\b|relay|limit|quota|too many|authenticat|sender", re.I)
NO_SUCH_USER = re.compile(r"no such (user|mailbox)|user unknown|unknown user|does not exist", re.I)


class Cause(Enum):
    ADDRESS = auto()  # this address takes no mail
    UNCLEAR = auto()  # refused for good, but every other mail might be too
    PASSING = auto()  # the same mail may be taken later
    NO_SERVER = auto()  # no mail can be sent now
    NO_ANSWER = auto()  # the mail was handed over, and the server never said whether it took it


class NotSent(Exception):
    def __init__(self, cause: Cause, reply: str) -> None:
        self.cause, self.reply = cause, " ".join(reply.replace("\0", "").split())[:300]
        super().__init__(self.reply)


def cause_of(command: str, code: int, text: str) -> Cause:
    """Judge a server's refusal of MAIL, RCPT or DATA."""
    words = re.sub(r"\S+@\S+", "", text)  # a reply quotes the address, which may hold any word
    if code < 500 or command == "MAIL":
        return Cause.PASSING
    if command == "RCPT" and BAD_MAILBOX.match(words):
        return Cause.ADDRESS
    if SERVERS_OWN.search(words):
        return Cause.PASSING
    return Cause.ADDRESS if NO_SUCH_USER.search(words) else Cause.UNCLEAR
