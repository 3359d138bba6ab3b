"""Which notices a member wants by email. All are kept on the portal whatever they choose."""

from collections.abc import Collection

from registry import access
from registry.models.notices import MailChoice, Topic
from registry.models.players import Player
from registry.models.users import User
from registry.notices import OFF_UNLESS_CHOSEN


def wanted_topics(player: Player) -> list[str]:
    chosen = dict(player.mail_choices.values_list("topic", "wanted"))
    return [topic for topic in Topic.values if chosen.get(topic, topic not in OFF_UNLESS_CHOSEN)]


def choose_topics(actor: User, player: Player, offered: Collection[str], wanted: Collection[str]) -> None:
    access.require(access.is_self(actor, player))
    choices = [MailChoice(player=player, topic=topic, wanted=topic in wanted) for topic in offered]
    MailChoice.objects.bulk_create(
        choices, update_conflicts=True, unique_fields=["player", "topic"], update_fields=["wanted"]
    )
