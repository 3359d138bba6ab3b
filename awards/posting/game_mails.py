"""The mail after each game, for members who have asked for it: their place, score and partner."""

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from awards.standings.event_results import ResultPlayer, place_in_words, score_in_words
from awards.standings.player_results import PlayedEvent, played_events, with_events
from registry.bulk import batches
from registry.models.notices import MailChoice, Notice, Topic
from registry.models.players import Player
from registry.notices import Message, notify
from tournaments.models.events import Revision

AT_ONCE = 200
PROVISIONAL = gettext_lazy("This ranking is provisional. Any points follow when the result is approved.")


def mail_places(revision: Revision) -> None:
    """Mail each subscribed player their place, unless the last mail about this event said the same."""
    asking = MailChoice.objects.filter(topic=Topic.GAMES, wanted=True).values("player")
    theirs = revision.placings.filter(
        Q(record__in=asking, record__merged_into=None) | Q(record__merged_into__in=asking)
    )
    if not theirs.exists():  # the query below is slow to build
        return
    path = f"/events/{revision.event_id}/"
    for batch in batches(with_events(theirs).select_related("record__merged_into").order_by("pk"), AT_ONCE):
        players = {placing: placing.player for placing in batch if placing.player}
        sent = Notice.objects.filter(player__in=players.values(), topic=Topic.GAMES, path=path)
        last_told = dict(sent.order_by("pk").values_list("player", "body"))
        messages = [_message(players[played.placing], played, path) for played in played_events(players)]
        notify(Topic.GAMES, [each for each in messages if _news(each.body) != _news(last_told.get(each.to.pk, ""))])


def _news(body: str) -> str:
    """A result's approval is no news by itself."""
    return body.removesuffix(f"\n{PROVISIONAL}")


def _message(player: Player, played: PlayedEvent, path: str) -> Message:
    placing, revision = played.placing, played.revision
    about = {"place": place_in_words(placing), "entries": placing.entries, "event": " ".join(revision.name.split())}
    if placing.interim:
        subject = _("You are %(place)s of %(entries)s so far in %(event)s") % about
    else:
        subject = _("You were %(place)s of %(entries)s in %(event)s") % about
    lines = [_("%(result)s, played on %(date)s.") % {"result": subject, "date": date_format(revision.date)}]
    if placing.score:
        lines.append(_("Score: %s") % score_in_words(placing))
    if played.partners:
        label = _("Partner: %s") if placing.form == "pairs" else _("Team-mates: %s")
        lines.append(label % ", ".join(map(_partner_name, played.partners)))
    if played.provisional:
        lines.append(str(PROVISIONAL))
    return Message(player, subject, "\n".join(lines), path)


def _partner_name(partner: ResultPlayer) -> str:
    """Return the partner's name with their ID, so that an erasure can find the name in the notice."""
    return str(partner.player or partner.name or _("an unnamed member"))
