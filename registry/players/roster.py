"""Who is a member today, and whose records an officer keeps."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registry import access
from registry.access import Visitor
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.standing import member_on
from rulesets.refusal import Finding, Refusal


def live_records() -> QuerySet[Player]:
    """Return the players whose records are neither merged away nor erased."""
    return Player.objects.filter(merged_into=None, erased_at=None)


def members(register: Register) -> QuerySet[Player]:
    """Return today's members, lapsed and suspended ones included."""
    return live_records().filter(member_on(register.today()))


def may_keep(user: Visitor, player: Player) -> bool:
    return access.holds_office_over(user, access.KEEPERS, player.region, player.club)


def require_live(player: Player) -> None:
    """Reload the player, and refuse a record that has been erased or merged away."""
    player.refresh_from_db()
    if not player.is_live:
        raise Refusal(_("This record has been erased or merged into another, and can no longer be changed."))


def require_not_own(actor: User, player: Player) -> None:
    """Refuse an officer's change to their own points or rank, except in a one-person office."""
    if access.is_self(actor, player) and not Register.current().self_approval:
        message = _("This is your own record, so a colleague must decide.")
        hint = access.one_person_hint() if access.is_secretariat(actor) else ""
        raise Refusal(Finding("own-points", f"{message} {hint}".strip()))
