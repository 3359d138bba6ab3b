"""What the office sees of mail that was not sent, and its test mail."""

import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import access, audit, jobs
from registry.models.jobs import Job
from registry.models.notices import Notice, Topic
from registry.models.users import User
from registry.notices import address_of
from registry.parsing.addresses import is_email
from rulesets.refusal import Refusal

RECENT = datetime.timedelta(days=90)
TEST_JOB = "test-mail"


def unresolved() -> QuerySet[Notice]:
    """Notices that were not sent, to addresses that have taken no mail since. Such a mail clears `server_reply`."""
    return Notice.objects.exclude(problem="").exclude(server_reply="").exclude(email="")


def present_address(notice: Notice) -> str:
    """Where the notice's reader gets mail now. An applicant has only the address on the notice."""
    reader = notice.user or notice.player
    return address_of(reader) if reader else notice.email


def failing_addresses() -> list[Notice]:
    """The latest unsent notice for each address that is still on a record, newest first."""
    recent = unresolved().filter(created_at__gt=timezone.now() - RECENT).select_related("player", "user__player")
    latest = {notice.email: notice for notice in recent.order_by("pk") if notice.email == present_address(notice)}
    return sorted(latest.values(), key=lambda notice: -notice.pk)


def held_up() -> QuerySet[Job]:
    """The mail jobs that wait for the server to recover."""
    return Job.objects.filter(state=Job.State.QUEUED, outcome__mail__waits__gt=0).order_by("-due_at")


def require_server() -> None:
    if not settings.SENDS_MAIL:
        raise Refusal(_("This site is not set up to send email. Whoever runs its server must set EMAIL_URL."))


@transaction.atomic
def send_test(actor: User, address: str) -> Job:
    access.require_secretariat(actor)
    require_server()
    if not is_email(address):
        raise Refusal(_("This is not an email address."))
    body = _("This is a test of the site's email. It needs no answer.")
    notice = Notice.objects.create(user=actor, topic=Topic.OFFICE, subject=_("A test mail"), body=body, email=address)
    job = jobs.enqueue(TEST_JOB, actor=actor, notice=notice.pk)
    audit.record(actor, "Asked for a test mail", job)
    return job


def test_was_sent(job_id: int | None) -> bool:
    return Job.objects.filter(pk=job_id or 0, name=TEST_JOB, state=Job.State.DONE).exists()
