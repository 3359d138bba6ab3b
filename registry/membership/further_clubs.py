"""Belonging to clubs beside the home club. It gives such a club no say over the member's record."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from registry import access, audit
from registry.locking import lock_players
from registry.models.notices import Topic
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from registry.players.clubs import may_run
from registry.players.roster import may_keep, members
from rulesets.refusal import Refusal


@transaction.atomic
def join(actor: User, club: Club, players: Iterable[Player]) -> list[Player]:
    """Add them to the club, all or none, and return those who were not in it. A club cannot add a hidden member."""
    players, register, added = list(players), Register.current(), []
    lock_players(player.pk for player in players)
    for player in players:
        access.require(speaks_for(actor, player) or may_run(actor, club))
        if not members(register).filter(pk=player.pk).exists() or (player.hidden and not speaks_for(actor, player)):
            raise Refusal(_("Nobody was added: %s is not the ID of a member whom you can add.") % player.number)
        if (
            player.club != club
            and player.further_clubs.get_or_create(club=club, defaults={"since": register.today()})[1]
        ):
            audit.record(actor, f"Joined {club} as a further club", player)
            added.append(player)
    subject = _("You are on the member list of %s") % club
    body = _("Your home club has not changed. If this is a mistake, you can leave the list under “My details”.")
    notify(Topic.RECORD, [Message(each, subject, body) for each in added if not access.is_self(actor, each)])
    return added


@transaction.atomic
def leave(actor: User, club: Club, player: Player) -> None:
    access.require(speaks_for(actor, player) or may_run(actor, club))
    if player.further_clubs.filter(club=club).delete()[0]:
        audit.record(actor, f"Left {club}, a further club", player)


def speaks_for(user: access.Visitor, player: Player) -> bool:
    return access.is_self(user, player) or may_keep(user, player)
