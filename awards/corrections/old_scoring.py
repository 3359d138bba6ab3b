"""Compares a posted event with what today's readers, rulebooks and checks make of it. It changes nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from msgspec.structs import replace

from awards.ledger.grades import worked_out_grades
from awards.posting.approval import review_of
from registry.models.register import Register
from registry.rule_choices import readings_on
from rulesets.contest import Scoring
from rulesets.days import from_first_day
from rulesets.refusal import Refusal
from rulesets.result import Result, Seat
from tournaments.checks.other_events import parts_elsewhere
from tournaments.checks.stages import MUST_BE_ANSWERED
from tournaments.editing import has_stages
from tournaments.matching.earlier_matches import with_earlier_matches
from tournaments.matching.lineups import seat_key
from tournaments.matching.members import identify, seats_of
from tournaments.matching.repeats import SENT_BEFORE
from tournaments.models.events import Revision
from tournaments.results import uploads
from tournaments.results.review import count_facts, score, waiver_key

Points = Counter[tuple[str, str]]  # a seat's key and a point type -> hundredths


class Change(NamedTuple):
    seat: Seat
    point_type: str
    before: int
    after: int


@dataclass(frozen=True)
class Proposal:
    revision: Revision  # an unsaved copy of the posted one
    changes: list[Change]  # held awards included

    @property
    def players(self) -> int:
        return len({seat_key(change.seat) for change in self.changes})


@dataclass(frozen=True)
class Comparison:
    rescored: Proposal | None  # the result on record, where it would now earn other points
    reread: Proposal | None  # the original file, where it gives other points than the result on record
    doubts: list[str]  # what only a person can settle

    @property
    def agrees(self) -> bool:
        return not (self.rescored or self.reread or self.doubts)


def compare(posted: Revision) -> Comparison:
    if posted.void:
        return Comparison(None, None, [])
    today, doubts = _as_of_today(posted, posted.result), []
    rescored = reread = due = None
    try:
        due = _points_due(today)
        rescored = _proposal(posted, today, due)
    except Refusal as refusal:
        doubts.append(_("The rulebook does not score it as it stands. %s") % refusal)
    sent = revision_with_file(posted)
    from_file = None
    try:
        if sent:
            from_file = _read_again(sent)
            if from_file.interim and not sent.result.interim and "interim" not in sent.waivers:
                doubts.append(_("Its file says that play was not over, but it was paid as a finished event."))
            reread = _proposal_from_file(posted, sent, from_file, due)
    except Refusal as refusal:
        doubts.append(_("Its file would not be taken as it is. %s") % refusal)
    except OSError:
        doubts.append(_("Its file is missing from the server, so nobody has checked that it was read rightly."))
    doubts += [*_unadded_nights(posted, from_file), *_unanswered(today), *_paid_elsewhere(today)]
    return Comparison(rescored, reread, list(dict.fromkeys(doubts)))


def _as_of_today(posted: Revision, result: Result) -> Revision:
    today = copy(posted)
    today.set_result(result)
    today.readings = readings_on(posted.edition, posted.date)
    if posted.counted_facts:
        # What was counted at approval stays, unless members with no grade on record were left out of the count.
        register = Register.current()
        counted = count_facts(today, identify(register, result, posted.date, work_out_grades=worked_out_grades))
        if result != posted.result or counted != count_facts(today, identify(register, result, posted.date)):
            today.counted_facts = counted
    return today


def _score(revision: Revision) -> Scoring:
    return score(revision, revision.counted_facts, revision.readings)


def _points_due(revision: Revision) -> Points:
    awards = _score(revision).awards
    return _by_player(revision.result, [(won.entry, won.seat, won.point_type, won.hundredths) for won in awards])


def _by_player(result: Result, awards: Iterable[tuple[int, int, str, int]]) -> Points:
    points: Points = Counter()
    for entry, seat, point_type, hundredths in awards:
        points[seat_key(result.entries[entry].seats[seat]), point_type] += hundredths
    return points


def _proposal(posted: Revision, proposed: Revision, due: Points) -> Proposal | None:
    stored = _by_player(posted.result, posted.awards.values_list("entry", "seat", "point_type", "hundredths"))
    seats = {seat_key(seat): seat for each in (posted, proposed) for seat in seats_of(each.result).values()}
    changes = [
        Change(seats[key], point_type, stored[key, point_type], due[key, point_type])
        for key, point_type in dict.fromkeys([*due, *stored])
        if stored[key, point_type] != due[key, point_type]
    ]
    return Proposal(proposed, changes) if changes else None


def revision_with_file(posted: Revision) -> Revision | None:
    """The revision that brought the event's latest file.

    A revision made by a correction shares the file of the one before, and one amended by hand has none.
    """
    sent = posted.event.revisions.filter(number__lte=posted.number).exclude(file="")
    latest = sent.exclude(state=Revision.State.WITHDRAWN).last()
    return latest and sent.filter(file=latest.file.name).first()


def _read_again(sent: Revision) -> Result:
    with sent.file.open("rb") as file:
        return uploads.receive(sent.author, file.read(), sent.file_name).result


def _proposal_from_file(posted: Revision, sent: Revision, from_file: Result, due: Points | None) -> Proposal | None:
    if _has_parts(posted.result) and not _has_parts(from_file):  # they were added at the desk, and kept no file
        return None

    def in_place_of(result: Result) -> Revision:
        matched = replace(with_earlier_matches(from_file, result, from_file), interim=result.interim, plan=result.plan)
        return _as_of_today(posted, from_first_day(matched, posted.date)[0])

    if sent.result != posted.result:
        with suppress(Refusal):
            if _points_due(in_place_of(sent.result)) == _points_due(_as_of_today(posted, sent.result)):
                return None  # it was read rightly, and amended since
    proposed = in_place_of(posted.result)
    if (points := _points_due(proposed)) == due:
        return None
    if from_first_day(from_file, posted.date)[1] != posted.date:
        raise Refusal(_("It gives other points, and another first day of play."))
    return _proposal(posted, proposed, points)


def _has_parts(result: Result) -> bool:
    return any(entry.stages or entry.matches for entry in result.entries)


def _unadded_nights(posted: Revision, from_file: Result | None) -> Iterator[str]:
    result = posted.result
    nights = {stage.name for entry in result.entries for stage in entry.stages if stage.kind == "night"}
    if len(nights) > 1 and not (result.interim or result.plan.slots or (from_file and has_stages(from_file))):
        yield _("Its nights were not added up. Its places are the first night's, unless somebody changed them.")


def _unanswered(revision: Revision) -> Iterator[str]:
    """What would stop the result today because points hang on it. Its other findings were judged at approval."""
    for finding in review_of(revision).findings:
        if finding.code in (*MUST_BE_ANSWERED, SENT_BEFORE) and waiver_key(revision, finding) not in revision.waivers:
            yield finding.message


def _paid_elsewhere(revision: Revision) -> Iterator[str]:
    as_new = copy(revision)
    as_new.event = copy(revision.event)
    as_new.event.posted = None  # only a new event is asked whether it continues another
    for part in parts_elsewhere(as_new, _score):
        other = part.other
        apart = other.event_id in revision.result.plan.apart_from or revision.event_id in other.result.plan.apart_from
        if part.sure and not apart and (part.kind != "continues" or other.date <= revision.date):
            if part.kind == "stage-apart":
                message = _("It and “%(event)s” of %(date)s seem to be stages of one event, which would pay otherwise.")
            else:
                message = _("It and “%(event)s” of %(date)s seem to hold the same play, which is then paid twice.")
            yield message % {"event": other.name, "date": date_format(other.date)}
