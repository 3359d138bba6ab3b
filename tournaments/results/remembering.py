"""Creates and ends a club's aliases, and updates its drafts to match. A submitted result is never changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from registry.access import Visitor, require
from registry.models.places import Club
from registry.models.players import Player
from registry.models.users import User
from registry.names import folded
from registry.players.lookup import players_by_number
from registry.players.roster import live_records
from rulesets.refusal import Refusal
from rulesets.result import Result, Seat
from tournaments.matching.appearances import SpeltSeat, seats_spelt
from tournaments.matching.members import Position, seats_of, with_seats
from tournaments.matching.memory import ClubMemory
from tournaments.matching.questions import Question, questions_about
from tournaments.matching.spellings import Kind, Spelling
from tournaments.models.clubs import Alias
from tournaments.models.events import Revision
from tournaments.permissions import may_edit, may_send_for
from tournaments.results import drafts
from tournaments.results.drafts import WITH_AUTHOR, Draft
from tournaments.results.findings import store_findings
from tournaments.results.review import Review

ReviewOf = Callable[[Revision], Review]
State = Revision.State
LONGEST_NAME, LONGEST_NUMBER = 200, 40


def may_remember(user: Visitor, club: Club) -> bool:
    return may_send_for(user, club.region, club)


@transaction.atomic
def answer(
    actor: User, revisions: Sequence[Revision], answers: Mapping[str, Player | None], review_of: ReviewOf
) -> list[Alias]:
    """Identify the people of these drafts, and return the new aliases.

    `answers` is by `Question.key`, and None is a guest. An answer that is not remembered still applies to the seats
    that were asked about.
    """
    _lock(revision.event.club_id for revision in revisions)
    revisions = [drafts.lock_for_editing(actor, revision) for revision in revisions]
    remembered: defaultdict[Club, dict[Spelling, Player | None]] = defaultdict(dict)
    by_seat: defaultdict[Revision, dict[Position, Player | None]] = defaultdict(dict)
    for question in questions_about(revisions):
        if question.key not in answers:
            continue
        member = answers[question.key]
        _require_on_register(member)
        if question.club and _is_remembered(actor, question, member):
            remembered[question.club][question.known.spelling] = member
        for each in question.appearances:
            by_seat[each.revision][each.position] = member
    made = [alias for club, members in remembered.items() for alias in _store(actor, club, members)]
    memories = {club: ClubMemory(club) for club in {revision.event.club for revision in revisions}}
    for revision in revisions:
        _save(actor, revision, _with_answers(memories[revision.event.club], revision.result, by_seat[revision]))
    for club, members in remembered.items():
        _follow(actor, club, list(members), review_of)
    return list(Alias.objects.filter(pk__in=[alias.pk for alias in made]))


def remember_pick(actor: User, draft: Revision, at: Position, member: Player, review_of: ReviewOf) -> Alias | None:
    """Store an alias for the member whom the sender chose for one seat.

    If it cannot be remembered, do nothing and return None.
    """
    for question in questions_about([draft]):
        is_asked = [each.position for each in question.appearances] == [at] and question.known.holder is None
        if is_asked and _is_remembered(actor, question, member):
            return next(iter(answer(actor, [draft], {question.key: member}, review_of)), None)
    return None


@transaction.atomic
def remember(actor: User, club: Club, spelling: Spelling, member: Player | None, review_of: ReviewOf) -> Alias:
    """Store an alias from this spelling to a member or, if `member` is None, to a guest."""
    require(may_remember(actor, club), _("You may not change what this club remembers."))
    _require_on_register(member)
    if not _can_be_stored(spelling):
        raise Refusal(_("That is too long to remember."))
    _lock([club.pk])
    (alias,) = _store(actor, club, {spelling: member})
    _follow(actor, club, [spelling], review_of)
    alias.refresh_from_db()
    return alias


@transaction.atomic
def forget(actor: User, club: Club, spelling: Spelling, review_of: ReviewOf) -> None:
    """End a spelling's alias, so that the club is asked again next time. Posted awards are not moved."""
    require(may_remember(actor, club), _("You may not change what this club remembers."))
    _lock([club.pk])
    _end(actor, club, [spelling])
    _follow(actor, club, [spelling], review_of)


def follows_memory(actor: User, revision: Revision) -> bool:
    """Whether a change of alias is applied to this result.

    A correction, or a colleague's draft, only gets a finding.
    """
    return revision.state in WITH_AUTHOR and not revision.event.posted_id and may_edit(actor, revision)


def _is_remembered(actor: User, question: Question, member: Player | None) -> bool:
    """Whether an answer should be stored as an alias.

    It is not if it is about one of two namesakes, or takes a spelling away from a member. That is done on the club's
    page, which shows the awards that it would move.
    """
    known = question.known
    if not (question.club and may_remember(actor, question.club)):
        return False
    if not _can_be_stored(known.spelling) or not str(known.spelling):
        return False
    if known.shared:  # several seats written "Guest"
        return member is None and not question.likely and not known.doubted and known.seat.remembered_id is None
    return all(alias.member in (None, member) for alias in known.doubted if alias.key == known.spelling.key)


def _can_be_stored(spelling: Spelling) -> bool:
    return len(spelling.name) <= LONGEST_NAME and len(spelling.number) <= LONGEST_NUMBER


def _require_on_register(member: Player | None) -> None:
    if member and not live_records().filter(pk=member.pk).exists():
        raise Refusal(_("The record %(id)s has been erased or merged. Choose another.") % {"id": member.number})


def _lock(clubs: Iterable[int | None]) -> None:
    list(Club.objects.filter(pk__in=[pk for pk in clubs if pk]).order_by("pk").select_for_update(no_key=True))


def _end(actor: User, club: Club, spellings: Iterable[Spelling]) -> None:
    current = club.aliases.filter(ended_at=None, key__in=[spelling.key for spelling in spellings])
    current.update(ended_by=actor, ended_at=timezone.now(), awards_to_review=False)


def _store(actor: User, club: Club, members: Mapping[Spelling, Player | None]) -> list[Alias]:
    _end(actor, club, members)
    memory, made = ClubMemory(club), []
    for spelling, member in {spelling.key: (spelling, member) for spelling, member in members.items()}.values():
        written = {"kind": spelling.kind, "name": spelling.name, "number": spelling.number, "key": spelling.key}
        alias = Alias.objects.create(club=club, player=member, confirmed_by=actor, **written)
        others = {*memory.members_fitting(spelling), *([] if member else members_called(spelling))} - {member}
        alias.passed_over.add(*filter(None, others))
        made.append(alias)
    return made


def members_called(spelling: Spelling) -> list[Player]:
    """Return the members of any club who have exactly this name or BBO name."""
    players = live_records().select_related("region", "club").order_by("pk")
    if spelling.kind == Kind.ONLINE_NAME:
        return list(players.filter(online_name__iexact=spelling.name))
    return list(players.filter(search_name=folded(spelling.name))) if spelling.name else []


def _with_answers(memory: ClubMemory, result: Result, answers: Mapping[Position, Player | None]) -> Result:
    """Apply the aliases and answers to a result. Answers that would give one member two seats are not applied."""
    result = memory.apply(result)
    found, seats = memory.recollect(result), seats_of(result)
    left = {at: member for at, member in answers.items() if at in found and found[at].alias is None}
    others = players_by_number(seat.player_id for at, seat in seats.items() if at not in left)
    seated = [*others.values(), *left.values()]
    changed = {
        at: _seat_for(seats[at], member) for at, member in left.items() if not member or seated.count(member) == 1
    }
    return with_seats(result, changed)


def _seat_for(seat: Seat, member: Player | None) -> Seat:
    if member:
        return msgspec.structs.replace(seat, name=member.name, player_id=member.number)
    return msgspec.structs.replace(seat, player_id="", club_number=seat.club_number or seat.player_id)


def _save(actor: User, revision: Revision, result: Result) -> None:
    if result != revision.result:
        drafts.change_draft(actor, revision, replace(Draft.of(revision), result=result))


def _follow(actor: User, club: Club, spellings: Sequence[Spelling], review_of: ReviewOf) -> None:
    """Apply changed aliases: update drafts, add findings to waiting results, and flag posted awards for review."""
    memory, seats = ClubMemory(club), seats_spelt(club, spellings)
    for pk in sorted(
        {seat.revision.pk for own in seats.values() for seat in own if seat.revision.state != State.POSTED}
    ):
        revision = Revision.objects.select_for_update().get(pk=pk)
        if follows_memory(actor, revision):
            _save(actor, revision, memory.apply(revision.result))
        elif revision.state == State.WAITING:
            store_findings(revision, review_of(revision))
    disagreeing = [key for key, own in seats.items() if key in memory.aliases and _disagree(memory.aliases[key], own)]
    club.aliases.filter(ended_at=None, key__in=disagreeing).update(awards_to_review=True)


def _disagree(alias: Alias, seats: Iterable[SpeltSeat]) -> bool:
    """Whether sent results may disagree with an alias.

    If it replaced a different one they may, as awards can have moved.
    """
    sent = [seat for seat in seats if seat.revision.state not in WITH_AUTHOR]
    earlier = Alias.objects.filter(club=alias.club_id, key=alias.key).select_related("player__merged_into")
    return any(seat.member != alias.member for seat in sent) or (
        bool(sent) and any(each.member != alias.member for each in earlier)
    )
