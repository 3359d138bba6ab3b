"""The page of one revision: where it is on its route, what is wrong with it, and what it pays."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render

from awards.corrections.approving import awards_fingerprint, preview_revision
from awards.posting.approval import review_of
from portal.middleware import SignedInRequest
from portal.pages.desk.permissions import visible_revision
from portal.pages.desk.ranking import rows_of
from portal.pages.desk.repeats import repeat_choices
from portal.pages.gates import officers_only
from portal.pages.paging import page_of
from registry import access
from registry.models.users import User
from rulesets.refusal import Finding
from tournaments.checks.stages import ABOUT_BOARDS, ABOUT_STAGES, PART_OF_ANOTHER, PLACES_OPEN, STAGE_MISSING
from tournaments.editing import in_order
from tournaments.matching.lineups import digest
from tournaments.models.events import Revision, StageFile
from tournaments.permissions import may_decide, may_edit
from tournaments.results import route
from tournaments.results.differences import differences
from tournaments.results.drafts import OPEN, WITH_AUTHOR
from tournaments.results.review import Review
from tournaments.stages.plans import shape_of, slot_states
from tournaments.stages.related import related_events

State = Revision.State
ENTRIES_A_PAGE, MOST_LISTED = 250, 30
TO_IDENTIFY = ("no-id", "unknown-id", "memory-changed")


@officers_only()
def revision_page(request: SignedInRequest, pk: int) -> HttpResponse:
    revision, user = visible_revision(request, pk), request.user
    review = review_of(revision)
    if revision.approved_by_id or revision.state not in OPEN:  # keep only the findings that explain a hold
        holds = {"known-guest", *(member.hold for member in review.members.values())}
        review = replace(review, findings=[finding for finding in review.findings if finding.code in holds])
    theirs = may_edit(user, revision)
    editable = theirs and revision.state in WITH_AUTHOR
    order = [] if revision.void else in_order(revision.result)
    page = page_of(request, order, ENTRIES_A_PAGE)
    history = list(revision.event.revisions.defer("stored_result"))
    context = {
        "revision": revision,
        "event": revision.event,
        "theirs": theirs,
        "editable": editable,
        "seen": digest(revision.result),
        "page": page,
        "rows": rows_of(revision, review, list(page), editable=editable),
        "stops": _stops(revision),
        "decisions": list(revision.decisions.select_related("actor")),
        "history": history,
        "facts": _facts(revision, review),
        "shape": shape_of(revision.result),
        **stage_list(revision),
        **_problems(review, order),
        **_compared(revision, history),
    }
    if editable:
        context |= repeat_choices(user, revision, review) | _questions(user, revision, review)
    if revision.state == State.WAITING and may_decide(user, revision):
        context["deciding"] = True
        context["approving"] = revision.waiting_for == access.Role.SECRETARIAT
        context["barred"] = route.is_own(user, revision, review) and not request.register.self_approval
        context["awards_seen"] = awards_fingerprint(review)
        context["has_effects"] = bool(revision.event.posted_id and review.scoring)
        if context["has_effects"] and request.method == "POST":  # a preview takes the ledger's lock, so never on a GET
            context["preview"] = preview_revision(revision)
    return render(request, "desk/revision.html", context)


def stage_list(revision: Revision) -> dict[str, Any]:
    """Return the context for `desk/stage_list.html`."""
    states = slot_states(revision.result)
    files = StageFile.objects.exclude(file="").in_bulk([state.slot.file for state in states if state.slot.file])
    return {"stages": [(state, files.get(state.slot.file)) for state in states]}


def _questions(user: User, revision: Revision, review: Review) -> dict[str, Any]:
    """Return the context for `desk/questions.html`, which links each finding about stages to the page that fixes it."""
    codes = {finding.code for finding in review.errors}
    asked = {finding.subject for finding in review.errors if finding.code == PART_OF_ANOTHER}
    parts = [each for each in related_events(revision) if str(each.other.event_id) in asked] if asked else []
    return {
        "wants_stages": bool(codes & {STAGE_MISSING, *ABOUT_STAGES}),
        "wants_places": PLACES_OPEN in codes,
        "wants_boards": any(finding.code in ABOUT_BOARDS for finding in review.findings),
        "parts_elsewhere": [(each, may_edit(user, each.other) and not revision.event.posted_id) for each in parts],
        "by_nights": any("night" in shape.kinds for shape in revision.scale.shapes_for(revision.result.form)),
    }


class Stop(NamedTuple):
    role: str
    passed: bool
    current: bool


def _stops(revision: Revision) -> list[Stop]:
    roles = [] if revision.direct else route.steps_of(revision)
    here = roles.index(revision.waiting_for) if revision.waiting_for in roles else -1
    return [
        Stop(role, index < here or bool(revision.approved_by_id), index == here) for index, role in enumerate(roles)
    ]


def _facts(revision: Revision, review: Review) -> list[tuple[str, str]]:
    boards = {"boards": str(revision.result.boards)} if revision.result.boards else {}
    stated = {**boards, **revision.result.facts, **review.counted_facts, **revision.facts}
    facts = ((revision.edition.facts[name], value) for name, value in stated.items())
    return [(fact.label, fact.choices.get(value, value)) for fact, value in facts]


class RowFinding(NamedTuple):
    finding: Finding
    entry: int
    page: int


def _problems(review: Review, order: list[int]) -> dict[str, Any]:
    pages = {entry: rank // ENTRIES_A_PAGE + 1 for rank, entry in enumerate(order)}
    in_rows = [RowFinding(each, each.entry, pages[each.entry]) for each in review.findings if each.entry is not None]
    waivable: dict[str, list[str]] = {}
    for finding in review.errors:
        if finding.waivable:
            waivable.setdefault(finding.code, []).append(finding.message)
    return {
        "general": [finding for finding in review.findings if finding.entry is None],
        "row_errors": [each for each in in_rows if each.finding.severity == "error"][:MOST_LISTED],
        "row_warnings": [each for each in in_rows if each.finding.severity == "warning"][:MOST_LISTED],
        "errors": len(review.errors),
        "warnings": len(review.findings) - len(review.errors),
        "blocked": any(not finding.waivable for finding in review.errors),
        "waivable": waivable,
        "unidentified": len({(each.entry, each.seat) for each in review.findings if each.code in TO_IDENTIFY}),
    }


def _compared(revision: Revision, history: list[Revision]) -> dict[str, Any]:
    """Return the differences from the last posted revision, or else from the last one sent."""
    on_its_way = revision.state in OPEN
    sent = (other for other in history if other != revision and (other.submitted_at or other.approved_by_id))
    earlier = [other for other in sent if on_its_way or other.number < revision.number]
    before = max(
        earlier, key=lambda other: (other.state == State.POSTED, bool(other.approved_by_id), other.number), default=None
    )
    return {"before": before, "differences": differences(before, revision)} if before else {}


@officers_only()
def original(request: SignedInRequest, pk: int) -> FileResponse:
    revision = visible_revision(request, pk)
    if not revision.file:
        raise Http404
    return FileResponse(
        revision.file.open("rb"),
        as_attachment=True,
        filename=revision.file_name,
        content_type="application/octet-stream",
    )
