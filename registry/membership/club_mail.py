"""A club's message to its members. Each finds it on the portal, and gets it by email unless they turned that off."""

import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registry import audit
from registry.locking import locked_row
from registry.models.clubs import ClubMail
from registry.models.notices import MailChoice, Topic
from registry.models.places import Club
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, address_of, notify
from registry.players.clubs import club_members, require_may_run
from rulesets.refusal import Refusal

MAILS_A_WEEK = 3  # all clubs send from the federation's address, whose good name one club could spoil
WEEK = datetime.timedelta(days=7)


def send_club_mail(actor: User, club: Club, subject: str, body: str) -> ClubMail:
    require_may_run(actor, club)
    subject, body = " ".join(subject.split()), body.strip()
    if not (subject and body):
        raise Refusal(_("A message needs a subject and a text."))
    with locked_row(club) as register:
        recent = list(club.mails.filter(sent_at__gt=timezone.now() - WEEK))
        if any((mail.subject, mail.body) == (subject, body) for mail in recent):
            raise Refusal(_("This very message has been sent in the last seven days."))
        if len(recent) >= MAILS_A_WEEK:
            free = date_format(timezone.localtime(recent[MAILS_A_WEEK - 1].sent_at + WEEK), "DATETIME_FORMAT")
            message = _("A club can send %(most)s messages in seven days. The next can go after %(time)s.")
            raise Refusal(message % {"most": MAILS_A_WEEK, "time": free})
        if not (readers := list(club_members(register, club))):
            raise Refusal(_("The club has no members to write to."))
        mail = club.mails.create(subject=subject, body=body, readers=len(readers), sent_by=actor)
        signed = f"{body}\n\n" + _("Sent by %(sender)s for %(club)s.") % {"sender": actor, "club": club}
        reply_to = address_of(actor)
        notify(Topic.CLUB, [Message(each, f"{club}: {subject}", signed, reply_to=reply_to) for each in readers])
        audit.record(actor, "Wrote to the members", club)
    return mail


def count_without_email(register: Register, club: Club) -> int:
    """The members who have no email address, or who have turned messages from clubs off."""
    opted_out = MailChoice.objects.filter(topic=Topic.CLUB, wanted=False).values("player")
    return club_members(register, club).filter(Q(email="") | Q(pk__in=opted_out)).count()
