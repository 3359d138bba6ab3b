"""`python -m tests.faults.mail_drills celery|threads` puts mail's faults to real workers, and prints what passed."""

import os
import sys
import tempfile
import traceback
from contextlib import ExitStack
from functools import partial

from tests.mail_server import mail_server
from tests.quick_init import quick_init
from tests.servers import BIN, Process, own_services, wait_until

HANGING = "postings and links pass a hanging mailing"


def run_the_job(first=False):
    from django.utils import timezone

    from registry import jobs
    from registry.models.jobs import Job

    job = Job.objects.filter(name="send-mail").latest("pk")
    row = Job.objects.filter(pk=job.pk)
    if not first:
        row.update(due_at=timezone.now(), message="")
        jobs.dispatch(job.pk)
    return wait_until(lambda: row.exclude(state="running").exclude(message="").first(), "a run of the job")


def pass_a_hanging_mailing(smtp):
    from awards.posting import approval
    from registry.accounts.codes import mail_code
    from registry.models.jobs import Job
    from tests.made_up import draft_of, make_club, make_officer, make_player, make_players
    from tests.mail.faults import ADDRESSES, tell
    from tournaments.models.events import Revision
    from tournaments.results import drafts, route

    smtp.mend()
    smtp.received.clear()
    smtp.hangs_on = set(ADDRESSES)
    for address in ADDRESSES:  # more jobs than there are processes
        tell(address)
    assert smtp.hanging.wait(120)
    director, office = make_officer("director"), make_officer("secretariat")
    draft = drafts.start_event(director, draft_of(make_players(20)), club=make_club())
    approval.approve(office, route.forward(office, approval.submit(director, draft)))
    mail_code(make_player(email="waiting@example.org"))
    wait_until(Revision.objects.filter(state="posted").exists, "the posting")
    wait_until(lambda: smtp.received, "the link")
    assert list(smtp.counts) == ["waiting@example.org"]
    assert not Job.objects.filter(name="send-mail", state="queued").exclude(message="").exists()  # it still hangs
    smtp.let_go.set()
    wait_until(lambda: not Job.objects.filter(state__in=["queued", "running"]).exists(), "the mailings")
    assert [smtp.counts[address] for address in ADDRESSES] == [1] * len(ADDRESSES)


def main(how):
    with ExitStack() as stack:
        smtp = stack.enter_context(mail_server())
        if how == "celery":
            os.environ.update(stack.enter_context(own_services())[2])
        else:
            home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            os.environ.update(MASTERPOINTS_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ.update(EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}", DJANGO_SETTINGS_MODULE="portal.settings")
        quick_init("bfi")
        from django.conf import settings

        from portal.dispatch import start_job_threads
        from tests.mail.faults import FAULTS, check

        settings.JOB_DISPATCHER = "portal.dispatch.dispatch"
        if how == "celery":  # as release 1 started it, with the fewest processes
            stack.enter_context(Process([BIN / "celery", "--quiet", "-A", "portal.celery", "worker", "-c", "1"]))
        else:
            start_job_threads()
        drills = {name: partial(check, fault, smtp, run_the_job) for name, fault in FAULTS.items()}
        for name, drill in (drills | {HANGING: partial(pass_a_hanging_mailing, smtp)}).items():
            try:
                drill()
                sys.stdout.write(f"{name}\n")
            except Exception:
                traceback.print_exc()


if __name__ == "__main__":
    main(sys.argv[1])
