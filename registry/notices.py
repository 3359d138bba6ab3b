"""Notices to members and officers, and which of them each member wants by email."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction

from registry import access, jobs
from registry.bulk import among
from registry.models.notices import MailChoice, Notice, Topic
from registry.models.players import Player
from registry.models.users import User
from registry.players.facts import deaths

OFF_UNLESS_CHOSEN = (Topic.GAMES, Topic.AWARDS)


@dataclass(frozen=True)
class Message:
    to: Player | User
    subject: str
    body: str
    path: str = ""  # the page that it is about
    reply_to: str = ""  # if replies should not go to the federation


def address_of(reader: Player | User) -> str:
    return reader.email or (reader.player.email if isinstance(reader, User) and reader.player else "")


def notify(topic: Topic, messages: Iterable[Message]) -> None:
    """Store each message as a notice, and email those that their reader wants once the transaction commits."""
    addressed = [(m, m.to if isinstance(m.to, Player) else m.to.player) for m in messages]
    ids = [player.pk for _message, player in addressed if player]
    chosen = dict(MailChoice.objects.filter(among(ids), topic=topic).values_list("player", "wanted"))
    dead = deaths(ids)
    notices = []
    for message, player in addressed:
        if player and (player.pk in dead or player.erased_at):
            continue
        wanted = chosen.get(player.pk if player else 0, topic not in OFF_UNLESS_CHOSEN)
        notices.append(
            Notice(
                player=player,
                user=message.to if isinstance(message.to, User) else None,
                topic=topic,
                subject=" ".join(message.subject.split())[:300],
                body=message.body,
                path=message.path,
                reply_to=message.reply_to,
                email=address_of(message.to) if wanted and settings.SENDS_MAIL else "",
            )
        )
    Notice.objects.bulk_create(notices)
    if mailed := [notice.pk for notice in notices if notice.email]:
        jobs.enqueue("send-mail", notices=mailed)


def notify_secretariat(subject: str, body: str, path: str = "") -> None:
    officers = access.holders_of(access.Role.SECRETARIAT)
    notify(Topic.OFFICE, [Message(officer, subject, body, path) for officer in officers])


def wanted_topics(player: Player) -> list[str]:
    chosen = dict(player.mail_choices.values_list("topic", "wanted"))
    return [topic for topic in Topic.values if chosen.get(topic, topic not in OFF_UNLESS_CHOSEN)]


def choose_topics(actor: User, player: Player, offered: Collection[str], wanted: Collection[str]) -> None:
    access.require(access.is_self(actor, player))
    store_choices(player, {topic: topic in wanted for topic in offered})


@transaction.atomic
def store_choices(player: Player, wanted: Mapping[str, bool]) -> None:
    """The caller checks permission. Mail that still waits on a topic that is now off is not sent."""
    choices = [MailChoice(player=player, topic=topic, wanted=on) for topic, on in wanted.items()]
    MailChoice.objects.bulk_create(
        choices, update_conflicts=True, unique_fields=["player", "topic"], update_fields=["wanted"]
    )
    player.notices.filter(sent_at=None, topic__in=[topic for topic, on in wanted.items() if not on]).update(email="")
