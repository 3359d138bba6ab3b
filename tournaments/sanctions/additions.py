"""Adds events and days to a tournament on the calendar. Only the addition waits for a decision.

These are steps of the services in `applications`, which check permission and hold the calendar's lock.
"""

import copy
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from registry import audit
from registry.fees.charges import cancel_if_unpaid, raise_charge
from registry.models.fees import Charge
from registry.models.register import Register
from registry.models.users import User
from tournaments.models.calendar import Addition, PlannedEvent, Tournament
from tournaments.sanctions import notices
from tournaments.sanctions.matching import gather_results
from tournaments.sanctions.quotas import period_of, quotas_for
from tournaments.sanctions.terms import SanctionTerms, needs_no_decision, terms_of

State = Addition.State


def waiting_addition(tournament: Tournament) -> Addition | None:
    return tournament.additions.filter(state=State.WAITING).first() if tournament.pk else None


def split_plans(
    before: Tournament, after: Tournament, plans: Sequence[PlannedEvent]
) -> tuple[list[PlannedEvent], list[PlannedEvent]] | None:
    """The events that are already granted, and the new ones. None if the whole tournament needs a decision."""
    longer = after.starts <= before.starts and before.ends <= after.ends
    shorter = before.starts <= after.starts and after.ends <= before.ends
    if before.state != Tournament.State.GRANTED or after.host != before.host or not (longer or shorter):
        return None
    unclaimed, kept = list(before.plans.all()), set()
    for is_same in (_on_same_day, _in_same_quota_periods):
        for index, plan in enumerate(plans):
            earlier = next((old for old in unclaimed if is_same(old, plan)), None)
            if earlier and index not in kept and before.starts <= plan.date <= before.ends:
                unclaimed.remove(earlier)
                kept.add(index)
    added = [plan for index, plan in enumerate(plans) if index not in kept]
    return ([plans[index] for index in sorted(kept)], added) if kept else None


def _kind(plan: PlannedEvent) -> tuple[str, str, str]:
    return plan.scale_key, plan.form, plan.category


def _on_same_day(old: PlannedEvent, new: PlannedEvent) -> bool:
    return _kind(old) == _kind(new) and old.date == new.date


def _in_same_quota_periods(old: PlannedEvent, new: PlannedEvent) -> bool:
    quotas = quotas_for(new.edition.book.policy, new.scale_key)
    return _kind(old) == _kind(new) and all(period_of(each, old.date) == period_of(each, new.date) for each in quotas)


def terms_of_addition(register: Register, addition: Addition, granted: Sequence[PlannedEvent]) -> SanctionTerms:
    """Work out an addition's terms, with only the extra fee.

    If it adds only days, the existing events are checked again.
    """
    proposed = copy.copy(addition.tournament)
    proposed.starts, proposed.ends = addition.starts, addition.ends
    proposed.applied_on, proposed.charge = addition.applied_on, addition.charge
    added, granted = addition.plans(), [copy.copy(plan) for plan in granted]
    for plan in (*added, *granted):
        plan.tournament = proposed
    terms = terms_of(register, proposed, added, granted) if added else terms_of(register, proposed, granted)
    owed = further_fee(addition.tournament, terms) if added else 0
    return replace(terms, fee=terms.fee if owed else "", hundredths=owed)


def further_fee(tournament: Tournament, terms: SanctionTerms) -> int:
    """Return an addition's fee in hundredths: the tournament's highest fee, less what has already been charged."""
    granted = tournament.additions.filter(state=State.GRANTED).select_related("charge")
    charges = [tournament.charge, *(each.charge for each in granted)]
    raised = sum(charge.hundredths for charge in charges if charge and charge.state != Charge.State.CANCELLED)
    return max(terms.hundredths - raised, 0)


def propose(register: Register, actor: User, proposal: Addition) -> None:
    """Save an addition, replacing any that was waiting.

    One that needs no sanction and breaks no rule is listed at once.
    """
    tournament, granted = proposal.tournament, list(proposal.tournament.plans.all())
    earlier = waiting_addition(tournament)
    if earlier and (earlier.starts, earlier.ends, earlier.events) == (proposal.starts, proposal.ends, proposal.events):
        return
    if earlier:
        proposal.pk, proposal.charge = earlier.pk, earlier.charge
        if (
            list(map(_kind, earlier.plans())) == list(map(_kind, proposal.plans()))
            and earlier.starts <= proposal.starts
        ):
            proposal.applied_on = earlier.applied_on
    terms = terms_of_addition(register, proposal, granted)
    owed = terms.hundredths
    if proposal.charge is None or proposal.charge.hundredths != owed:
        cancel_if_unpaid(proposal.charge)
        payer = str(tournament.host or "")
        proposal.charge = raise_charge(register, terms.fee, user=actor, payer=payer, amount=owed, about=tournament.name)
    proposal.save()
    plans = proposal.plans() or granted
    if needs_no_decision(actor, tournament, plans, terms_of_addition(register, proposal, granted)):
        accept(proposal)
        audit.record(actor, "Listed an addition, which needs no decision", tournament, changes=_summary(proposal))
        notices.tell_host(actor, tournament, plans)
    else:
        audit.record(actor, "Applied for an addition", tournament, changes=_summary(proposal))
        notices.tell_secretariat(actor, tournament, _("%(who)s has applied to add to it.") % {"who": actor})


def accept(addition: Addition, reason: str = "") -> None:
    tournament = addition.tournament
    tournament.starts, tournament.ends = addition.starts, addition.ends
    tournament.save_revised()
    PlannedEvent.objects.bulk_create(addition.plans())
    close(addition, State.GRANTED, reason)
    gather_results(tournament)


def close(addition: Addition | None, state: Addition.State, reason: str = "") -> None:
    if addition:
        addition.state, addition.reason = state, reason
        addition.save()
        if state != State.GRANTED:
            cancel_if_unpaid(addition.charge)


def _summary(addition: Addition) -> dict[str, tuple[object, object]]:
    return {"Added": ("", str(addition))}
