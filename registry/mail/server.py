"""Handing mails to the mail server one step at a time, so that it is known how far each one got."""

import smtplib
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils.encoding import force_bytes
from django.utils.translation import gettext as _

from registry.mail.faults import Cause, NotSent, cause_of
from registry.parsing.addresses import is_email

# A server may scan a mail before it answers, and a mail that gets no answer cannot safely be sent again.
LAST_ANSWER_TIMEOUTS = 4


class MailServer:
    """One connection, opened when it is needed and again after a failure."""

    def __init__(self) -> None:
        self.backend = get_connection()
        self.smtp: smtplib.SMTP | None = None

    def close(self) -> None:
        self.smtp = None
        with suppress(OSError):
            self.backend.close()

    def send(self, mail: EmailMessage, handing_over: Callable[[], object]) -> None:
        """Send a mail to one address, or raise `NotSent`. `handing_over` is called just before its text goes."""
        recipient = _for_envelope(mail.to[0])
        if not isinstance(self.backend, EmailBackend):
            self.backend.send_messages([mail])
            return
        was_open = self.smtp is not None
        try:
            self._converse(self.smtp or self._connect(self.backend), mail, recipient, handing_over)
        except NotSent as fault:
            self.close()
            if not was_open or fault.cause != Cause.PASSING:
                raise
            self.send(mail, handing_over)  # many servers take only so many mails on one connection

    def _connect(self, backend: EmailBackend) -> smtplib.SMTP:
        try:
            backend.open()
            assert backend.connection
            backend.connection.ehlo_or_helo_if_needed()
        except OSError as error:
            raise NotSent(Cause.NO_SERVER, _in_words(error)) from error
        self.smtp = backend.connection
        return self.smtp

    def _converse(self, smtp: smtplib.SMTP, mail: EmailMessage, to: str, handing_over: Callable[[], object]) -> None:
        text = mail.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
        try:
            _expect_yes("MAIL", *smtp.mail(sanitize_address(mail.from_email, "utf-8")))
            _expect_yes("RCPT", *smtp.rcpt(to))
        except OSError as error:
            raise NotSent(Cause.PASSING, _in_words(error)) from error
        handing_over()
        assert smtp.sock and settings.EMAIL_TIMEOUT
        smtp.sock.settimeout(settings.EMAIL_TIMEOUT * LAST_ANSWER_TIMEOUTS)
        try:
            reply = smtp.data(text)
        except smtplib.SMTPDataError as refusal:
            reply = refusal.smtp_code, force_bytes(refusal.smtp_error)
        except OSError as error:
            raise NotSent(Cause.NO_ANSWER, _in_words(error)) from error
        smtp.sock.settimeout(settings.EMAIL_TIMEOUT)
        _expect_yes("DATA", *reply)


def _for_envelope(address: str) -> str:
    with suppress(ValueError):
        if is_email(address):
            return sanitize_address(address, "utf-8")
    raise NotSent(Cause.ADDRESS, _("This is not an email address."))


def _expect_yes(command: str, code: int, reply: bytes) -> None:
    if not 200 <= code < 300:
        text = reply.decode(errors="replace")
        raise NotSent(cause_of(command, code, text), f"{code} {text}")


def _in_words(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{error.smtp_code} {force_bytes(error.smtp_error).decode(errors='replace')}"
    return error.strerror or str(error)
