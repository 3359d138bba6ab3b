"""A member of another region in an event that is for the host region's own."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from registry.dated import region_on
from registry.models.players import Player
from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    if not revision.scale.hosts_members_only or not (host := revision.event.region):
        return
    players = Player.objects.filter(pk__in=[player.pk for _at, player in subject.players()])
    homes = dict(players.annotate(home=region_on(revision.date)).values_list("pk", "home"))
    for at, player in subject.players():
        if homes[player.pk] not in (None, host.pk):
            message = _("This event is for members of %(host)s, and %(name)s belonged elsewhere on the day.")
            yield subject.remark(at, "outsider", message % {"host": host, "name": player.name}, revision.scale.clause)
