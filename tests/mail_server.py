"""A real SMTP server, with the faults that real ones have."""

import asyncio
import threading
from collections import Counter
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.servers import free_port


class Mailbox:
    def __init__(self):
        self.port, self.received, self.raw = free_port(), [], []
        self.hanging, self.let_go = threading.Event(), threading.Event()
        self.mend()

    def mend(self):
        self.at_mail = None  # the reply to every MAIL
        self.at_rcpt, self.at_data = {}, {}  # replies, by address
        self.after = None  # (command, so many mails, reply): a limit for the day
        self.per_connection = None  # so many mails, and then 421
        self.hangs_on, self.drops_after_taking = set(), set()

    @property
    def counts(self):
        return Counter(mail["To"] for mail in self.received)

    def _over_limit(self, command):
        return self.after and self.after[0] == command and len(self.received) >= self.after[1] and self.after[2]

    async def handle_MAIL(self, server, session, envelope, address, options):
        if getattr(session, "taken", 0) == self.per_connection:
            return "421 4.7.0 Too many messages on this connection"
        if refusal := self.at_mail or self._over_limit("MAIL"):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        while address in self.hangs_on and not self.let_go.is_set():
            self.hanging.set()
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return self.at_rcpt.get(address) or self._over_limit("RCPT") or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        if refusal := self.at_data.get(address) or self._over_limit("DATA"):
            return refusal
        session.taken = getattr(session, "taken", 0) + 1
        self.raw.append(envelope.content)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        if address in self.drops_after_taking:
            server.transport.abort()
        return "250 OK"


@contextmanager
def mail_server(**options):
    mailbox = Mailbox()
    server = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, server_hostname="localhost", **options)
    server.start()
    try:
        yield mailbox
    finally:
        mailbox.let_go.set()
        server.stop()
