"""A player ranked above the limit of a restricted event."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from registry.names import folded
from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    revision = subject.revision
    titles = [row.title for row in revision.edition.book.ranks]
    named = revision.highest_rank or (revision.fact("ranks") if "ranks" in revision.scale.uses else "")
    allowed = set(map(folded, named.split(",")))
    limit = max((level for level, title in enumerate(titles, 1) if folded(title) in allowed), default=None)
    if limit is None:
        return
    for at, player in subject.players():
        if (rank := subject.members[at].rank) and rank.level > limit:
            message = _("%(name)s is ranked %(rank)s, and this event is for ranks up to %(limit)s.")
            message %= {"name": player.name, "rank": rank.title, "limit": titles[limit - 1]}
            yield subject.objection(at, "wrong-rank", message)
