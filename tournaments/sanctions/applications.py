"""Applying for a tournament, and changing, granting, refusing or cancelling it."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Visitor, require
from registry.fees.charges import cancel_if_unpaid, raise_charge
from registry.locking import Subject, locked
from registry.models.fees import Charge
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal
from tournaments.models.calendar import Addition, PlannedEvent, Tournament
from tournaments.permissions import SENDERS, may_send_for
from tournaments.sanctions import additions, notices
from tournaments.sanctions.fixtures import sent_results
from tournaments.sanctions.matching import gather_results
from tournaments.sanctions.terms import SanctionTerms, needs_no_decision, prepare, terms_of

State = Tournament.State
# An edit never sets these fields, so `change` reloads them once it holds the lock.
NOT_EDITED = (
    *("applicant", "applied_on", "state", "announced", "reason", "charge"),
    *("reminders", "reminded_on", "prospectus", "sequence"),
)


def may_change(user: Visitor, tournament: Tournament) -> bool:
    theirs = user.pk == tournament.applicant_id and bool(access.offices(user, *SENDERS))
    return theirs or access.holds_office_over(user, access.KEEPERS, tournament.region, tournament.club)


def tournaments_visible_to(user: Visitor) -> QuerySet[Tournament]:
    """Return the tournaments whose application, fee and decision the user may see."""
    if not user.is_authenticated or not access.offices(user):
        return Tournament.objects.none()
    return Tournament.objects.filter(Q(applicant=user) | Q(director=user) | access.scope(user))


def awaiting_decision(among: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Applications, and tournaments with an addition, the longest waiting first."""
    added = Addition.objects.filter(tournament=OuterRef("pk"), state=Addition.State.WAITING).values("applied_on")
    found = among.annotate(added_on=Subquery(added)).filter(Q(state=State.APPLIED) | Q(added_on__isnull=False))
    return found.order_by(Coalesce("added_on", "applied_on"), "pk")


def apply(actor: User, tournament: Tournament, plans: Sequence[PlannedEvent]) -> Tournament:
    """Save an application from an unsaved tournament and its events. A repeat returns the first one."""
    with locked(Subject.CALENDAR) as register:
        prepare(register, tournament, plans)
        require(may_send_for(actor, tournament.region, tournament.club), _("You may not apply for that host."))
        same = {name: getattr(tournament, name) for name in ("name", "starts", "region", "club")}
        for twin in Tournament.objects.filter(**same, state__in=[State.APPLIED, State.GRANTED]):
            if _granted_for(twin, list(twin.plans.all())) == _granted_for(tournament, plans):
                return twin
        tournament.applicant, tournament.applied_on = actor, register.today()
        _store(tournament, plans)
        audit.record(actor, "Applied for a place on the calendar", tournament)
        _consider(register, actor, tournament, plans)
        return tournament


def change(actor: User, tournament: Tournament, plans: Sequence[PlannedEvent]) -> Tournament:
    """Change a tournament.

    Added events or days need their own decision, and a new host or dates need one on the whole.
    """
    with locked(Subject.CALENDAR) as register:
        before = Tournament.objects.get(pk=tournament.pk)
        require(may_change(actor, before), _("You may not change this tournament."))
        if before.state == State.CANCELLED:
            raise Refusal(_("This tournament has been cancelled. Apply again."))
        tournament.refresh_from_db(fields=NOT_EDITED)
        prepare(register, tournament, plans)
        if tournament.host != before.host:
            require(may_send_for(actor, tournament.region, tournament.club), _("You may not apply for that host."))
        earlier, addition = list(before.plans.all()), None
        if split := additions.split_plans(before, tournament, plans):
            plans, added = split
            addition = addition_for(register, before, tournament, added)
            tournament.starts, tournament.ends = (
                max(tournament.starts, before.starts),
                min(tournament.ends, before.ends),
            )
        elif tournament.starts < before.starts or tournament.host != before.host or _kinds(plans) - _kinds(earlier):
            tournament.applied_on = register.today()
        _store(tournament, plans)
        was, now = _summary(before, earlier), _summary(tournament, plans)
        changes = {label: (was[label], now[label]) for label in was if was[label] != now[label]}
        audit.record(actor, "Changed the tournament", tournament, changes=changes)
        if addition:
            additions.propose(register, actor, addition)
        else:
            additions.close(additions.waiting_addition(tournament), Addition.State.WITHDRAWN)
        if not split:
            _consider(register, actor, tournament, plans)
        gather_results(tournament)
        return tournament


def addition_for(
    register: Register, before: Tournament, after: Tournament, added: Sequence[PlannedEvent]
) -> Addition | None:
    """Build the unsaved addition for a change, or return None if it adds no event and no day."""
    if not added and before.starts <= after.starts and after.ends <= before.ends:
        return None
    addition = Addition(tournament=after, starts=after.starts, ends=after.ends, applied_on=register.today())
    addition.set_plans(added)
    return addition


def grant(actor: User, tournament: Tournament, reason: str = "", waiving: Sequence[str] = ()) -> None:
    """Grant it, or its addition. `waiving` names the codes of the problems that the officer sets aside."""
    access.require_secretariat(actor, _("Only the %(office)s decides on an application."))
    with locked(Subject.CALENDAR) as register:
        tournament.refresh_from_db()
        addition, plans = additions.waiting_addition(tournament), list(tournament.plans.all())
        if addition:
            errors = additions.terms_of_addition(register, addition, plans).errors
        elif tournament.state == State.GRANTED:
            return
        else:
            _require_undecided(tournament)
            errors = terms_of(register, tournament, plans).errors
        if standing := [finding for finding in errors if finding.code not in waiving]:
            raise Refusal(standing)
        for finding in errors:
            audit.record(actor, f"Waived: {finding.message}", tournament, audit.require_reason(reason))
        if addition:
            additions.accept(addition, reason.strip())
            audit.record(actor, "Granted the addition", tournament, reason.strip())
            notices.tell_applicant(actor, tournament, _("the addition is on the calendar"), reason.strip())
        else:
            _decide(actor, tournament, State.GRANTED, reason.strip())


def refuse(actor: User, tournament: Tournament, reason: str) -> None:
    access.require_secretariat(actor, _("Only the %(office)s decides on an application."))
    with locked(Subject.CALENDAR):
        tournament.refresh_from_db()
        if addition := additions.waiting_addition(tournament):
            additions.close(addition, Addition.State.REFUSED, audit.require_reason(reason))
            audit.record(actor, "Refused the addition", tournament, addition.reason)
            notices.tell_applicant(
                actor, tournament, _("the addition is refused, and the rest stands"), addition.reason
            )
        else:
            _require_undecided(tournament)
            _decide(actor, tournament, State.REFUSED, audit.require_reason(reason))


def cancel(actor: User, tournament: Tournament, reason: str) -> None:
    with locked(Subject.CALENDAR):
        tournament.refresh_from_db()
        require(may_change(actor, tournament), _("You may not change this tournament."))
        if sent_results(Q(event__tournament=tournament)):
            raise Refusal(_("Results have been sent for this tournament. Remove the events that were not played."))
        if tournament.state != State.CANCELLED:
            _decide(actor, tournament, State.CANCELLED, audit.require_reason(reason))
            additions.close(additions.waiting_addition(tournament), Addition.State.WITHDRAWN)


def _store(tournament: Tournament, plans: Sequence[PlannedEvent]) -> None:
    tournament.save_revised()
    for plan in plans:
        plan.save()
    tournament.plans.exclude(pk__in=[plan.pk for plan in plans]).delete()


def _kinds(plans: Sequence[PlannedEvent]) -> Counter[object]:
    return Counter((plan.scale_key, plan.form) for plan in plans)


def _granted_for(tournament: Tournament, plans: Sequence[PlannedEvent]) -> Counter[object]:
    setting = tournament.host, tournament.starts, tournament.ends
    return Counter((setting, plan.date, plan.scale_key, plan.form, plan.category) for plan in plans)


def _summary(tournament: Tournament, plans: Sequence[PlannedEvent]) -> dict[str, object]:
    events = "; ".join(f"{plan.name} ({plan.date}, {plan.scale_key}, {plan.form})" for plan in plans)
    days = f"{tournament.starts} – {tournament.ends}"
    return {"Name": tournament.name, "Host": tournament.host, "Days": days, "Events": events}


def _consider(register: Register, actor: User, tournament: Tournament, plans: Sequence[PlannedEvent]) -> None:
    """Raise the fee, then list the tournament at once or leave it for the secretariat to decide."""
    terms = terms_of(register, tournament, plans)
    _charge(register, actor, tournament, terms)
    if needs_no_decision(actor, tournament, plans, terms):
        _decide(actor, tournament, State.GRANTED, "", action="Listed, since it needs no decision")
        notices.tell_host(actor, tournament, plans)
    else:
        tournament.state, tournament.reason = State.APPLIED, ""
        tournament.save()
        notices.tell_secretariat(
            actor, tournament, _("%(who)s has applied for its place on the calendar.") % {"who": actor}
        )


def _charge(register: Register, actor: User, tournament: Tournament, terms: SanctionTerms) -> None:
    charge = tournament.charge
    topped_up = tournament.additions.filter(state=Addition.State.GRANTED, charge__fee=terms.fee).exists()
    if topped_up and not additions.further_fee(tournament, terms):
        return
    if charge is None or charge.fee != terms.fee or charge.state == Charge.State.CANCELLED:
        cancel_if_unpaid(charge)
        payer = str(tournament.host or "")
        tournament.charge = raise_charge(register, terms.fee, user=actor, payer=payer, about=tournament.name)


def _require_undecided(tournament: Tournament) -> None:
    if tournament.state != State.APPLIED:
        raise Refusal(_("This tournament is not awaiting a decision."))


def _decide(actor: User, tournament: Tournament, state: Tournament.State, reason: str, action: str = "") -> None:
    tournament.state, tournament.reason = state, reason
    tournament.announced |= state == State.GRANTED
    tournament.save_revised()
    if state != State.GRANTED:
        cancel_if_unpaid(tournament.charge)
    gather_results(tournament)
    audit.record(actor, action or state.value.capitalize(), tournament, reason)
    notices.tell_applicant(actor, tournament, state.label.lower(), reason)
