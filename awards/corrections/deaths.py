"""Records a death, however late it is reported, and closes the player's account."""

import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.base import Correction, current_record, require_in_lifetime, start_correction
from registry import access
from registry.models.facts import Status, Transfer
from registry.models.players import Player
from registry.models.users import User
from rulesets.refusal import Refusal


def record_death(actor: User, player: Player, day: datetime.date, reason: str) -> Status:
    """Record a death, hold the awards dated after it, and reverse the player's later year-end deductions."""
    access.require(access.may_manage(actor, player), _("You may not change this player's record."))
    with start_correction(actor, reason) as correction:
        player = current_record(player)
        if recorded := player.statuses.filter(kind=Status.Kind.DECEASED).first():
            raise Refusal(_("A death on %s is on record. Undo that first.") % date_format(recorded.starts))
        require_in_lifetime(correction.register, player, day)
        status = player.statuses.create(kind=Status.Kind.DECEASED, starts=day, reason=correction.reason)
        correction.record("Recorded a death", player, {"died": (None, day)})
        close_account(correction, player)
        rejudge_after_death(correction, status)
    return status


def rejudge_after_death(correction: Correction, death: Status) -> None:
    """Holds or releases the awards dated after a death that has just been recorded, corrected or undone."""
    correction.rejudge(Q(player=death.player_id, date__gt=death.starts))
    correction.touch({death.player_id: death.starts})


def transfers_after_death() -> QuerySet[Transfer]:
    """A death that is reported late may come before a transfer. Either date could be the wrong one."""
    died_before = Status.objects.filter(
        player=OuterRef("player"), kind=Status.Kind.DECEASED, starts__lt=OuterRef("date")
    )
    return Transfer.objects.filter(Exists(died_before))


def close_account(correction: Correction, player: Player) -> None:
    if account := User.objects.filter(player=player, is_active=True).first():
        User.objects.filter(pk=account.pk).update(is_active=False, closed_by_death=True)
        correction.record("Closed the account of a player who has died", account)


def reopen_account(correction: Correction, player: Player) -> None:
    """Reopen an account that was closed because of a death. One closed for another reason stays closed."""
    if account := User.objects.filter(player=player, closed_by_death=True, player__erased_at=None).first():
        User.objects.filter(pk=account.pk).update(is_active=True, closed_by_death=False)
        correction.record("Opened the account again", account)
