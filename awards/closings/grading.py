"""Grades set by the grading committee's decision, and players' appeals to it."""

import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.closings.recording import COMMITTEE
from awards.models.closings import CloseSnapshot, GradeAppeal
from registry import access, audit
from registry.locking import locked_row
from registry.models.facts import Grade
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify, notify_secretariat
from registry.players.facts import grades_on
from registry.players.roster import require_live
from rulesets.closing import Terms
from rulesets.refusal import Refusal


def grading_terms(register: Register) -> Terms | None:
    """Return the terms of the closing whose grades a committee may override, if the rulebook has one."""
    return next((closing.terms for closing in register.edition.closings() if closing.terms.committee), None)


def _committee(register: Register) -> str:
    terms = grading_terms(register)
    if terms is None:
        raise Refusal(_("This rulebook has no grades that a committee can change."))
    return terms.committee


def decisions() -> QuerySet[Grade]:
    return Grade.objects.filter(source=COMMITTEE).select_related("player").order_by("-id")


def open_appeals() -> QuerySet[GradeAppeal]:
    return GradeAppeal.objects.filter(decided_at=None).select_related("player")


def set_grade(actor: User, player: Player, grade: str, starts: datetime.date, reason: str) -> Grade:
    """Record the committee's decision on a player's grade. It applies until the next yearly grading."""
    access.require_secretariat(actor, _("Only the %(office)s records the committee's decisions."))
    with locked_row(player) as register:
        require_live(player)
        committee, grades = _committee(register), register.edition.book.policy.grades
        if grade not in grades:
            raise Refusal(_("The grade must be one of: %s.") % ", ".join(grades))
        before, reason = grades_on([player.pk], starts).get(player.pk), audit.require_reason(reason)
        decision = Grade.objects.create(player=player, grade=grade, starts=starts, reason=reason, source=COMMITTEE)
        audit.record(actor, _("Grade set by the %s") % committee, decision, reason, {_("Grade"): (before, grade)})
        body = _("The %(committee)s has graded you %(grade)s from %(date)s. %(reason)s")
        body %= {"committee": committee, "grade": grade, "date": date_format(starts), "reason": reason}
        notify(Topic.RECORD, [Message(player, _("Your grade: %s") % grade, body)])
        return decision


def follows_a_close(grade: Grade) -> bool:
    return grade.source.startswith("close")


def remove_grade(actor: User, grade: Grade, reason: str) -> None:
    """Takes off a decision or an imported grade that was entered in error."""
    access.require_secretariat(actor, _("Only the %(office)s records the committee's decisions."))
    if follows_a_close(grade):
        raise Refusal(_("This grade comes from a yearly grading. Record the committee's decision to change it."))
    with locked_row(grade.player):
        reason, removed = audit.require_reason(reason), Grade.objects.filter(pk=grade.pk)
        if not removed.delete()[0]:
            raise Refusal(_("That grade is no longer on record."))
        # If the removed decision replaced the grade from a grading on the same day, restore that grade.
        graded = CloseSnapshot.objects.filter(player=grade.player, close__date=grade.starts, replaced_at=None)
        for snapshot in graded.select_related("close"):
            close, grades = snapshot.close, grade.player.grades
            if close.terms.committee and not grades.filter(starts=close.date).exists():
                grades.create(grade=snapshot.grade, starts=close.date, reason=close.title, source=close.source)
        audit.record(actor, "Removed a grade", grade, reason, {_("Grade"): (grade, None)})
        notify(Topic.RECORD, [Message(grade.player, _("A grade entered in error was removed: %s") % grade, reason)])


def may_appeal(user: access.Visitor, player: Player) -> bool:
    """A player may appeal, and the secretariat may enter an appeal for them."""
    return access.is_self(user, player) or access.is_secretariat(user)


def appeal(actor: User, player: Player, grounds: str) -> GradeAppeal:
    access.require(may_appeal(actor, player))
    with locked_row(player) as register:
        committee = _committee(register)
        if not grounds.strip():
            raise Refusal(_("Say why the grade should be changed."))
        if open_appeals().filter(player=player).exists():
            raise Refusal(_("An earlier appeal is still before the %s.") % committee)
        lodged = GradeAppeal.objects.create(player=player, grounds=grounds.strip())
        audit.record(actor, _("Appealed against a grade"), lodged)
        subject, body = _("Grading appeal: ID %s") % player.number, _("An appeal waits for the %s.") % committee
        notify_secretariat(subject, body)
        return lodged


def decide_appeal(actor: User, lodged: GradeAppeal, grade: str, answer: str) -> None:
    """Allow the appeal with a new grade from today or, if `grade` is empty, dismiss it."""
    access.require_secretariat(actor, _("Only the %(office)s records the committee's decisions."))
    with locked_row(lodged.player) as register:
        answer = audit.require_reason(answer)
        decided = {"grade": grade, "answer": answer, "decided_at": timezone.now(), "decided_by": actor}
        if not open_appeals().filter(pk=lodged.pk).update(**decided):
            raise Refusal(_("This appeal has already been decided."))
        if grade:
            set_grade(actor, lodged.player, grade, register.today(), answer)
        else:
            notify(Topic.RECORD, [Message(lodged.player, _("Your grade stands"), answer)])
        audit.record(actor, _("Allowed a grading appeal") if grade else _("Dismissed a grading appeal"), lodged, answer)
