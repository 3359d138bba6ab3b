"""Credits all of one person's awards at once: those under the same spelling, or under a name that a club remembers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from awards.corrections import rulings
from awards.corrections.held import UNIDENTIFIED, expires_on
from awards.models.results import Award, Unpaid
from awards.posting.approval import review_of
from registry import audit
from registry.access import require_secretariat
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.roster import live_records
from rulesets.refusal import Refusal
from rulesets.result import Seat, id_key
from tournaments.matching.appearances import SpeltSeat, seats_spelt
from tournaments.matching.lineups import seat_key
from tournaments.matching.members import seats_of
from tournaments.matching.memory import ClubMemory, as_in_file
from tournaments.matching.names import Agreement, agreement
from tournaments.matching.spellings import Kind, Spelling, spelling_of
from tournaments.models.clubs import Alias
from tournaments.models.events import Participant, Revision
from tournaments.results import remembering

State = Revision.State


class SeatAwards(NamedTuple):
    """What one seat of a posted result won."""

    awards: list[Award]  # the largest first
    obstacle: str  # why it cannot be moved; empty if it can

    @property
    def award(self) -> Award:
        return self.awards[0]


def awards_to_move(register: Register, seats: Iterable[SpeltSeat], member: Player | None) -> list[SeatAwards]:
    """Return the awards of these posted seats that are not the member's yet.

    With no member, return those that pay anyone.
    """
    posted = {(seat.revision.pk, seat.position): seat.revision for seat in seats if seat.revision.state == State.POSTED}
    times = Counter(revision for revision, _position in posted)
    won, placed = defaultdict(list), set()
    rows = Award.objects.filter(revision__in=times).defer("working").select_related("player", "ruling")
    for award in rows.order_by("-hundredths", "pk"):
        if member and award.player_id == member.pk:
            placed.add(award.revision_id)
        elif revision := posted.get((award.revision_id, award.position)):
            award.revision = revision
            won[award.revision_id, award.position].append(award)

    def obstacle(award: Award) -> str:
        if award.revision_id in placed:
            return _("That member has another place in this event.")
        if member and times[award.revision_id] > 1:
            return _("Two players in this event are written this way.")
        is_lost = award.hold in UNIDENTIFIED and (expires_on(award) or register.today()) < register.today()
        return _("It is lost for good: its last day has passed.") if is_lost else ""

    found = [SeatAwards(won[seat], obstacle(won[seat][0])) for seat in posted if seat in won]
    return [each for each in found if member or _pays_somebody(each.award)]


def _pays_somebody(award: Award) -> bool:
    return bool(award.player_id and award.hundredths) and award.hold != Unpaid.WITHHELD


def seat_of(award: Award) -> Seat:
    return as_in_file(award.revision.result.entries[award.entry].seats[award.seat])


def seats_spelt_alike(register: Register, award: Award) -> list[SeatAwards]:
    """Return the unidentified seats in other events that have this seat's spelling or its unknown ID."""
    seat, event = seat_of(award), award.revision.event
    if award.player_id or (spelling := spelling_of(seat)) is None:
        return []
    nearby = Q(event__club=event.club_id) if event.club_id else Q(pk__in=[])
    if spelling.kind != Kind.CLUB_NUMBER:  # a club's numbers mean nothing elsewhere
        keys = {seat_key(seat), seat_key(Seat(seat.name, online_name=seat.online_name))}
        nearby |= Q(pk__in=Participant.objects.filter(key__in=keys).values("revision"))
    unplaced = Award.objects.filter(player=None, revision=OuterRef("pk"))
    revisions = Revision.objects.filter(nearby, Exists(unplaced), state=State.POSTED).exclude(event=event)
    seats = [
        SpeltSeat(revision, at, None)
        for revision in revisions.select_related("event__club", "event__region").order_by("date", "pk")
        for at, other in seats_of(revision.result).items()
        if _is_written_alike(seat, spelling, as_in_file(other))
    ]
    # An unsaved player stands in until the officer has said who it is.
    return [each for each in awards_to_move(register, seats, Player(pk=0)) if not each.award.player_id]


def _is_written_alike(seat: Seat, spelling: Spelling, other: Seat) -> bool:
    if seat.player_id and id_key(seat.player_id) == id_key(other.player_id):
        return agreement(other.name, seat.name) is Agreement.SAME
    theirs = spelling_of(other)
    return theirs is not None and theirs.key == spelling.key


@transaction.atomic
def identify(
    actor: User, award: Award, player: Player, reason: str, others: Collection[Award] = (), *, remember: bool = False
) -> None:
    """Credit an award and the same person's others. With `remember`, the host club is not asked about them again."""
    rulings.move_awards(actor, [award, *others], player, reason)
    if remember and (club := award.revision.event.club) and (spelling := spelling_to_remember(award)):
        alias = remembering.remember(actor, club, spelling, player, review_of)
        _close_review(alias)


def spelling_to_remember(award: Award) -> Spelling | None:
    """Return the spelling of an unidentified seat, unless the host club already remembers it as a member."""
    club, spelling = award.revision.event.club, spelling_of(seat_of(award))
    if award.player_id or club is None or spelling is None:
        return None
    return None if club.aliases.filter(key=spelling.key, ended_at=None, player__isnull=False).exists() else spelling


def aliases_to_review() -> QuerySet[Alias]:
    """Return the aliases that earlier results disagree with, and guests' aliases that match a member's name or BBO
    name.
    """
    passed_over = Alias.passed_over.through.objects.filter(alias=OuterRef(OuterRef("pk")), player=OuterRef("pk"))
    members = live_records().filter(~Exists(passed_over))
    by_name = members.filter(search_name=OuterRef("search_name"))
    by_handle = members.alias(handle=Lower("online_name")).filter(handle=Lower(OuterRef("name")))
    named = Q(kind__in=[Kind.NAME, Kind.NAME_AND_ID]) & Q(Exists(by_name))
    joined = Q(player=None) & (named | (Q(kind=Kind.ONLINE_NAME) & Q(Exists(by_handle))))
    aliases = Alias.objects.filter(Q(awards_to_review=True) | joined, ended_at=None)
    return aliases.select_related("club", "player__merged_into", "confirmed_by").order_by("confirmed_at", "pk")


def newcomers_for(alias: Alias) -> list[Player]:
    """The members whom a known guest may have become: any of just that name, and the club's own of a like name."""
    if alias.player_id:
        return []
    called = remembering.members_called(Spelling.of_alias(alias))
    return _not_passed_over(alias, [*called, *ClubMemory(alias.club).members_fitting(Spelling.of_alias(alias))])


def _not_passed_over(alias: Alias, members: Iterable[Player]) -> list[Player]:
    return [member for member in dict.fromkeys(members) if member not in alias.passed_over.all()]


def flag_guests_who_may_have_joined() -> None:
    """Put up for review each guest whose name fits a newer member of the club, but is spelt another way.

    Comparing names is too slow for the query in `aliases_to_review`, so a daily job does it.
    """
    guests = Alias.objects.filter(player=None, ended_at=None, kind=Kind.NAME, awards_to_review=False)
    for club in Club.objects.filter(pk__in=guests.values("club")):
        memory = ClubMemory(club)
        joined = [
            alias.pk
            for alias in guests.filter(club=club).prefetch_related("passed_over")
            if _not_passed_over(alias, memory.members_fitting(Spelling.of_alias(alias)))
        ]
        guests.filter(pk__in=joined).update(awards_to_review=True)


def seats_under(alias: Alias) -> list[SpeltSeat]:
    return seats_spelt(alias.club, [Spelling.of_alias(alias)])[alias.key]


def unposted_results_that_differ(seats: Iterable[SpeltSeat], member: Player | None) -> list[Revision]:
    """Return the submitted, unposted results that give one of these seats to somebody other than `member`."""
    sent = (seat for seat in seats if seat.revision.state in (State.WAITING, State.APPROVED))
    return list(dict.fromkeys(seat.revision for seat in sent if seat.member != member))


@transaction.atomic
def apply_alias_to_awards(
    actor: User, alias: Alias, member: Player | None, awards: Sequence[Award], reason: str
) -> None:
    """Give these awards to the member, or withhold them where the player was a guest."""
    require_secretariat(actor)
    alias = _current(alias)
    if member != alias.member and member not in newcomers_for(alias):
        raise Refusal(_("The club remembers this as somebody else."))
    if awards and member:
        rulings.move_awards(actor, awards, member, reason)
    elif awards:
        rulings.withhold_awards(actor, awards, reason)
    if member != alias.member:
        alias = remembering.remember(actor, alias.club, Spelling.of_alias(alias), member, review_of)
    audit.record(actor, "Reviewed the awards under a remembered name", alias, reason)
    _close_review(alias)


@transaction.atomic
def leave_awards_unchanged(actor: User, alias: Alias) -> None:
    """Close an alias's review with no change to posted awards, and note that a guest is not the member of that name."""
    require_secretariat(actor)
    alias = _current(alias)
    alias.passed_over.add(*newcomers_for(alias))
    audit.record(actor, "Left the awards under a remembered name as they are", alias)
    _close_review(alias)


def _current(alias: Alias) -> Alias:
    if current := Alias.objects.filter(pk=alias.pk, ended_at=None).first():
        return current
    raise Refusal(_("The club has changed this since. Open the list again."))


def _close_review(alias: Alias) -> None:
    """Mark the alias as reviewed, unless a result that is still awaiting posting disagrees with it."""
    is_open = bool(unposted_results_that_differ(seats_under(alias), alias.member))
    Alias.objects.filter(pk=alias.pk).update(awards_to_review=is_open)
