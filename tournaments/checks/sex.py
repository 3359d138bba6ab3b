"""A man in a women's event, or an entry of one sex in a mixed event."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from registry.models.players import Player
from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    category, result = subject.revision.fact("category"), subject.revision.result
    sexes = {at: player.sex for at, player in subject.players()}
    if category == "women":
        for at, player in subject.players():
            if player.sex == Player.Sex.MALE:
                message = _("%(name)s is registered as a man, and this event is for women.") % {"name": player.name}
                yield subject.objection(at, "wrong-sex", message)
    elif category == "mixed" and result.form != "individual":
        for index, entry in enumerate(result.entries):
            present = {sexes.get((index, seat), "") for seat in range(len(entry.seats))}
            if len(present) == 1 and "" not in present:
                yield subject.objection(
                    (index, 0), "wrong-sex", _("This event is mixed, and this entry is all of one sex.")
                )
