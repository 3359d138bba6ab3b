"""Pleas and reclaims: a player asks for points held over membership, pays the fee, and the secretariat decides."""

from collections.abc import Collection

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from awards.corrections.base import current_record, start_correction
from awards.corrections.held import held_awards, require_unexpired
from awards.corrections.rulings import release
from awards.models.corrections import Claim
from awards.models.results import Award
from awards.posting.announcements import compose_message
from awards.posting.holds import MEMBERSHIP
from registry import access, audit
from registry.access import Visitor
from registry.fees.charges import cancel_if_unpaid, is_settled, raise_charge
from registry.fees.dues import standing_of
from registry.locking import locked_row
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import notify, notify_secretariat
from rulesets.policy import Claims
from rulesets.refusal import Finding, Refusal
from tournaments.models.events import Event

State = Claim.State


def terms_of(register: Register) -> Claims:
    """Return the claim rules of today's rulebook. An award's expiry still follows the rulebook that scored it."""
    if terms := register.edition.book.policy.claims:
        return terms
    raise Refusal(_("The rulebook provides no way to claim held points."))


def may_claim(user: Visitor, player: Player) -> bool:
    """A player may claim, and so may an officer who has their written request."""
    return access.is_self(user, player) or access.may_manage(user, player)


def claimable(player: Player) -> QuerySet[Award]:
    """Return the held awards that the player has not claimed.

    Expired ones are included, so a refusal can give the date.
    """
    waiting = Event.objects.filter(pk__in=player.claims.filter(state=State.WAITING).values("events"))
    return held_awards().filter(player=player, hold__in=MEMBERSHIP).exclude(revision__event__in=waiting)


def awards_in(claim: Claim) -> QuerySet[Award]:
    """Return the awards that granting the claim would release now."""
    return held_awards().filter(player=claim.player_id, hold__in=MEMBERSHIP, revision__event__in=claim.events.all())


def already_granted(player: Player) -> QuerySet[Event]:
    """Return the events of the player's granted claims. Release 1 paid nothing for one that was then void."""
    return Event.objects.filter(pk__in=player.claims.filter(state=State.GRANTED).values("events"))


def void_events(claim: Claim) -> QuerySet[Event]:
    return claim.events.filter(posted__void=True)


def obstacle_to_granting(claim: Claim) -> str:
    """Return why granting the claim would release nothing, or ''."""
    if awards_in(claim).exists():
        return ""
    if void := ", ".join(event.name for event in void_events(claim)):
        text = _("There are no points to release while %s is void. Grant this once it is restored, with no new fee.")
        return text % void
    return _("These events no longer hold any of this player's points over membership, so there is none to release.")


def _awards_before_voiding(claim: Claim) -> QuerySet[Award]:
    """Return the held awards that the claim's void events last had. A restored event takes over their rulings."""
    last = void_events(claim).annotate(last=Max("revisions__awards__revision")).values("last")
    return Award.objects.filter(revision__in=last, player=claim.player_id, hold__in=MEMBERSHIP)


def make_claim(actor: User, player: Player, events: Collection[Event], grounds: str) -> Claim:
    access.require(may_claim(actor, player))
    with locked_row(player) as register:
        player, terms, today = current_record(player), terms_of(register), register.today()
        awards = list(claimable(player).filter(revision__event__in=events))
        if not events or {award.revision.event_id for award in awards} != {event.pk for event in events}:
            raise Refusal(_("Choose events whose points are held over membership, and have not been asked for."))
        for award in awards:
            require_unexpired(award, today)
        _require_within_limit(terms, player, events)
        _require_standing(register, terms, player)
        new = len(set(events) - set(already_granted(player)))
        quantity = new if terms.fee_per == "award" else 1
        charge = raise_charge(register, "claim", player=player, quantity=quantity) if new else None
        claim = player.claims.create(grounds=audit.require_reason(grounds), made_by=actor, made_on=today, charge=charge)
        claim.events.set(events)
        audit.record(actor, "Asked for held points", claim, claim.grounds)
        subject, path = _("%s asks for held points") % player, f"/corrections/claims/{claim.pk}/"
        notify_secretariat(subject, claim.grounds, path)
    return claim


def grant_claim(actor: User, claim: Claim, reason: str) -> None:
    """Release the claimed awards. A claim that was made in time can be granted after its awards have expired."""
    access.require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        claim = claim.still_waiting()
        correction.require_not_own(claim.player)
        if obstacle := obstacle_to_granting(claim):
            raise Refusal(obstacle)
        if not is_settled(claim.charge):
            raise Refusal(
                Finding("fee-unpaid", _("The fee has not been recorded as paid."), terms_of(correction.register).clause)
            )
        _require_standing(correction.register, terms_of(correction.register), claim.player)
        claimed = (*awards_in(claim), *_awards_before_voiding(claim))
        for award in {(each.revision_id, each.position): each for each in claimed}.values():
            release(correction, award)
        correction.rejudge(Q(player=claim.player_id, revision__event__in=claim.events.all()))
        claim.decide(actor, State.GRANTED, correction.reason)
        correction.record("Granted a claim", claim)
        correction.tell(_("Your %s has been granted") % terms_of(correction.register).word, claim.player_id)


def refuse_claim(actor: User, claim: Claim, reason: str) -> None:
    access.require_secretariat(actor)
    reason = audit.require_reason(reason)
    with locked_row(claim.player) as register:
        claim = claim.still_waiting()
        claim.decide(actor, State.REFUSED, reason)
        cancel_if_unpaid(claim.charge)
        audit.record(actor, "Refused a claim", claim, reason)
        notify(
            Topic.RECORD,
            [compose_message(claim.player, _("Your %s has been refused") % terms_of(register).word, reason)],
        )


def _require_within_limit(terms: Claims, player: Player, events: Collection[Event]) -> None:
    """Refuse a claim for too many tournaments. Earlier claims count too, so splitting one does not avoid the limit."""
    since = player.claims.exclude(state=State.REFUSED).filter(made_on__gte=min(event.date for event in events))
    asked = [*events, *Event.objects.filter(pk__in=since.values("events"))]
    tournaments = {event.tournament_id or event.code for event in asked}
    if terms.most_tournaments and len(tournaments) > terms.most_tournaments:
        text = _("Points from at most %(most)s tournaments can be won back, and this would make %(count)s.")
        raise Refusal(
            Finding("too-many", text % {"most": terms.most_tournaments, "count": len(tournaments)}, terms.clause)
        )


def _require_standing(register: Register, terms: Claims, player: Player) -> None:
    if player.guest or player.declined:
        raise Refusal(Finding("unregistered", _("Only a registered player can be given points."), terms.clause))
    if terms.needs_dues_cleared and standing_of(register, player).lapsed:
        raise Refusal(Finding("dues-owed", _("The dues must be cleared first."), terms.clause))
