"""Amends a rulebook from a date, or withdraws an amendment, and recalculates the events and year ends since."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec
from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec.structs import replace

from awards.closings.committing import apply_close
from awards.corrections.base import Correction, start_correction
from awards.corrections.edition_dates import touch_everyone
from awards.corrections.events import reissue
from awards.corrections.readings import touch_players_whose_closes_change
from awards.corrections.rescoring import posted_results, refusals_naming, rescore_event
from awards.ledger.grades import worked_out_grades
from awards.ledger.holdings import ranks_on
from awards.ledger.locking import locked_register
from awards.models.closings import Close
from registry import audit
from registry.access import require_secretariat
from registry.locking import Subject, lock
from registry.models.register import Amendment, Register
from registry.models.users import User
from registry.parsing.dates import EARLIEST_YEAR
from registry.wording import worded
from rulesets.amendments import Changes, award_figures, clean_changes, ranking_rules
from rulesets.figure_checks import check_figures
from rulesets.figure_list import list_figures
from rulesets.refusal import Finding, Refusal
from rulesets.stored_figures import restate_figures
from tournaments.matching.members import identify
from tournaments.models.calendar import Addition, PlannedEvent
from tournaments.models.events import Event, Revision
from tournaments.results.drafts import OPEN
from tournaments.results.review import count_facts

LONGEST_MINUTE = 200  # it is written into every working that it affects


@dataclass
class PastYearTrial:
    """Collects the problems found while an amendment is tried on past events for a preview."""

    unscored: list[str] = field(default_factory=list)  # events that the new figures would refuse, and why


def amend(actor: User, key: str, changes: Changes, starts: datetime.date, minute: str) -> Amendment:
    """Record an amendment and apply it from `starts`.

    A figure holds until a later amendment changes it. Of two amendments from one day, the last recorded wins.
    """
    require_secretariat(actor)
    minute = " ".join(audit.require_reason(minute).split())
    if len(minute) > LONGEST_MINUTE:
        raise Refusal(_("Cite the minute in at most %s letters: every working shows it.") % LONGEST_MINUTE)
    if starts.year < EARLIEST_YEAR:
        raise Refusal(_("The first day cannot be before %s.") % EARLIEST_YEAR)
    with locked_register() as register:
        before = register.amended(key, starts)
        if register.starts[key] <= starts and register.edition_for_ranks(starts).key != key:
            raise Refusal(
                _("%(book)s was no longer in force on %(day)s.")
                % {"book": before.book.citation, "day": date_format(starts)}
            )
        changes = clean_changes(before, changes)
        if is_recorded(register, key, changes, starts):
            raise Refusal(Finding("already-recorded", _("This amendment is already on record.")))
        with _changing_rules(actor, key, starts, minute) as correction:
            amendment = _record(correction, key, changes, starts)
            was = list_figures(before)
            values = {name: (was[name].text if name in was else "", value) for name, value in changes.values.items()}
            correction.record("Amended the rulebook", amendment, values)
            correction.tell(_("The rulebook has been amended from %s") % date_format(starts))
    return amendment


def is_recorded(register: Register, key: str, changes: Changes, starts: datetime.date) -> bool:
    """Whether the last amendment recorded from that day made exactly these changes."""
    same_day = [each for each in register.amendments if (each.edition, each.starts) == (key, starts)]
    return bool(same_day) and same_day[-1].decided == changes


def warnings_about(register: Register, key: str, changes: Changes, starts: datetime.date) -> list[str]:
    """Return a warning for each way in which the amendment would do less than it seems to."""
    warnings = _later_overrides(register, key, changes, starts)
    if changes.holders_keep_ranks and any(name.startswith(("weights.", "conversions.")) for name in changes.values):
        warnings.append(
            worded(_("A %(rank)s is kept only when its minimum rises, not after a new weight or conversion."))
        )
    return warnings


def _later_overrides(register: Register, key: str, changes: Changes, starts: datetime.date) -> list[str]:
    """Return a warning for each changed figure that an amendment from a later day, already on record, changes again."""
    message = _("“%(label)s” changes only until %(day)s. From that day “%(minute)s” makes it %(value)s.")
    warnings: dict[str, str] = {}
    for later in register.amendments:
        if later.edition != key or later.starts <= starts:
            continue
        figures = list_figures(register.amended(key, later.starts))
        for name in later.decided.values:
            if name in changes.values and name in figures and figures[name].text != changes.values[name]:
                about = {"label": figures[name].label, "day": date_format(later.starts), "minute": later.reason}
                warnings.setdefault(name, message % (about | {"value": figures[name].text or _("none")}))
    return list(warnings.values())


def withdraw(actor: User, amendment: Amendment, reason: str) -> None:
    """Mark an amendment as withdrawn, and recalculate the register as if it had never been made."""
    require_secretariat(actor)
    with _changing_rules(actor, amendment.edition, amendment.starts, reason) as correction:
        live = Amendment.objects.filter(pk=amendment.pk, withdrawn_at=None)
        if not live.update(withdrawn_at=timezone.now(), withdrawn_by=actor, withdrawal_reason=correction.reason):
            raise Refusal(_("This amendment has been withdrawn already."))
        correction.record("Withdrew an amendment", amendment)
        correction.tell(_("The amendment from %s has been withdrawn") % date_format(amendment.starts))


def try_on_last_year(
    trial: PastYearTrial, actor: User, key: str, changes: Changes, starts: datetime.date, minute: str
) -> None:
    """Preview a future amendment by also applying it from twelve months ago. The caller rolls this back."""
    amend(actor, key, changes, starts, minute)
    register = Register.current()
    today = register.today()
    since = today - relativedelta(years=1)
    # Repeat it on the first day of each amendment since then, which would otherwise override it.
    days = {since} | {
        each.starts for each in register.amendments if each.edition == key and since < each.starts <= today
    }
    with _changing_rules(actor, key, since, minute, trial) as correction:
        for day in sorted(days):
            known = list_figures(register.amended(key, day))
            values = {name: value for name, value in changes.values.items() if name in known}
            _record(correction, key, replace(changes, values=values, added=(), retired=()), day)


def _record(correction: Correction, key: str, changes: Changes, starts: datetime.date) -> Amendment:
    Register.objects.update(is_amended=True)
    stored = msgspec.to_builtins(changes)
    return Amendment.objects.create(
        edition=key, starts=starts, changes=stored, reason=correction.reason, actor=correction.actor
    )


@contextmanager
def _changing_rules(
    actor: User, key: str, since: datetime.date, reason: str, trial: PastYearTrial | None = None
) -> Iterator[Correction]:
    """Wrap the adding or withdrawing of an amendment, and then recalculate everything from `since` on."""
    with locked_register() as before:
        lock(Subject.YEAR_ENDS)
        before.amendments  # noqa: B018  # read now, since the caller is about to change them
        counted = {each.event_id: _count_facts(before, each) for each in _with_counted_facts(key, since)}
        with start_correction(actor, reason) as correction:
            yield correction
            register = correction.register = Register.current()
            if trial is None:
                _require_valid_figures(register, key, since)
            _relabel_events(register, key, since)
            figures_changed = _relabel_closes(before, register, key, since)
            if _ladders(before, key, since, register) != _ladders(register, key, since, before):
                correction.touch(touch_everyone(since))
            else:
                touch_players_whose_closes_change(correction, since)
            _rescore(correction, before, key, since, trial)
        if correction.touched or figures_changed:
            _restate_fixed_closes(register, actor, since, correction.reason)
            _recount_facts(correction, key, since, counted)


def _days(key: str, since: datetime.date, *registers: Register) -> list[datetime.date]:
    """Return `since`, and each later day on which the edition's figures change."""
    starts = {each.starts for register in registers for each in register.amendments if each.edition == key}
    return sorted({since} | {day for day in starts if day > since})


def _ladders(register: Register, key: str, since: datetime.date, other: Register) -> list[object]:
    return [ranking_rules(register.amended(key, day)) for day in _days(key, since, register, other)]


def _require_valid_figures(register: Register, key: str, since: datetime.date) -> None:
    """Refuse the change if the figures would be invalid on `since`, or once a later amendment is applied."""
    for day in _days(key, since, register):
        try:
            check_figures(register.amended(key, day))
        except Refusal as refusal:
            if day == since:
                raise
            message = _("The amendment from %(day)s would then make no sense. Withdraw it first. %(why)s")
            raise Refusal(message % {"day": date_format(day), "why": refusal}) from refusal


def _relabel_events(register: Register, key: str, since: datetime.date) -> None:
    """Store on each event the amendments in force on its date. A superseded revision keeps those it was scored on."""
    days = _days(key, since, register)
    for first, after in zip(days, [*days[1:], datetime.date.max], strict=True):
        edition, within = register.amended(key, first), {"edition_key": key, "date__gte": first, "date__lt": after}
        revisions = Revision.objects.filter(**within).exclude(state=Revision.State.SUPERSEDED)
        live = revisions.filter(state__in=[*OPEN, Revision.State.POSTED], void=False)
        if stranded := live.exclude(scale_key__in=edition.open_scales).first():
            message = _(
                "%(event)s (%(day)s) is a “%(scale)s”, which there would then not be. Amend, void or withdraw it first."
            )
            raise Refusal(
                message % {"event": stranded.name, "day": date_format(stranded.date), "scale": stranded.scale.title}
            )
        for rows in (revisions, Event.objects.filter(**within), PlannedEvent.objects.filter(**within)):
            rows.filter(scale_key__in=edition.book.scales).update(amendments=edition.amendments)
    for addition in Addition.objects.filter(state=Addition.State.WAITING):
        plans = addition.plans()
        for plan in plans:
            if plan.scale_key in (edition := register.amended(plan.edition_key, plan.date)).book.scales:
                plan.edition = edition
        addition.set_plans(plans)
        addition.save(update_fields=["events"])


def _relabel_closes(before: Register, register: Register, key: str, since: datetime.date) -> bool:
    """Give closes the figures of their dates. Says whether those of any closing differ, committed or not."""
    for close in Close.objects.filter(edition_key=key, date__gte=since):
        old, close.edition = before.amended(key, close.date), register.amended(key, close.date)
        if close.closing_figures:
            close.closing_figures = restate_figures(close.closing_figures, close.key, old, close.edition)
        close.save(update_fields=["amendments", "closing_figures"])
    return any(
        before.amended(key, day).amendable_data().closings != register.amended(key, day).amendable_data().closings
        for day in _days(key, since, before, register)
    )


def _rescore(
    correction: Correction, before: Register, key: str, since: datetime.date, trial: PastYearTrial | None
) -> None:
    for revision in posted_results(date__gte=since, edition_key=key):
        old, scale = before.amended(key, revision.date), revision.scale_key
        if award_figures(old, scale) == award_figures(revision.edition, scale):
            continue
        if trial is None:
            rescore_event(correction, revision)
            continue
        try:
            with transaction.atomic():
                rescore_event(correction, revision)
        except Refusal as refusal:
            trial.unscored.append(f"{revision.name}, {date_format(revision.date)}: {refusal.__cause__}")


def _restate_fixed_closes(register: Register, actor: User, since: datetime.date, reason: str) -> None:
    """Restate the closes that normally wait for an officer's decision.

    A backdated amendment counts as that decision.
    """
    for close in Close.objects.committed().filter(date__gte=since):
        if not close.terms.restates_itself:
            if affected := apply_close(register, close, actor, reason):
                audit.record(actor, _("Restated %s") % close, close, reason, {_("Players affected"): (None, affected)})
            close.save()


def _with_counted_facts(key: str, since: datetime.date) -> Iterator[Revision]:
    posted = Revision.objects.filter(state=Revision.State.POSTED, date__gte=since, edition_key=key)
    return posted_results(pk__in=[pk for pk, facts in posted.values_list("pk", "counted_facts") if facts])


def _count_facts(register: Register, revision: Revision) -> dict[str, str]:
    return count_facts(revision, identify(register, revision.result, revision.date, ranks_on, worked_out_grades))


def _recount_facts(done: Correction, key: str, since: datetime.date, counted: dict[int, dict[str, str]]) -> None:
    """Score again, oldest first, each event whose count of players' grades or ranks the amendment has changed."""
    for revision in _with_counted_facts(key, since):
        facts = _count_facts(done.register, revision)
        if facts not in (counted.get(revision.event_id), revision.counted_facts):
            with start_correction(done.actor, done.reason) as correction, refusals_naming(revision):
                reissue(correction, revision, counted_facts=facts)
                correction.tell(done.headline)
            _restate_fixed_closes(done.register, done.actor, revision.date, done.reason)
