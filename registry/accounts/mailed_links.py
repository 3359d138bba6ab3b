"""Mailing a link to choose a password. The link is made as the mail goes, and is stored nowhere."""

from functools import partial

from django.core.mail import EmailMessage
from django.db import transaction
from django.utils.translation import gettext as _

from registry.accounts.codes import BY_EMAIL, holder_fields, link_to, new_code
from registry.accounts.holders import Holder, account_of, is_officer, recovery_address
from registry.mail.composing import plain_mail
from registry.mail.delivery import TWO_HOURS, Delivery
from registry.models.jobs import Job
from registry.models.notices import Notice, Topic
from registry.models.players import Player
from registry.models.register import Register
from rulesets.refusal import Refusal


def mail_link(job: Job, holder: Holder) -> str:
    """A notice stands for the mail until it is sent, so that the office sees a failure as it sees any other."""
    if not (address := recovery_address(holder)):
        raise Refusal(_("There is no longer an email address to send the link to."))
    if not job.outcome:
        _start(job, holder)
    assert job.outcome
    notice = Notice.objects.filter(pk=job.outcome["notice"], sent_at=None)
    notice.exclude(problem=Notice.Problem.UNCONFIRMED).update(email=address, problem="")
    said = Delivery(job, [job.outcome["notice"]], partial(_with_link, holder), TWO_HOURS).run()
    Notice.objects.filter(pk=job.outcome["notice"]).delete()
    return said


@transaction.atomic
def _start(job: Job, holder: Holder) -> None:
    notice = Notice.objects.create(
        topic=Topic.RECORD,
        subject=_("Your account with %s") % " ".join(Register.current().name.split()),
        body=_("A link to choose your password was asked for, and may not have reached you."),
        **holder_fields(holder) | ({"user": account_of(holder)} if is_officer(holder) else {}),
    )
    job.outcome = {"notice": notice.pk}
    job.save(update_fields=["outcome"])


def _with_link(holder: Holder, register: Register, notice: Notice) -> EmailMessage:
    said = {
        "name": holder.name,
        "login": holder.number if isinstance(holder, Player) else holder.username,
        "link": link_to(new_code(holder, mailed_to=notice.email)),
        "days": BY_EMAIL.days,
    }
    body = _(
        "For %(name)s, who signs in as %(login)s.\n\n"
        "Open this address to choose your password, or to get back into your account:\n%(link)s\n\n"
        "It works once, within %(days)s days. If you did not expect it, you need do nothing."
    )
    return plain_mail(register, notice, body % said)
