"""Merging two records of one person, and undoing it. The duplicate stays, empty, so that its ID still resolves."""

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from awards.corrections import merged_facts
from awards.corrections.base import Correction, current_record, start_correction
from awards.corrections.deaths import close_account, reopen_account
from awards.corrections.merged_points import settle_records
from awards.corrections.rechecking import days_in_good_standing, judge_membership
from awards.ledger.openings import touch_every_year
from awards.models.corrections import Merge
from awards.models.results import Award
from awards.posting.holds import MEMBERSHIP
from registry.access import require_secretariat
from registry.locking import lock_players
from registry.models.players import Player
from registry.models.users import User
from registry.players.facts import deaths
from rulesets.refusal import Refusal


def merge(actor: User, keep: Player, duplicate: Player, reason: str) -> Merge:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        lock_players([keep.pk, duplicate.pk])
        keep, duplicate = current_record(keep), current_record(duplicate)
        _require_mergeable(correction, keep, duplicate)
        made = Merge(kept=keep, duplicate=duplicate, actor=actor, reason=correction.reason)
        merged_facts.move_to_kept_record(correction.register, made)
        made.save()
        Player.objects.filter(pk=duplicate.pk).update(merged_into=keep)
        Award.objects.filter(player=duplicate).update(merged_from=Coalesce("merged_from", "player"), player=keep)
        judge_membership(correction.register, keep, keep.awards.filter(first_hold__in=MEMBERSHIP))
        _settle(correction, made, "Merged two records", [keep.pk])
        correction.tell(
            _("Your records %(duplicate)s and %(kept)s are now one, under %(kept)s") % _numbers(made), keep.pk
        )
    return made


def undo_merge(actor: User, made: Merge, reason: str) -> None:
    """Separate two merged records. Results posted under the duplicate's ID since the merge go back to the duplicate."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        lock_players([made.kept_id, made.duplicate_id])
        if not Merge.objects.filter(pk=made.pk, undone_at=None).update(undone_at=timezone.now()):
            raise Refusal(_("This merge has been undone already."))
        made = Merge.objects.get(pk=made.pk)
        kept, duplicate = made.kept, made.duplicate
        if kept.merged_into:
            raise Refusal(_("%s has since been merged into another record. Undo that merge first.") % kept.number)
        if kept.erased_at:
            raise Refusal(_("These records have been erased together, so they cannot be parted."))
        covered = days_in_good_standing(correction.register, kept)
        merged_facts.move_back_to_duplicate(made)
        Player.objects.filter(pk=duplicate.pk).update(merged_into=None)
        Award.objects.filter(merged_from=duplicate).update(player=duplicate, merged_from=None)
        Award.objects.filter(merged_from__merged_into=duplicate).update(player=duplicate)
        for player in (kept, duplicate):
            judge_membership(correction.register, player, player.awards.filter(date__in=covered))
        _settle(correction, made, "Undid a merge", [kept.pk, duplicate.pk])
        correction.tell(
            _("The records %(duplicate)s and %(kept)s are apart again") % _numbers(made), kept.pk, duplicate.pk
        )


def _require_mergeable(correction: Correction, keep: Player, duplicate: Player) -> None:
    if keep == duplicate:
        raise Refusal(_("Both IDs lead to the same record."))
    if keep.erased_at or duplicate.erased_at:
        raise Refusal(_("A record that has been erased cannot be merged."))
    if keep.guest and not duplicate.guest:
        raise Refusal(_("%s is a guest's record. Keep the member's one.") % keep.number)
    if keep.declined and not duplicate.declined:
        raise Refusal(_("The registration of %s was declined. Keep the other record.") % keep.number)
    correction.require_not_own(keep)
    correction.require_not_own(duplicate)
    merged_facts.require_nothing_waiting(duplicate)


def _settle(correction: Correction, made: Merge, action: str, survivors: list[int]) -> None:
    correction.rejudge(Q(player__in=survivors))
    correction.touch(settle_records(correction.key, correction.actor, survivors, correction.reason))
    correction.touch(touch_every_year([made.kept_id, made.duplicate_id]))
    dead = deaths(survivors)
    for player in (made.kept, made.duplicate):
        if player.pk in survivors:
            (close_account if player.pk in dead else reopen_account)(correction, player)
        correction.record(action, player, {"ID": (made.duplicate.number, made.kept.number)})


def _numbers(made: Merge) -> dict[str, str]:
    return {"kept": made.kept.number, "duplicate": made.duplicate.number}
