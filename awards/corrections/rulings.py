"""Rulings on one seat of a posted event: whose award it is, and whether it is paid."""

import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from awards.corrections.act import Act, correction, present_record, require_secretariat
from awards.corrections.held import UNIDENTIFIED, expired, require_unexpired
from awards.models.results import Award, Ruling, Unpaid
from registry.dated import Hold, holds_on
from registry.models.players import Player
from registry.models.users import User
from rulesets.refusal import Refusal
from tournaments.models.events import Revision

Verdict = Ruling.Verdict


def move_award(actor: User, award: Award, player: Player, reason: str) -> None:
    """Give the seat to the player who really sat in it. It is held if they could not earn points that day."""
    require_secretariat(actor)
    with correction(actor, reason) as act:
        award, player = _standing(award), present_record(player)
        act.require_not_own(player)
        revision, former = award.revision, award.player
        if revision.awards.filter(player=player).exists():
            raise Refusal(_("%s already has a place in this event. To change places, amend the result.") % player)
        if award.hold in UNIDENTIFIED:
            require_unexpired(award, act.register.today())
        _seat(award).update(
            player=player,
            merged_from=None,
            first_hold=holds_on(act.register, [player], revision.date).get(player.pk, ""),
            ruling=Ruling.objects.create(assigned=player, actor=actor, reason=act.reason),
        )
        both = [player, former] if former else [player]
        act.rejudge(Q(revision=revision, player__in=both))
        act.touch({each.pk: revision.date for each in both})
        for subject in (revision.event, *both):
            change = {revision.event.code: (former.number if former else None, player.number)}
            act.record("Moved an award" if former else "Identified a player", subject, change)
        headline = _("An award in %(event)s has been credited to %(id)s")
        act.tell(headline % {"event": revision.name, "id": player.number}, *(each.pk for each in both))


def rule_on(actor: User, award: Award, verdict: str, reason: str, *, withhold_partners: bool = False) -> None:
    """Pay or withhold a seat's award. The others of its pair or team keep theirs, unless those are withheld too."""
    require_secretariat(actor)
    with correction(actor, reason) as act:
        award = _standing(award)
        if award.player_id is None:
            raise Refusal(_("Say first who this player is."))
        if verdict == Verdict.RELEASED:
            _require_releasable(act, award)
        entry = award.revision.awards.filter(entry=award.entry).exclude(player=None)
        partners = {each.seat: each for each in entry.exclude(seat=award.seat)} if withhold_partners else {}
        give_verdict(act, award, Verdict(verdict))
        for partner in partners.values():
            give_verdict(act, partner, Verdict.WITHHELD)
        act.rejudge(Q(revision=award.revision, player__in=[each.player_id for each in (award, *partners.values())]))
        act.tell(_("There is a ruling on your award in %s") % award.revision.name)


def recheck_holds(actor: User, player: Player, since: datetime.date, reason: str) -> None:
    """Judge the player's awards anew, after dues or discipline for those days were entered late or taken back."""
    with correction(actor, reason) as act:
        whose = Q(player=player, revision__date__gte=since)
        awards = Award.objects.filter(whose, revision__state=Revision.State.POSTED).exclude(expired(act.register))
        for day in set(awards.values_list("revision__date", flat=True)):
            awards.filter(revision__date=day).update(
                first_hold=holds_on(act.register, [player], day).get(player.pk, "")
            )
        act.rejudge(whose)
        if act.touched:
            act.record("Judged held awards anew", player)
        act.tell(_("Your awards have been looked at again"))


def give_verdict(act: Act, award: Award, verdict: Verdict) -> None:
    """The caller rejudges the player's awards in the event."""
    assigned = award.ruling.assigned if award.ruling else None
    ruling = Ruling.objects.create(assigned=assigned, verdict=verdict, actor=act.actor, reason=act.reason)
    _seat(award).update(ruling=ruling)
    action = "Released an award" if verdict == Verdict.RELEASED else "Withheld an award"
    act.record(action, award, {award.revision.event.code: (award.get_hold_display(), verdict.label)})
    act.concerned.update(filter(None, [award.player_id]))


def _require_releasable(act: Act, award: Award) -> None:
    act.require_not_own(award.player)
    if not award.hold:
        raise Refusal(_("This award is not held."))
    if award.hold == Hold.DECEASED:
        raise Refusal(_("This player is recorded as having died. Move the award, or undo the record of the death."))
    if award.hold == Unpaid.DUPLICATE:
        raise Refusal(_("This person is paid for another place in the event, and an event counts once."))
    require_unexpired(award, act.register.today())


def _standing(award: Award) -> Award:
    """The seat's largest award as it is stored now, since a zero is never held."""
    found = _seat(award).filter(revision__state=Revision.State.POSTED).order_by("-hundredths").first()
    if found is None:
        raise Refusal(_("The event has been corrected since. Open it again, and choose the award there."))
    return found


def _seat(award: Award) -> QuerySet[Award]:
    return Award.objects.filter(revision=award.revision_id, entry=award.entry, seat=award.seat)
