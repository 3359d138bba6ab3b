"""Mailing notices."""

from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from registry.jobs import task
from registry.models.jobs import Job
from registry.models.notices import Notice
from registry.models.register import Register


@task("send-mail")
def send_mail(job: Job, notices: list[int]) -> str:
    """A retry skips what was sent, and an address that the server refuses does not hold up the others."""
    register = Register.current()
    refused = 0
    with get_connection() as connection:
        for notice in Notice.objects.filter(pk__in=notices, sent_at=None).exclude(email=""):
            link = settings.SITE_URL + notice.path if notice.path else ""
            body = "\n\n".join(filter(None, [notice.body, link, register.name]))
            reply_to = [register.email] if register.email else []
            try:
                EmailMessage(notice.subject, body, to=[notice.email], reply_to=reply_to, connection=connection).send()
            except SMTPRecipientsRefused as error:
                if any(code < 500 for code, _text in error.recipients.values()):
                    raise
                refused += 1
            else:
                Notice.objects.filter(pk=notice.pk).update(sent_at=timezone.now())
    return f"The mail server refused {refused} of the addresses." if refused else ""
