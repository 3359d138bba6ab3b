"""Finds the account holder that a typed name, ID or email means. A holder is a `Player`, or a `User` with no player."""

from registry import access
from registry.models.players import Player
from registry.models.users import User
from registry.players.facts import deaths
from registry.players.lookup import player_by_number

Holder = Player | User


def holders_named(typed: str) -> list[Holder]:
    """Find holders by user name, by present or former ID, or by email, which a couple may share."""
    typed = typed.strip()
    users = User.objects.select_related("player")
    if user := users.filter(username__iexact=typed).first():
        return [holder_of(user)]
    if "@" not in typed:
        return [player] if (player := player_by_number(typed)) else []
    players = Player.objects.filter(email__iexact=typed, merged_into=None)
    return list(dict.fromkeys([*players, *map(holder_of, users.filter(email__iexact=typed))]))


def holder_of(user: User) -> Holder:
    return user.player or user


def account_of(holder: Holder) -> User | None:
    return holder if isinstance(holder, User) else User.objects.filter(player=holder).first()


def new_account(player: Player) -> User:
    """Return an unsaved account. Its user name is the member's ID, unless somebody already signs in with that."""
    taken = User.objects.filter(username__iexact=player.number).exists()
    return User(username=f"member:{player.pk}" if taken else player.number, name=player.name, player=player)


def may_have_account(holder: Holder) -> bool:
    account = account_of(holder)
    if account and not account.is_active:
        return False
    return isinstance(holder, User) or (holder.is_live and not deaths([holder.pk]))


def is_officer(holder: Holder) -> bool:
    account = account_of(holder)
    return bool(account and access.offices(account))


def recovery_address(holder: Holder) -> str:
    """Return the address to mail a code to.

    An officer's is the account's own, since others can edit a member's email.
    """
    account = account_of(holder)
    return account.email if account and is_officer(holder) else holder.email
