"""The one page of questions about who played: for a batch of drafts, or for one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from awards.posting.approval import review_of
from portal.middleware import SignedInRequest
from portal.pages.desk.batches import batch_of, batch_url
from portal.pages.desk.editing import look_up
from portal.pages.desk.permissions import own_draft, senders_only
from portal.pages.gates import refusals_on
from registry.models.players import Player
from registry.players.lookup import players_by_number
from registry.wording import worded
from rulesets.result import id_key
from tournaments.matching.memory import ClubMemory, current_aliases
from tournaments.matching.questions import Question, Suggestion, question_key, questions_about
from tournaments.models.clubs import Alias
from tournaments.models.events import Revision
from tournaments.results import remembering
from tournaments.results.drafts import WITH_AUTHOR

MOST_ASKED, MOST_LOOKED_UP, MOST_FOUND = 500, 50, 6
GUEST, MEMBER = "guest", "id:"  # an answer is GUEST, or MEMBER followed by an ID
LATER = "later"  # "I don't know yet"


@dataclass
class QuestionRow:
    question: Question
    chosen: str = ""
    sought: str = ""
    found: list[Player] = field(default_factory=list)

    @property
    def group(self) -> str:
        """The group that the question is shown in. Exact names, and likely guests, can each be accepted together."""
        question = self.question
        if question.exact:
            return "exact"
        return "likely" if question.likely or question.known.doubted or not str(question.known.spelling) else "guests"

    @property
    def group_answer(self) -> str:
        return f"{MEMBER}{self.question.exact.number}" if self.question.exact else GUEST

    @property
    def options(self) -> list[Suggestion]:
        suggested = [*self.question.likely, *self.question.possible]
        members = {each.member for each in suggested}
        return [*(Suggestion(member, "") for member in self.found if member not in members), *suggested]


@senders_only
def batch_people(request: SignedInRequest) -> HttpResponse:
    revisions = batch_of(request)
    drafts = [revision for revision in revisions if revision.state in WITH_AUTHOR]
    return _ask(request, drafts, batch_url("desk:batch", revisions))


@senders_only
def draft_people(request: SignedInRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    return _ask(request, [draft], draft.path)


def _ask(request: SignedInRequest, drafts: Sequence[Revision], onward: str) -> HttpResponse:
    questions = questions_about(drafts)
    rows = [QuestionRow(question) for question in questions[:MOST_ASKED]]
    if request.method == "POST":
        answers = _read_answers(request.POST, rows)
        _report_late_answers(request, drafts, rows)
        if "look_up" not in request.POST and not any(row.sought for row in rows):
            with refusals_on(request):
                _report(request, remembering.answer(request.user, drafts, answers, review_of))
                return redirect(onward)
    rows.sort(key=lambda row: row.group == "guests" and not row.question.possible)  # those most like a member first
    memories = {club: ClubMemory(club) for club in {draft.event.club for draft in drafts}}
    context = {
        "drafts": drafts,
        "clubs": [club for club in memories if club and remembering.may_remember(request.user, club)],
        "groups": {group: [row for row in rows if row.group == group] for group in ("exact", "likely", "guests")},
        "asking": bool(rows),
        "looked_up": [row for row in rows if row.sought],
        "not_shown": len(questions) - len(rows),
        "out_of_date": any(memories[each.event.club].apply(each.result) != each.result for each in drafts),
        "accepted": request.POST.getlist("accept"),
        "onward": onward,
    }
    return render(request, "desk/people.html", context)


def _read_answers(sent: QueryDict, rows: Sequence[QuestionRow]) -> dict[str, Player | None]:
    """Return the answers, and note each on its row. A typed ID or name is only searched for, so that a slip is seen."""
    said = {}
    for row in rows:
        key = row.question.key
        row.chosen, row.sought = sent.get(f"who-{key}", ""), sent.get(f"find-{key}", "").strip()
        # A tick for the group covers only what the page showed in that group.
        is_accepted = row.group in sent.getlist("accept") and sent.get(f"shown-{key}") == row.group_answer
        said[key] = row.chosen or (row.group_answer if is_accepted else "")
    members = players_by_number(answer.removeprefix(MEMBER) for answer in said.values() if answer.startswith(MEMBER))
    answers: dict[str, Player | None] = {}
    for row in rows:
        key = row.question.key
        if said[key] == GUEST:
            answers[key] = None
        elif said[key].startswith(MEMBER) and (member := members.get(id_key(said[key].removeprefix(MEMBER)))):
            answers[key], row.found = member, [member] * bool(row.chosen)
    for row in [row for row in rows if row.sought][:MOST_LOOKED_UP]:
        row.found = list(dict.fromkeys([*look_up(row.sought)[:MOST_FOUND], *row.found]))
    return answers


def _report_late_answers(request: SignedInRequest, drafts: Sequence[Revision], rows: Sequence[QuestionRow]) -> None:
    """Say which answers are not saved because their question is no longer open, as after the Back button."""
    sent, asked = request.POST, {row.question.key for row in rows}
    aliases = {
        question_key(club, alias.key): alias
        for club in {draft.event.club for draft in drafts}
        for alias in current_aliases(club)
    }
    keys = (name.partition("-")[2] for name in sent if name.startswith(("who-", "find-", "shown-")))
    others = 0
    for key in dict.fromkeys(key for key in keys if key not in asked):
        shown = sent.get(f"shown-{key}", "")
        is_accepted = ("guests" if shown == GUEST else "exact") in sent.getlist("accept")
        said = sent.get(f"find-{key}", "").strip() or sent.get(f"who-{key}") or (shown if is_accepted else "")
        if (alias := aliases.get(key)) is None:
            others += said not in ("", LATER)
        elif said not in ("", f"{MEMBER}{alias.member.number}" if alias.member else GUEST):
            message = _(
                "Your answer about %(name)s was not saved: the club already remembers that as %(who)s. "
                "Change it in what the club remembers."
            )
            messages.error(request, message % {"name": alias, "who": alias.member or _("a guest")})
    if others:
        message = ngettext(
            "%(count)s answer was not saved, since that question is no longer open. Check the player in the result.",
            "%(count)s answers were not saved, since those questions are no longer open. Check them in the results.",
            others,
        )
        messages.error(request, message % {"count": others})


def _report(request: SignedInRequest, aliases: Sequence[Alias]) -> None:
    if count := len(aliases):
        message = ngettext(
            "The club will remember %(count)s answer.", "The club will remember %(count)s answers.", count
        )
        messages.success(request, message % {"count": count})
    if earlier := [str(alias) for alias in aliases if alias.awards_to_review]:
        message = _(
            "Results that you have already submitted stay as they are. The %(office)s will review those of: %(who)s."
        )
        messages.info(request, worded(message, who=", ".join(earlier)))
