"""Turning a topic off from the link in a mail, without signing in."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.utils.translation import gettext as _

from registry.models.notices import Topic
from registry.models.players import Player
from registry.notices import store_choices
from rulesets.refusal import Refusal


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")


def token_for(player_id: int, topic: str) -> str:
    return _signer().sign(f"{player_id}-{topic}")


def link_for(player_id: int, topic: str) -> str:
    return f"{settings.SITE_URL}/unsubscribe/{token_for(player_id, topic)}/"


def read_token(token: str) -> tuple[int, Topic]:
    try:
        player_id, _dash, topic = _signer().unsign(token).partition("-")
    except BadSignature as error:
        raise Refusal(_("This link is incomplete or too old. Sign in to choose which emails you get.")) from error
    return int(player_id), Topic(topic)


def unsubscribe(token: str) -> None:
    """The token is the permission: only the member's own mail carries it."""
    player_id, topic = read_token(token)
    if player := Player.objects.filter(pk=player_id).first():
        store_choices(player.merged_into or player, {topic: False})
