"""Rulings on one seat of a posted event: whose award it is, and whether it is paid."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from awards.corrections.base import Correction, current_record, start_correction
from awards.corrections.held import UNIDENTIFIED, require_unexpired
from awards.corrections.rechecking import judge_membership
from awards.models.results import Award, Ruling, Unpaid
from awards.posting.holds import MEMBERSHIP, Verdict
from registry.access import require_secretariat
from registry.models.players import Player
from registry.models.users import User
from registry.players.facts import Hold, status_holds_on
from rulesets.refusal import Refusal
from tournaments.models.events import Revision


def move_awards(actor: User, awards: Sequence[Award], player: Player, reason: str) -> None:
    """Give these seats to the player who really sat in them, as one correction with one notice.

    An award is held if the player could not earn points that day.
    """
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        player = current_record(player)
        correction.require_not_own(player)
        for award in awards:
            _move_seat(correction, _as_stored(award), player)
        held = sum(bool(_as_stored(award).hold) for award in awards)
        if len(awards) > 1 and held:
            headline = _("Results in %(count)s events now belong to %(id)s, and the awards of %(held)s are held")
        elif len(awards) > 1:
            headline = _("Results in %(count)s events have been credited to %(id)s")
        elif held:
            headline = _("An award in %(event)s now belongs to %(id)s, and is held")
        else:
            headline = _("An award in %(event)s has been credited to %(id)s")
        correction.tell(
            headline % {"event": awards[0].revision.name, "id": player.number, "count": len(awards), "held": held}
        )


def _move_seat(correction: Correction, award: Award, player: Player) -> None:
    revision, former = award.revision, award.player
    if revision.awards.filter(player=player).exists():
        raise Refusal(_("%s already has a place in this event. To change places, amend the result.") % player)
    if award.hold in UNIDENTIFIED:
        require_unexpired(award, correction.register.today())
    ruling = Ruling.objects.create(assigned=player, actor=correction.actor, reason=correction.reason)
    _awards_of_seat(award).update(player=player, merged_from=None, ruling=ruling)
    judge_membership(correction.register, player, _awards_of_seat(award))
    both = [player, former] if former else [player]
    correction.rejudge(Q(revision=revision, player__in=both))
    correction.touch({each.pk: revision.date for each in both})
    for subject in (revision.event, *both):
        change = {revision.event.code: (former.number if former else None, player.number)}
        correction.record("Moved an award" if former else "Identified a player", subject, change)
    correction.concerned.update(each.pk for each in both)


def withhold_awards(actor: User, awards: Sequence[Award], reason: str) -> None:
    """Withhold awards that were credited to the wrong member, where no other member played in the seat."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        for award in map(_as_stored, awards):
            _give_verdict(correction, award, Verdict.WITHHELD, "Withheld an award")
            correction.rejudge(Q(revision=award.revision, player=award.player_id))
        correction.tell(_("Awards that were credited to you by mistake have been withheld"))


def rule_on(actor: User, award: Award, reason: str, *, pay: bool, withhold_partners: bool = False) -> None:
    """Pay or withhold a seat's award. The others of its pair or team keep theirs, unless those are withheld too."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        award = _as_stored(award)
        if award.player_id is None:
            raise Refusal(_("Say first who this player is."))
        entry = award.revision.awards.filter(entry=award.entry).exclude(player=None)
        partners = {each.seat: each for each in entry.exclude(seat=award.seat)} if withhold_partners else {}
        if pay:
            _require_releasable(correction, award)
            release(correction, award)
        for each in [*partners.values(), *([] if pay else [award])]:
            _give_verdict(correction, each, Verdict.WITHHELD, "Withheld an award")
        correction.rejudge(
            Q(revision=award.revision, player__in=[each.player_id for each in (award, *partners.values())])
        )
        correction.tell(_outcome(_as_stored(award), partners=bool(partners)) % {"event": award.revision.name})


def release(correction: Correction, award: Award) -> None:
    """Lift the award's current hold, and no other. The caller then rejudges the player's awards in the event."""
    verdict = ""  # no verdict is needed if the award was only withheld
    if award.hold in MEMBERSHIP:
        verdict = Verdict.RELEASED if award.verdict == Verdict.CLEARED else Verdict.EXCUSED
    elif status_holds_on([award.player_id or 0], award.date):
        verdict = Verdict.RELEASED if award.verdict == Verdict.EXCUSED else Verdict.CLEARED
    _give_verdict(correction, award, verdict, "Released an award")


def _give_verdict(correction: Correction, award: Award, verdict: str, action: str) -> None:
    assigned = award.ruling.assigned if award.ruling else None
    ruling = Ruling.objects.create(assigned=assigned, verdict=verdict, actor=correction.actor, reason=correction.reason)
    _awards_of_seat(award).update(ruling=ruling)
    correction.record(
        action, award, {award.revision.event.code: (award.get_hold_display(), ruling.get_verdict_display())}
    )
    correction.concerned.update(filter(None, [award.player_id]))


def _outcome(award: Award, *, partners: bool) -> str:
    """Return the subject of the notice about a ruling. Partners get the same one, so it must be true for them too."""
    if award.hold == Unpaid.WITHHELD:
        return _("Your award in %(event)s has been withheld")
    if partners:
        return _("There is a ruling on the awards of your pair or team in %(event)s")
    if award.hold:
        return _("One hold on your award in %(event)s is lifted, but another remains")
    return _("Your award in %(event)s has been released")


def _require_releasable(correction: Correction, award: Award) -> None:
    correction.require_not_own(award.player)
    if not award.hold:
        raise Refusal(_("This award is not held."))
    if award.hold == Hold.DECEASED:
        raise Refusal(_("This player is recorded as having died. Move the award, or undo the record of the death."))
    if award.hold == Unpaid.DUPLICATE:
        raise Refusal(_("This person is paid for another place in the event, and an event counts once."))
    require_unexpired(award, correction.register.today())


def _as_stored(award: Award) -> Award:
    """Reload the seat's award, preferring a held one and then one of the same day.

    Refuse if the event was corrected.
    """
    rows = _awards_of_seat(award).filter(revision__state=Revision.State.POSTED)
    found = max(rows, key=lambda row: (bool(row.hold), row.date == award.date, row.hundredths), default=None)
    if found is None:
        raise Refusal(_("The event has been corrected since. Open it again, and choose the award there."))
    return found


def _awards_of_seat(award: Award) -> QuerySet[Award]:
    return Award.objects.filter(revision=award.revision_id, entry=award.entry, seat=award.seat)
