"""The email that carries a notice."""

from email.utils import make_msgid

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from registry.mail import unsubscribing
from registry.models.notices import Notice
from registry.models.register import Register
from registry.parsing.addresses import is_email


def plain_mail(register: Register, notice: Notice, body: str = "", footer: str = "") -> EmailMessage:
    """A mail that somebody asked for, so it has no way to unsubscribe. `body` stands in for the notice's own."""
    link = settings.SITE_URL + notice.path if notice.path else ""
    text = "\n\n".join(filter(None, [body or notice.body, link, register.name, footer]))
    reply_to = [address for address in (notice.reply_to, register.email) if is_email(address)][:1]
    # Django would name this machine in the Message-ID, and a container's name looks like spam.
    headers = {"Message-ID": make_msgid(domain=settings.SITE.hostname), "Auto-Submitted": "auto-generated"}
    return EmailMessage(notice.subject, text, to=[notice.email], reply_to=reply_to, headers=headers)


def subscribed_mail(register: Register, notice: Notice) -> EmailMessage:
    """A mail on a topic that a member can turn off, with one click (RFC 8058)."""
    if not notice.player_id:
        return plain_mail(register, notice)
    link = unsubscribing.link_for(notice.player_id, notice.topic)
    mail = plain_mail(register, notice, footer=_("To stop emails of this kind: %s") % link)
    mail.extra_headers |= {"List-Unsubscribe": f"<{link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return mail
