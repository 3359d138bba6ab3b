"""Places that disagree with each other or with the scores."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject
from tournaments.editing import has_stages


def check(subject: Subject) -> Iterator[Finding]:
    result = subject.revision.result
    # A handicap, or a knock-out after a league, rightly ranks entries out of the order of their scores.
    by_score = subject.revision.fact("handicap") != "yes" and not has_stages(result)
    for field in result.fields().values():
        ranked = sorted(field, key=lambda index: (result.entries[index].place, -(result.entries[index].score or 0)))
        yield from _gaps(subject, ranked)
        if by_score:
            yield from _against_scores(subject, ranked)


def _gaps(subject: Subject, ranked: list[int]) -> Iterator[Finding]:
    entries, due, told = subject.revision.result.entries, 1, False
    for place, group in groupby(ranked, lambda index: entries[index].place):
        tied, said = list(group), {"place": place, "due": due}
        if place > due:
            message = _("This is place %(place)s, but nobody is in place %(due)s. Is a row missing?")
            yield subject.objection((tied[0], 0), "place-gap", message % said)
        elif place < due and not told:
            message = _("After the tie above, place %(place)s counts as place %(due)s, and so on down.")
            yield subject.remark((tied[0], 0), "place-after-tie", message % said)
            told = True
        due = max(place, due) + len(tied)


def _against_scores(subject: Subject, ranked: list[int]) -> Iterator[Finding]:
    entries = subject.revision.result.entries
    scored = [(index, entries[index].place, score) for index in ranked if (score := entries[index].score) is not None]
    for (_index, place_above, score_above), (index, place, score) in pairwise(scored):
        said = {"score": score, "above": score_above, "place": place_above}
        if score > score_above:
            message = _("The score %(score)s is better than the %(above)s in place %(place)s.")
            yield subject.objection((index, 0), "place-against-score", message % said)
        elif score == score_above and place != place_above:
            message = _(
                "The score %(score)s equals that in place %(place)s. If the tie was not broken, share the place."
            )
            yield subject.remark((index, 0), "tie-broken", message % said)
        elif score != score_above and place == place_above:
            message = _("This entry shares place %(place)s, but its score is %(score)s against %(above)s.")
            yield subject.remark((index, 0), "tie-unequal", message % said)
