"""Background jobs: mail, reminders of dues, and clearing what has expired."""

import datetime

from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registry.accounts.mailed_links import mail_link
from registry.bulk import batches
from registry.fees import dues
from registry.jobs import Lane, task
from registry.mail import failures
from registry.mail.composing import plain_mail, subscribed_mail
from registry.mail.delivery import THREE_DAYS, Delivery
from registry.models.clubs import CollectedRenewal
from registry.models.fees import Charge, Reminder
from registry.models.jobs import Job
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import AccessCode, User
from registry.notices import Message, notify
from registry.players.roster import members
from registry.players.standing import paid_until


@task("send-mail", lane=Lane.MAIL)
def send_notices(job: Job, notices: list[int]) -> str:
    return Delivery(job, notices, subscribed_mail, THREE_DAYS).run()


@task("mail-applicant", lane=Lane.LINKS)
def send_to_applicant(job: Job, notice: int) -> str:
    return Delivery(job, [notice], plain_mail, THREE_DAYS).run()


@task(failures.TEST_JOB, lane=Lane.LINKS)
def send_test(job: Job, notice: int) -> str:
    return Delivery(job, [notice], plain_mail, most_waits=0).run()


@task("mail-code", lane=Lane.LINKS)
def send_code(job: Job, member: bool, pk: int) -> str:
    return mail_link(job, Player.objects.get(pk=pk) if member else User.objects.get(pk=pk))


FIRST, LAST, LAPSED = 30, 7, -1  # days before the last paid day


@task("remind-of-dues", daily=True)
def remind_of_dues(job: Job) -> None:
    """Send each reminder that is in its window of days.

    So a missed day loses none, and long-lapsed members get none.
    """
    register = Register.current()
    if not dues.has_dues(register):
        return
    today = register.today()
    line = today - register.grace_days * dues.DAY
    windows = {
        FIRST: (today + (LAST + 1) * dues.DAY, today + FIRST * dues.DAY),
        LAST: (line, today + LAST * dues.DAY),
        LAPSED: (line - LAST * dues.DAY, line - dues.DAY),
    }
    reported = Charge.objects.filter(player=OuterRef("pk"), fee=dues.RENEWAL, state=Charge.State.REPORTED)
    through_club = CollectedRenewal.objects.filter(player=OuterRef("pk"), charge__state=Charge.State.REPORTED)
    owing = members(register).annotate(until=paid_until(today)).exclude(Exists(reported) | Exists(through_club))
    for stage, window in windows.items():
        had = Reminder.objects.filter(player=OuterRef("pk"), paid_until=OuterRef("until"), days_before=stage)
        for batch in batches(owing.filter(until__range=window).exclude(Exists(had)), 500):
            with transaction.atomic():
                Reminder.objects.bulk_create(Reminder(player=p, paid_until=p.until, days_before=stage) for p in batch)
                notify(Topic.DUES, [_reminder(player, player.until, stage) for player in batch])


def _reminder(player: Player, until: datetime.date, stage: int) -> Message:
    subject = _("Your membership has lapsed") if stage == LAPSED else _("Your dues run out soon")
    body = _(
        "The dues of %(player)s are paid until %(day)s. Points won while a membership is lapsed are held, "
        "and renewing later does not restore them."
    )
    return Message(player, subject, body % {"player": player, "day": date_format(until)}, f"/members/{player.pk}/dues/")


@task("clear-expired", daily=True)
def clear_expired(job: Job) -> None:
    call_command("clearsessions")
    AccessCode.objects.filter(used_at=None, expires_at__lt=timezone.now()).delete()
