"""The demonstration's officers, taking results along their routes and onto the ledger."""

import datetime

from awards.ledger.writer import Touched
from awards.posting import approval
from awards.posting.revisions import score_and_post
from awards.recalculation import merge_touched, recalculate
from registry import access, jobs
from registry.access import Role
from registry.models.register import Register
from registry.models.users import User
from registry.rule_choices import readings_on
from rulesets.days import days_played
from tournaments.models.events import Decision, Revision
from tournaments.results import route

Action = Decision.Action


class Officers:
    def __init__(self, register: Register) -> None:
        self.register = register
        self.director = access.holders_of(Role.DIRECTOR)[0]
        self.secretariat, self.colleague = sorted(access.holders_of(Role.SECRETARIAT), key=lambda user: user.pk)
        self._holders: dict[tuple[str, int | None, int | None], User] = {}
        self._touched: Touched = {}

    def holder(self, role: str, revision: Revision) -> User:
        """Who decides for that office. The secretariat stands in where it is vacant."""
        event = revision.event
        if (key := (role, event.region_id, event.club_id)) not in self._holders:
            holders = access.holders_of(role, event.region, event.club)
            self._holders[key] = min(holders, key=lambda user: user.pk, default=self.secretariat)
        return self._holders[key]

    def send(self, revision: Revision, as_far_as: str = Role.SECRETARIAT, sender: User | None = None) -> Revision:
        revision = approval.submit(sender or self.director, revision, tell=False)
        while revision.waiting_for != as_far_as:
            revision = route.forward(self.holder(revision.waiting_for, revision), revision, tell=False)
        _backdate(revision)
        return revision

    def approve(self, revision: Revision) -> Revision:
        """Approve and post as the pages do, with every check and notice."""
        approver = self.colleague if revision.author == self.secretariat else self.secretariat
        # Players are drawn by chance, so some are of the wrong grade for their event.
        for code in (revision.finding_counts or {}).get("error", ()):
            approval.waive(approver, revision, code, "Made-up history")
        approval.approve(approver, revision, tell=False)
        jobs.run_due()
        _backdate(revision)
        return Revision.objects.get(pk=revision.pk)

    def enter_past(self, revision: Revision) -> None:
        """Score and post a result, skipping the checks and notices, which take most of the time.

        Call `catch_up` after the last.
        """
        if revision.scale.needs:  # some of what it needs may be counted from the register
            revision.counted_facts = approval.review_of(revision).counted_facts
        revision.readings = readings_on(revision.edition, revision.date)
        revision.approved_by, revision.submitted_at = self.secretariat, _sent_at(revision)
        revision.save(update_fields=["counted_facts", "readings", "approved_by", "submitted_at"])
        forwarded = [(Action.FORWARDED, self.holder(role, revision)) for role in revision.scale.route]
        Decision.objects.bulk_create(
            Decision(revision=revision, action=action, actor=actor, at=revision.submitted_at)
            for action, actor in [(Action.SUBMITTED, self.director), *forwarded, (Action.APPROVED, self.secretariat)]
        )
        self._touched = merge_touched(self._touched, score_and_post(self.register, revision, self.secretariat))

    def catch_up(self) -> None:
        """Store the totals and ranks of everyone whom past results have paid."""
        recalculate(self._touched, self.secretariat)
        self._touched = {}


def _sent_at(revision: Revision) -> datetime.datetime:
    last_day = days_played(revision.result, revision.date)[-1]
    return datetime.datetime.combine(last_day, datetime.time(14), datetime.UTC)


def _backdate(revision: Revision) -> None:
    """Date a first sending on the day of play, or every report would call it late."""
    if revision.number == 1:
        Revision.objects.filter(pk=revision.pk).update(submitted_at=_sent_at(revision))
        revision.decisions.update(at=_sent_at(revision))
