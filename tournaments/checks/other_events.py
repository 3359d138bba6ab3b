"""Checks against other events: that no part of this one is paid twice, and that no earlier stage goes unpaid."""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rulesets.contest import Scoring
from rulesets.refusal import Finding, Refusal
from rulesets.stages import qualifying_stages
from tournaments.checks.context import CheckContext
from tournaments.checks.stages import LAST_STAGE_ALONE, PART_OF_ANOTHER
from tournaments.matching.lineups import seat_key
from tournaments.matching.repeats import SENT_BEFORE
from tournaments.models.events import Revision
from tournaments.stages import plans, related

Scorer = Callable[[Revision], Scoring]


def with_earlier_stage_sought(revision: Revision, findings: list[Finding]) -> list[Finding]:
    """Report a final that is sent alone, unless its qualifying stage has been sent as an event of its own."""
    result, entered = revision.result, int(revision.fact("entries") or 0)
    rest = [finding for finding in findings if finding.code != LAST_STAGE_ALONE]
    asked = [finding for finding in findings if finding.code == LAST_STAGE_ALONE]
    is_final = "qualifying" in revision.scale.uses and revision.edition.is_main_event(result.facts | revision.facts)
    if not asked and is_final and entered > len(result.entries) and not qualifying_stages(result):
        message = _(
            "This lists %(count)s of the %(entered)s who entered, and no earlier stage of theirs has been found. "
            "Whatever that stage earns is not paid until it is sent."
        )
        said = {"count": len(result.entries), "entered": entered}
        asked = [Finding("earlier-stage-not-sent", message % said, severity="warning")]
    if asked and any(each.kind == "stage-apart" for each in related.related_events(revision)):
        return rest
    return rest + asked


def without_double_questions(findings: list[Finding]) -> list[Finding]:
    """Drop the findings that ask whether this repeats an event, while another asks whether it is part of that event."""
    asked = {each.subject for each in findings if each.code == PART_OF_ANOTHER and each.severity == "error"}
    return [
        each
        for each in findings
        if not (asked and each.code == "shared-field")
        and not (each.code == SENT_BEFORE and each.subject.partition(":")[0] in asked)
    ]


def parts_elsewhere(revision: Revision, score: Scorer) -> list[related.Related]:
    """Return the related events, except a separate qualifying stage or final where joining would change no points."""
    found = related.related_events(revision)
    return [each for each in found if not (each.kind == "stage-apart" and _pay_the_same(revision, each.other, score))]


def _pay_the_same(revision: Revision, other: Revision, score: Scorer) -> bool:
    def points(scored: Revision) -> Counter[tuple[str, str]]:
        found: Counter[tuple[str, str]] = Counter()
        for award in score(scored).awards:
            found[seat_key(scored.result.entries[award.entry].seats[award.seat]), award.point_type] += award.hundredths
        return +found

    whole = copy(revision)
    try:
        whole.result = related.as_one_event(revision, other)
        whole.facts = plans.facts_of_whole(whole.result, other.facts | revision.facts)
        apart = points(revision) + points(other)
        return points(whole) == apart or _is_one_section(revision, other)
    except Refusal:
        return _is_one_section(revision, other)


def _is_one_section(revision: Revision, other: Revision) -> bool:
    """Whether the qualifying event is one of several sections, as shown by the final's larger number of entries."""
    final, qualifying = sorted((revision, other), key=lambda each: len(each.result.entries))
    return qualifying.fact("qualifying") == "yes" and int(final.fact("entries") or 0) > len(qualifying.result.entries)


def check_parts_elsewhere(subject: CheckContext, score: Scorer) -> Iterator[Finding]:
    """Report another event that is a stage of this one, or that this one continues."""
    revision = subject.revision
    wording = {
        "holds-it": _("“%(stage)s” has already been sent by itself, as %(event)s of %(date)s. It would be paid twice."),
        "is-held": _("This is already in %(event)s of %(date)s, as “%(stage)s”. It would be paid twice."),
        "stage-apart": _(
            "%(event)s of %(date)s has these players. Is one the qualifying stage of the other? "
            "Apart, they are not paid as one event would be."
        ),
        "continues": _(
            "%(event)s of %(date)s has these players. If this carries it on, continue that event, "
            "so that no play is paid twice."
        ),
    }
    for each in parts_elsewhere(revision, score):
        other = each.other
        known = subject.may_name(other)
        said = {"event": f"“{other.name}”" if known else _("a result"), "date": date_format(other.date)}
        message = wording[each.kind] % (said | {"stage": each.stage})
        if other.event_id in revision.result.plan.apart_from or revision.event_id in other.result.plan.apart_from:
            message = _("The sender says that this is separate from %(event)s of %(date)s.") % said
            yield Finding("declared-separate", message, severity="warning")
        else:
            yield Finding(PART_OF_ANOTHER, message, waivable=not each.sure, subject=str(other.event_id))
