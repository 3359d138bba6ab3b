"""Issues a report: stores a copy and notifies its readers. A later issue is an amendment, and both are kept."""

import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.ledger.holdings import last_posting
from office.models.reports import IssuedReport
from office.reports import storage
from office.reports.catalogue import HALF_YEARLY, KINDS, ReportKind
from office.reports.periods import recent_periods
from office.reports.permissions import make_report, places_for
from office.reports.scope import ReportScope, place_key
from registry import access, audit, jobs
from registry.exports.tables import Report
from registry.locking import Subject, locked
from registry.models.jobs import Job
from registry.models.notices import Topic
from registry.models.places import Region
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from rulesets.refusal import Refusal

JOB = "issue-report"
TIME_FOR_LATE_RESULTS = datetime.timedelta(days=14)


def issues_of(kind: ReportKind, scope: ReportScope) -> QuerySet[IssuedReport]:
    same = IssuedReport.objects.filter(
        kind=kind.key, place=place_key(scope.place), starts=scope.starts, ends=scope.ends
    )
    return same.defer("tables")


def _require_may_issue(actor: User, scope: ReportScope) -> None:
    access.require_secretariat(actor, _("Only the %(office)s issues reports."))
    if scope.ends > scope.register.today():
        raise Refusal(_("A report can be issued once its period has ended."))


def start_issuing(actor: User, kind: ReportKind, scope: ReportScope, reason: str) -> Job:
    """Have a job issue a report that is too long to make in a request."""
    _require_may_issue(actor, scope)
    days = [day and day.isoformat() for day in (scope.starts, scope.ends, scope.published_on)]
    return jobs.enqueue(JOB, actor=actor, kind=kind.key, place=place_key(scope.place), days=days, reason=reason)


def run_issuing(job: Job, kind: str, place: str, days: list[Any], reason: str) -> None:
    """The job's `outcome` names the copy. It is saved with the copy, so a repeat issues nothing."""
    assert job.actor, "an officer asks for it"
    if job.outcome:
        return
    wanted = next(each for each in KINDS if each.key == kind)
    places = places_for(job.actor, wanted)
    access.require(place in places)
    starts, ends, published_on = (day and datetime.date.fromisoformat(day) for day in days)
    issue(job.actor, wanted, ReportScope(Register.current(), places[place], starts, ends, published_on), reason, job)


def issue(actor: User, kind: ReportKind, scope: ReportScope, reason: str = "", job: Job | None = None) -> IssuedReport:
    _require_may_issue(actor, scope)
    report = make_report(actor, kind, scope)
    tables = storage.tables_to_json(report.tables)
    with locked(Subject.REPORTS):
        if last := issues_of(kind, scope).first():
            if last.tables == tables:
                raise Refusal(_("Nothing in this report has changed since it was issued."))
            reason = audit.require_reason(reason)
        stamp = (_("amended %s") if last else _("issued %s")) % date_format(scope.register.today())
        issued = IssuedReport.objects.create(
            kind=kind.key,
            place=place_key(scope.place),
            starts=scope.starts,
            ends=scope.ends,
            number=last.number + 1 if last else 1,
            title=report.title,
            subtitle=f"{report.subtitle} · {stamp}",
            tables=tables,
            reason=reason,
            issued_by=actor,
        )
        audit.record(actor, "Issued a report", issued, reason)
        _announce(issued, scope)
        if job:
            Job.objects.filter(pk=job.pk).update(outcome={"address": issued.get_absolute_url()})
    return issued


def as_issued(issued: IssuedReport) -> Report:
    return Report(issued.title, storage.tables_from_json(issued.tables), issued.subtitle)


def issue_due_reports(register: Register) -> int:
    """Issue each active region's half-yearly report, unless its period ended before the register's first posting."""
    starts, ends = recent_periods(register.today() - TIME_FOR_LATE_RESULTS, HALF_YEARLY.months, 2)[1]
    if HALF_YEARLY.key not in register.edition_for_ranks(ends).book.policy.reports:
        return 0
    if not last_posting(ReportScope(register, None, starts, ends, published_on=ends).moment):
        return 0
    briefs = [ReportScope(register, region, starts, ends) for region in Region.objects.filter(active=True)]
    due = [scope for scope in briefs if not issues_of(HALF_YEARLY, scope).exists() and scope.players_on(ends).exists()]
    for scope in due:
        issue(access.operator(), HALF_YEARLY, scope)
    return len(due)


def _announce(issued: IssuedReport, scope: ReportScope) -> None:
    """Notify the place's secretaries with a link. The report is not attached, since it may name hidden members."""
    secretaries = access.appointments_on(scope.register.today()).filter(role__in=access.SECRETARIES)
    readers = {office.user for office in secretaries if office.place == scope.place} - {issued.issued_by}
    body = "\n\n".join(filter(None, [_("It is ready to read, print or download."), issued.reason]))
    notify(Topic.OFFICE, (Message(user, str(issued), body, issued.get_absolute_url()) for user in readers))
