"""Undoing a death or a retirement that was recorded in error, or correcting its dates."""

import datetime

from django.utils.translation import gettext as _

from awards.corrections.base import require_in_lifetime, start_correction
from awards.corrections.deaths import rejudge_after_death, reopen_account
from awards.models.closings import Comeback
from registry.access import require_secretariat
from registry.models.facts import Status
from registry.models.users import User
from registry.players.facts import deaths
from registry.players.roster import require_not_own
from rulesets.refusal import Refusal

UNDONE_HERE = (Status.Kind.DECEASED, Status.Kind.RETIRED)


def undo_status(actor: User, status: Status, reason: str) -> None:
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        stored = _stored(actor, status)
        Status.objects.filter(pk=stored.pk).delete()
        if stored.kind == Status.Kind.DECEASED:
            if not deaths([stored.player_id]):  # two merged records can each have one
                reopen_account(correction, stored.player)
            rejudge_after_death(correction, stored)
        correction.record("Undid a death or retirement", stored.player, {stored.kind: (stored.starts, None)})
        correction.tell(
            _("“%s” was put on your record in error, and has been taken off") % stored.get_kind_display(),
            stored.player_id,
        )
        correction.touch({stored.player_id: stored.starts})


def correct_dates(actor: User, status: Status, starts: datetime.date, ends: datetime.date | None, reason: str) -> None:
    """Corrects the day of a death, or the last day of a retirement."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        before, stored = _stored(actor, status), Status.objects.filter(pk=status.pk)
        if before.kind == Status.Kind.DECEASED:
            require_no_end(ends)
        elif starts != before.starts:
            raise Refusal(_("The first day of a retirement was confirmed. To change it, undo it and record it again."))
        elif ends and ends < starts:
            raise Refusal(_("The period ends before it starts."))
        if ends != before.ends:  # or a return to play would bring back the last day that was first stated
            Comeback.objects.filter(retirement=before).update(stated_end=ends)
        stored.update(starts=starts, ends=ends, start_estimated=before.start_estimated and starts == before.starts)
        if before.kind == Status.Kind.DECEASED:
            require_in_lifetime(correction.register, before.player, starts)
            rejudge_after_death(correction, before if before.starts < starts else stored.get())
        changes = {"From": (before.starts, starts), "Until": (before.ends, ends)}
        correction.record("Corrected the dates of a death or retirement", before.player, changes)
        correction.tell(_("The dates of “%s” on your record have been corrected") % before.get_kind_display())
        correction.touch({before.player_id: before.starts})


def require_no_end(ends: datetime.date | None) -> None:
    if ends:
        raise Refusal(_("A death has no last day. Leave that date empty."))


def _stored(actor: User, status: Status) -> Status:
    stored = Status.objects.filter(pk=status.pk, kind__in=UNDONE_HERE).first()
    if stored is None:
        raise Refusal(_("That death or retirement is not on record."))
    require_not_own(actor, stored.player)
    return stored
