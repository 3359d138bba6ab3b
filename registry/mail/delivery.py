"""One run of a job that mails notices. No failure stops the other mails, and no mail is ever handed over twice."""

import datetime
import re
from collections.abc import Callable
from contextlib import closing

from django.core.mail import EmailMessage
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import jobs
from registry.bulk import among
from registry.mail import failures
from registry.mail.faults import Cause, NotSent
from registry.mail.server import MailServer
from registry.models.jobs import Job
from registry.models.notices import Notice
from registry.models.register import Register
from rulesets.refusal import Refusal

Compose = Callable[[Register, Notice], EmailMessage]
Problem = Notice.Problem
TURN = 25  # mails sent before a long job lets the others in its lane go first
IN_A_ROW = 5  # so many failures, none plainly an address's, are the server's
FIRST_WAIT, LONGEST_WAIT = datetime.timedelta(minutes=1), datetime.timedelta(hours=1)
THREE_DAYS, TWO_HOURS = 77, 7  # in waits with nothing sent, after which the job fails


def waiting_notices() -> QuerySet[Notice]:
    return Notice.objects.filter(sent_at=None, problem__in=["", Problem.DEFERRED]).exclude(email="")


class Delivery:
    """Between runs, the job's `outcome` keeps the last notice tried, and the number of waits since a mail went."""

    def __init__(self, job: Job, notices: list[int], compose: Compose, most_waits: int) -> None:
        self.job, self.compose, self.most_waits = job, compose, most_waits
        self.notices = Notice.objects.filter(among(notices, "pk")).exclude(email="")
        self.waiting = waiting_notices().filter(among(notices, "pk"))
        self.kept = (job.outcome or {}).get("mail", {})
        self.last, self.waits = self.kept.get("last", 0), self.kept.get("waits", 0)
        self.register, self.reply = Register.current(), ""

    def run(self) -> str:
        """Return only if every mail was sent. Otherwise the job is postponed, or fails."""
        failures.require_server()
        if not self.kept:
            self._reopen_refused()
        with closing(MailServer()) as server:
            self._send_waiting(server)
        if self.waiting.exists() and self.waits < self.most_waits:
            self.waits += 1
            raise self._postponed(min(FIRST_WAIT * 2 ** min(self.waits - 1, 10), LONGEST_WAIT))
        self._keep({})
        if self.notices.filter(sent_at=None).exists():
            raise Refusal(self._summary())
        return self._summary()

    def _reopen_refused(self) -> None:
        """When the office tries a failed job again, what was refused goes to the address now on record."""
        for notice in self.notices.filter(problem=Problem.REFUSED):
            address = failures.present_address(notice) or notice.email
            Notice.objects.filter(pk=notice.pk).update(email=address, problem="", server_reply="")

    def _send_waiting(self, server: MailServer) -> None:
        # Start after the last one tried, so that a stretch of failures cannot block those behind it for ever.
        queue = sorted(self.waiting.values_list("pk", flat=True), key=lambda pk: (pk <= self.last, pk))
        failing = set(failures.unresolved().values_list("email", flat=True))
        streak: dict[int, Cause] = {}
        sent = 0
        for done, pk in enumerate(queue, 1):
            if not (notice := self.waiting.filter(pk=pk).first()):
                continue  # erased or unsubscribed meanwhile
            cause = self._send(server, notice)
            if cause is None:
                self._refuse_unclear(streak)
                streak, sent, self.waits = {}, sent + 1, 0
                if notice.email in failing:
                    failures.unresolved().filter(email=notice.email).update(server_reply="")
                if sent % TURN == 0 and done < len(queue):
                    self._end_turn(done, len(queue))
            elif cause != Cause.ADDRESS:
                streak[pk] = cause
                if cause in (Cause.NO_SERVER, Cause.NO_ANSWER) or len(streak) == IN_A_ROW:
                    return
        self._refuse_unclear(streak)

    def _send(self, server: MailServer, notice: Notice) -> Cause | None:
        row = Notice.objects.filter(pk=notice.pk)
        unanswered = {"problem": Problem.UNCONFIRMED, "server_reply": _("The mail server gave no answer.")}
        self.last = notice.pk
        try:
            # Stored before the text goes, so that it is not sent again even if this process dies.
            server.send(self.compose(self.register, notice), handing_over=lambda: row.update(**unanswered))
        except NotSent as fault:
            self.reply = fault.reply
            if fault.cause == Cause.NO_SERVER:
                row.update(problem="", server_reply="")  # it is no fault of this address
            elif fault.cause != Cause.NO_ANSWER:
                problem = Problem.REFUSED if fault.cause == Cause.ADDRESS else Problem.DEFERRED
                row.update(problem=problem, server_reply=fault.reply)
            return fault.cause
        row.update(sent_at=timezone.now(), problem="", server_reply="")
        return None

    def _refuse_unclear(self, streak: dict[int, Cause]) -> None:
        if unclear := [pk for pk, cause in streak.items() if cause == Cause.UNCLEAR]:
            Notice.objects.filter(pk__in=unclear).update(problem=Problem.REFUSED)

    def _end_turn(self, done: int, total: int) -> None:
        jobs.report_progress(self.job, done, total)
        if jobs.next_in(jobs.lane_of(self.job.pk)):
            raise self._postponed(datetime.timedelta())

    def _postponed(self, wait: datetime.timedelta) -> jobs.Postponed:
        self._keep({"last": self.last, "waits": self.waits})
        return jobs.Postponed(wait, self._summary() + " " + _("The rest will be tried again."))

    def _keep(self, state: dict[str, int]) -> None:
        Job.objects.filter(pk=self.job.pk).update(outcome=(self.job.outcome or {}) | {"mail": state})

    def _summary(self) -> str:
        counts = self.notices.aggregate(
            all=Count("pk"),
            sent=Count("sent_at"),
            refused=Count("pk", filter=Q(problem=Problem.REFUSED)),
            unconfirmed=Count("pk", filter=Q(problem=Problem.UNCONFIRMED)),
        )
        said = [_("Sent: %(sent)s of %(all)s.") % counts]
        if counts["refused"]:
            said.append(_("Refused: %(refused)s.") % counts)
        if counts["unconfirmed"]:
            said.append(_("Handed over with no answer, and so not sent again: %(unconfirmed)s.") % counts)
        if self.reply:  # without addresses, since an erasure does not reach a job
            said.append(_("The last failure: “%s”.") % re.sub(r"\S+@\S+", "…", self.reply))
        return " ".join(said)
