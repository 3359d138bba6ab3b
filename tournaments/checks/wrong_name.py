"""A valid ID beside someone else's name."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from registry.models.players import FormerName
from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.name_agreement import Agreement, agreement


def check(subject: Subject) -> Iterator[Finding]:
    former = defaultdict(list)
    for pk, name in FormerName.objects.filter(player__in=[p.pk for _at, p in subject.players()]).values_list(
        "player", "name"
    ):
        former[pk].append(name)
    for at, player in subject.players():
        seat = subject.members[at].seat
        if player.erased_at or (
            player.online_name and player.online_name.lower() == (seat.online_name or seat.name).lower()
        ):
            continue
        best = max(agreement(seat.name, name) for name in (player.name, *former[player.pk]))
        if best is Agreement.SAME:
            continue
        names = {"id": seat.player_id, "registered": player.name, "given": seat.name}
        if best is Agreement.DIFFERENT:
            yield subject.objection(
                at, "wrong-name", _("The ID %(id)s belongs to %(registered)s, not to %(given)s.") % names
            )
        else:
            yield subject.remark(
                at, "unlike-name", _("The ID %(id)s belongs to %(registered)s. Is that %(given)s?") % names
            )
