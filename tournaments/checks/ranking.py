"""Checks on the ranking: its file, its places, and whether it was sent before."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rulesets.days import days_played
from rulesets.refusal import Finding
from rulesets.result import Seat
from tournaments.checks.context import CheckContext
from tournaments.editing import has_stages
from tournaments.matching.lineups import seat_key, seat_keys
from tournaments.matching.repeats import RETURNED_BEFORE, SENT_BEFORE, Likeness, Repeat, lineups_of, repeats_of

MOST_NAMED = 12


def check_file(subject: CheckContext) -> Iterator[Finding]:
    """Pass on the reader's notes about the file, and warn if the file's date is not the event's."""
    revision = subject.revision
    for note in revision.file_notes:
        yield Finding("file-note", note, severity="warning")
    day = revision.result.date
    if day and day not in days_played(revision.result, revision.date) and not revision.scale.in_instalments:
        yield Finding(
            "file-date", _("The file itself is dated %(date)s.") % {"date": date_format(day)}, severity="warning"
        )


def check_handicap(subject: CheckContext) -> Iterator[Finding]:
    """Flag a result ranked with handicaps. The rulebook decides whether it earns points."""
    revision = subject.revision
    if revision.fact("handicap") == "yes":
        yield Finding("handicap", _("This event was ranked with a handicap."), severity="warning")
    elif revision.result.facts.get("handicap") == "yes":
        message = _("The file has handicaps, but the event is described as having none.")
        yield Finding("handicap-denied", message, waivable=True)


def check_interim(subject: CheckContext) -> Iterator[Finding]:
    """Flag a standing with play still to come. It is an error unless the scale pays by the match or night."""
    if not subject.revision.result.interim:
        return
    if subject.revision.scale.in_instalments:
        message = _("This event is not over. It pays for the play so far, and for overall places when it ends.")
        yield Finding("interim-result", message, severity="warning")
    else:
        yield Finding(
            "interim-result", _("This is an interim standing, and only the final one pays. Send that instead.")
        )


def check_places(subject: CheckContext) -> Iterator[Finding]:
    """Report places that disagree with each other or with the scores."""
    result = subject.revision.result
    # A handicap, or a knock-out after a league, rightly ranks entries out of the order of their scores.
    by_score = subject.revision.fact("handicap") != "yes" and not has_stages(result)
    for field in result.fields().values():
        ranked = sorted(field, key=lambda index: (result.entries[index].place, -(result.entries[index].score or 0)))
        yield from _gaps(subject, ranked)
        if by_score:
            yield from _against_scores(subject, ranked)


def _gaps(subject: CheckContext, ranked: list[int]) -> Iterator[Finding]:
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


def _against_scores(subject: CheckContext, ranked: list[int]) -> Iterator[Finding]:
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


def check_repeats(subject: CheckContext) -> Iterator[Finding]:
    """Report that the same event has been sent before, under any name, date or IDs."""
    revision = subject.revision
    for repeat in repeats_of(revision, dict(subject.players())):
        earlier = repeat.earlier
        known = subject.may_name(earlier)
        said = {"event": f"“{earlier.name}”" if known else _("A result"), "date": date_format(earlier.date)}
        if repeat.declared_other:
            if repeat.same_ranking:
                message = _("%(event)s of %(date)s has much the same ranking. The sender says that it is another game.")
                yield Finding("other-game", message % said, severity="warning")
        elif repeat.returned:
            if known and repeat.likeness > Likeness.OVERLAP:
                message = _("%(event)s of %(date)s has these players, and was returned. Is this it, corrected?")
                yield Finding(RETURNED_BEFORE, message % said, severity="warning", subject=repeat.subject)
        elif repeat.likeness == Likeness.OVERLAP:
            message = _("%(event)s of the same day has many of these players. Is one a stage of the other?")
            yield Finding("shared-field", message % said, severity="warning")
        else:
            yield Finding(SENT_BEFORE, _sent_before(repeat) % said, waivable=True, subject=repeat.subject)


def _sent_before(repeat: Repeat) -> str:
    if repeat.likeness == Likeness.COPY:
        return _("%(event)s of %(date)s has already been sent, with these players and much the same ranking.")
    if repeat.same_ranking:
        return _("%(event)s of %(date)s has much the same ranking. Is this the same game?")
    return _("%(event)s of the same day has already been sent with these players. Is this the same game?")


def check_dropped_members(subject: CheckContext) -> Iterator[Finding]:
    """Warn of members who are in the posted result but not in this revision, and so would lose their awards."""
    revision, posted = subject.revision, subject.revision.event.posted
    if posted is None or posted.void or revision.approved_by_id:
        return
    present, seats = {player.pk for _at, player in subject.players()}, seat_keys(revision.result)
    [before] = lineups_of([posted])
    # A seat that is written the same is not dropped, since a ruling that moved its award carries over.
    dropped = [
        member
        for at, member in before.members.items()
        if member.pk not in present and seat_key(before.seats.get(at, Seat(""))) not in seats
    ]
    if dropped:
        names = ", ".join(f"{member.name} ({member.number})" for member in dropped[:MOST_NAMED])
        if len(dropped) > MOST_NAMED:
            names = _("%(names)s and %(count)s more") % {"names": names, "count": len(dropped) - MOST_NAMED}
        message = _("These members are in the posted result but not in this one, and lose any award from it: %s.")
        yield Finding("members-dropped", message % names, severity="warning")
