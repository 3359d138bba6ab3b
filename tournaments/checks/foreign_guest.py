"""An unregistered foreigner who has used up the tournaments that the rulebook allows."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.models.events import Participant, Revision

COUNTED = (Revision.State.WAITING, Revision.State.APPROVED, Revision.State.POSTED)


def check(subject: Subject) -> Iterator[Finding]:
    limit, revision = subject.policy.foreign_tournaments, subject.revision
    guests = {at: player for at, player in subject.players() if player.guest}
    if limit is None or not guests:
        return
    this_one = revision.event.tournament_id if revision.event_id else None
    earlier = Participant.objects.filter(key__in=[guest.key for guest in guests.values()], date__lte=revision.date)
    earlier = earlier.filter(revision__state__in=COUNTED, revision__void=False)
    played = defaultdict(set)
    for key, event, tournament in earlier.values_list("key", "revision__event", "revision__event__tournament"):
        if event != revision.event_id and (tournament is None or tournament != this_one):
            played[key].add((tournament, None if tournament else event))
    for at, guest in guests.items():
        if (count := len(played[guest.key])) >= limit.value:
            message = _("%(name)s has already played %(count)s tournaments as a guest, and must now register.")
            yield subject.objection(at, "guest-limit", message % {"name": guest.name, "count": count}, limit.clause)
