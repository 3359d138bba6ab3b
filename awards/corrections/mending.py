"""Finds and mends records that were changed without their effects, as release 1's admin and imports could do."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from awards.closings.recording import COMMITTEE
from awards.corrections.base import Correction, start_correction
from awards.corrections.deaths import close_account, reopen_account, transfers_after_death
from awards.corrections.rechecking import recheck_membership
from awards.corrections.wrong_holds import WrongHold, find_wrong_holds
from awards.ledger.openings import stated_openings
from awards.models.closings import Close, CloseSnapshot
from awards.models.ledger import StatedFigure
from awards.models.results import Award
from awards.posting.revisions import post_awards, recorded_wins, wins_in
from registry import access
from registry.fees.dues import take_back_first_year
from registry.models.applications import Application
from registry.models.facts import Dues, Grade, Status
from registry.models.fees import Charge
from registry.models.places import Affiliation, Club
from registry.models.players import PERSONAL, Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.amounts import plain
from rulesets.refusal import Refusal
from tournaments.models.events import Revision

NO_DETAILS = dict.fromkeys(PERSONAL, "") | {"born": None, "club": None}


@dataclass(frozen=True)
class Fault:
    subject: Player | Club
    text: str
    mend: Callable[[Correction], None] | None = None  # None where only an officer can tell what was meant
    revision: Revision | None = None  # the revision whose awards must be posted again
    row: Dues | Status | Affiliation | StatedFigure | None = None  # the row that the officer must correct

    def __str__(self) -> str:
        whose = f"Player {self.subject.number}" if isinstance(self.subject, Player) else f"Club {self.subject}"
        return f"{whose}: {self.text}"


def find_faults(register: Register, holds_of: QuerySet[Player] | None = None) -> list[Fault]:
    """List every fault, without changing anything. `holds_of` limits the slow check of holds to those players."""
    return [
        *_impossible_rows(),
        *_erased_but_shown(),
        *_wrong_accounts(),
        *_transfers_after_death(),
        *_voided_registrations(),
        *_balances_dated_ahead(register),
        *map(partial(_hold_fault, register), find_wrong_holds(register, holds_of)),
        *_wrong_wins(register),
        *_wrong_grades(),
    ]


def may_mend(actor: User, register: Register, fault: Fault) -> bool:
    """Officers leave their own record to a colleague."""
    own = isinstance(fault.subject, Player) and access.is_self(actor, fault.subject)
    return fault.mend is not None and (register.self_approval or not own)


def mend_faults(actor: User, reason: str, holds_of: QuerySet[Player] | None = None) -> list[Fault]:
    """Mend every fault that needs no officer's decision, and return the faults that were mended."""
    access.require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        faults = [
            fault for fault in find_faults(correction.register, holds_of) if may_mend(actor, correction.register, fault)
        ]
        if not faults:
            raise Refusal(_("There is nothing here that can be mended without a decision."))
        players = defaultdict(set)
        for fault in faults:
            assert fault.mend
            fault.mend(correction)
            if fault.revision:
                players[fault.revision].add(fault.subject.pk)
        for revision, ids in players.items():
            correction.rejudge(Q(revision=revision, player__in=ids))
        correction.tell(_("Your awards have been looked at again"))
    return faults


def _hold_fault(register: Register, wrong: WrongHold) -> Fault:
    stored, due, revision = wrong.stored, wrong.due, wrong.stored.revision
    if not stored.hold:
        verdict = _("is paid, but should be held (%s)") % due.get_hold_display()
    elif not due.hold:
        verdict = _("is held (%s), but should be paid") % stored.get_hold_display()
    else:
        causes = {"stored": stored.get_hold_display(), "due": due.get_hold_display()}
        verdict = _("is held for the wrong cause (%(stored)s, in place of: %(due)s)") % causes
    text = _("the award of %(points)s %(type)s in %(event)s (%(code)s, %(date)s) %(verdict)s.") % {
        "points": plain(stored.hundredths),
        "type": register.point_types[stored.point_type].label,
        "event": revision.name,
        "code": revision.event.code,
        "date": stored.date,
        "verdict": verdict,
    }

    def mend(correction: Correction) -> None:
        in_event = Award.objects.filter(player=wrong.player, revision__event=revision.event_id)
        in_event.filter(date=stored.date).update(first_hold=due.first_hold)
        change = (stored.get_hold_display() or "Paid", due.get_hold_display() or "Paid")
        correction.record("Mended the hold on an award", stored, {revision.event.code: change})

    return Fault(wrong.player, text, mend, revision)


def _wrong_wins(register: Register) -> Iterator[Fault]:
    counting = Q(pk__in=[])
    for edition in register.editions:
        scales = [key for key, scale in edition.book.scales.items() if scale.winners_honour]
        counting |= Q(edition_key=edition.key, scale_key__in=scales)
    for revision in Revision.objects.filter(counting, state=Revision.State.POSTED).select_related("event"):
        wrong = wins_in(revision, list(revision.awards.filter(place=1).defer("working"))) ^ recorded_wins(
            revision.event
        )
        text = _("the win in %(event)s (%(code)s) is not on record as the result gives it.")
        text %= {"event": revision.name, "code": revision.event.code}
        for player in Player.objects.filter(pk__in=[player for player, _kind, _day in wrong]).order_by("pk"):
            yield Fault(player, text, partial(_mend_win, revision, player))


def _mend_win(revision: Revision, player: Player, correction: Correction) -> None:
    correction.touch(
        post_awards(revision, f"{correction.key}:win:{revision.pk}:{player.pk}", correction.actor, correction.reason)
    )
    correction.record("Mended the record of a win", player)


def _wrong_grades() -> Iterator[Fault]:
    """Yield the grades of a yearly grading that were edited or deleted. An edit was an officer's wish, and is kept."""
    for close in Close.objects.committed():
        if not close.terms.committee:
            continue
        given = close.snapshots.filter(replaced_at=None, player__merged_into=None)
        same = given.filter(player=OuterRef("player"), grade=OuterRef("grade"))
        recorded = Grade.objects.filter(source=close.source, player__merged_into=None)
        for grade in recorded.exclude(Exists(same), starts=close.date).select_related("player"):
            text = _("“%(grade)s” is not what %(close)s gave. Mending keeps it, as a decision that can be removed.")
            yield Fault(grade.player, text % {"grade": grade, "close": close}, partial(_keep_as_decision, grade))
        that_day = Grade.objects.filter(player=OuterRef("player"), starts=close.date)
        for snapshot in given.exclude(Exists(that_day)).select_related("player"):
            text = _("the grade %(grade)s from %(close)s is not on record.") % {"grade": snapshot.grade, "close": close}
            yield Fault(snapshot.player, text, partial(_restore_grade, close, snapshot))


def _keep_as_decision(grade: Grade, correction: Correction) -> None:
    Grade.objects.filter(pk=grade.pk).update(source=COMMITTEE, reason=correction.reason)
    correction.record("Kept an edited grade as a decision", grade)


def _restore_grade(close: Close, snapshot: CloseSnapshot, correction: Correction) -> None:
    grade = snapshot.player.grades.create(
        grade=snapshot.grade, starts=close.date, reason=close.title, source=close.source
    )
    correction.record("Put back the grade of a yearly grading", grade, {"Grade": (None, grade)})


def _wrong_accounts() -> Iterator[Fault]:
    dead = Exists(Status.objects.filter(player=OuterRef("pk"), kind=Status.Kind.DECEASED))
    players = Player.objects.filter(erased_at=None, merged_into=None).order_by("pk")
    for player in players.filter(dead, user__is_active=True):
        yield Fault(player, _("a death is on record, but the account is open."), partial(close_account, player=player))
    for player in players.filter(~dead, user__closed_by_death=True):
        text = _("the account was closed for a death that is no longer on record.")
        yield Fault(player, text, partial(reopen_account, player=player))


def _transfers_after_death() -> Iterator[Fault]:
    for player in Player.objects.filter(pk__in=transfers_after_death().values("player")).order_by("pk"):
        first = transfers_after_death().filter(player=player)[0]
        text = _("the transfer to %(place)s on %(day)s is after their death. Mending takes it back.")
        yield Fault(player, text % {"place": first.destination, "day": first.date}, partial(_take_back, player))


def _take_back(player: Player, correction: Correction) -> None:
    late = transfers_after_death().filter(player=player)
    first = late[0]
    Player.objects.filter(pk=player.pk).update(region=first.origin)
    changes = {"Region": (player.region, first.origin)}
    correction.record(f"Took back the transfer of {first.date}, which followed a death", player, changes)
    late.delete()


def _voided_registrations() -> Iterator[Fault]:
    """Yield those whom release 1 left paid up when their registration fee was cancelled."""
    voided = Q(charge__state=Charge.State.CANCELLED) | (Q(charge__state__in=Charge.OPEN) & ~Q(charge__receipt=""))
    standing = Application.objects.filter(voided, player__isnull=False, player__owes_from=None)
    text = _(
        "the registration fee was cancelled, but counts as paid. If it was paid after all, confirm it under Fees first."
    )
    for application in standing.exclude(state=Application.State.DECLINED).select_related("player"):
        applicant = application.player
        assert applicant
        yield Fault(applicant.merged_into or applicant, text, partial(_owe_registration, applicant))


def _owe_registration(applicant: Player, correction: Correction) -> None:
    take_back_first_year(applicant)
    member, since = applicant.merged_into or applicant, applicant.joined or datetime.date.min
    member.refresh_from_db()
    recheck_membership(correction.register, member, since)
    correction.rejudge(Q(player=member, date__gte=since))
    correction.record("Took back the year that a cancelled registration fee had covered", member)


def _balances_dated_ahead(register: Register) -> Iterator[Fault]:
    """Yield one fault for each import, since a wrong as-at date is on every row."""
    ahead = stated_openings().filter(date__gt=register.today())
    text = _(
        "the opening balance is dated %(day)s, which is in the future, but counts today. Members with such a balance "
        "in this import: %(count)s. Undo it, and import it with the right date."
    )
    for _batch, first, count in ahead.values_list("batch_id").annotate(Min("pk"), Count("player", distinct=True)):
        figure = ahead.get(pk=first)
        assert figure.player
        yield Fault(figure.player, text % {"day": figure.date, "count": count}, row=figure)


def _erased_but_shown() -> Iterator[Fault]:
    for player in Player.objects.exclude(erased_at=None).exclude(hidden=True, **NO_DETAILS).order_by("pk"):
        text = (
            _("was erased, but has personal details again.") if player.hidden else _("was erased, but is not hidden.")
        )
        yield Fault(player, text, partial(_hide_again, player))


def _hide_again(player: Player, correction: Correction) -> None:
    Player.objects.filter(pk=player.pk).update(hidden=True, **NO_DETAILS)
    correction.record("Hid and cleared an erased record again", player)


def _impossible_rows() -> Iterator[Fault]:
    backwards = Q(ends__lt=F("starts")), _("“%s” ends before it starts.")
    stranded = Q(player__merged_into__isnull=False), _("“%s” is on a record that was merged away, so it has no effect.")
    ending = Q(kind=Status.Kind.DECEASED, ends__gte=F("starts")), _("“%s” has a last day, which a death cannot have.")
    for model, checks in ((Dues, [backwards, stranded]), (Status, [backwards, stranded, ending])):
        for condition, text in checks:
            for row in model.objects.filter(condition).select_related("player"):
                yield Fault(row.player, text % row, row=row)
    for period in Affiliation.objects.filter(ends__lt=F("starts")).select_related("club"):
        yield Fault(period.club, _("the affiliation from %s ends before it starts.") % period.starts, row=period)
