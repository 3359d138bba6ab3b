"""Tickets, called queries on screen. Only the member and the secretariat see one: it may be about a local officer."""

import datetime

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from awards.models.ledger import Line, Posting
from office.models.tickets import Ticket, TicketMessage
from registry import access, audit
from registry.access import Role, Visitor, require
from registry.locking import lock_row
from registry.models.notices import Notice, Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from registry.wording import worded
from rulesets.refusal import Refusal
from tournaments.models.events import Event, Revision

State, Kind = Ticket.State, TicketMessage.Kind
MOST_WAITING, MOST_MESSAGES, LONGEST_TEXT = 10, 100, 4000


def tickets_of(player: Player) -> QuerySet[Ticket]:
    return Ticket.objects.filter(Q(player=player) | Q(player__merged_into=player))


def visible_to(user: Visitor) -> QuerySet[Ticket]:
    if access.is_secretariat(user):
        return Ticket.objects.all()
    return tickets_of(user.player) if user.is_authenticated and user.player else Ticket.objects.none()


def is_own(user: User, ticket: Ticket) -> bool:
    return user.player_id is not None and user.player_id in (ticket.player_id, ticket.player.merged_into_id)


def may_answer(user: User, ticket: Ticket) -> bool:
    return access.is_secretariat(user) and (not is_own(user, ticket) or Register.current().self_approval)


def deadline_for(register: Register, played_on: datetime.date, event: Event | None = None) -> datetime.date | None:
    """The last day for a query, counted from the end of the event's tournament. None where the book sets none."""
    limit = register.edition_for_ranks(played_on).book.policy.query_months
    ended = max(played_on, event.tournament.ends) if event and event.tournament else played_on
    return ended + relativedelta(months=limit.value) if limit else None


def build_ticket(
    register: Register,
    player: Player,
    *,
    event: Event | None = None,
    line: Line | None = None,
    subject: str = "",
    played_on: datetime.date | None = None,
) -> Ticket:
    """Build an unsaved ticket about a posted event, one of the player's own lines, or a subject that they describe."""
    if line:
        require(player.pk in (line.player_id, line.player.merged_into_id), _("That award is not yours."))
        event = line.posting.revision.event if line.posting.revision else None
        subject, played_on = line.label or line.get_kind_display(), line.date
    if event:
        require(event.posted_id is not None, _("That result has not been posted."))
        subject, played_on = event.name, event.date
    if played_on and played_on > register.today():
        raise Refusal(_("That day is in the future."))
    deadline = deadline_for(register, played_on, event) if played_on else None
    ticket = Ticket(player=player, subject=subject, event=event, line=line, played_on=played_on, deadline=deadline)
    ticket.in_time = deadline is None or register.today() <= deadline
    return ticket


@transaction.atomic
def raise_ticket(actor: User, ticket: Ticket, text: str) -> Ticket:
    """Save a ticket, or add the text to a waiting one on the same subject.

    A late one waits for an officer to accept it.
    """
    require(access.is_self(actor, ticket.player), _("A member raises their own queries."))
    waiting = tickets_of(Player.objects.select_for_update().get(pk=ticket.player_id)).filter(state__in=Ticket.WAITING)
    if earlier := waiting.filter(subject=ticket.subject, event=ticket.event, played_on=ticket.played_on).first():
        ticket = earlier
    elif waiting.count() >= MOST_WAITING:
        raise Refusal(_("You have %(most)s queries waiting. Add this to one of them.") % {"most": MOST_WAITING})
    else:
        ticket.save()
        audit.record(actor, "Raised a query", ticket)
    add_message(actor, ticket, text)
    return ticket


@transaction.atomic
def add_message(actor: User, ticket: Ticket, text: str) -> None:
    """Add a message to the thread. A message from the member puts the ticket back in the secretariat's queue."""
    lock_row(ticket)
    require(is_own(actor, ticket) or access.is_secretariat(actor))
    if ticket.messages.count() >= MOST_MESSAGES:
        raise Refusal(_("This thread is full. Raise a new query."))
    waits = State.OPEN if ticket.in_time else State.LATE
    _add(TicketMessage(ticket=ticket, author=actor, text=text), waits if is_own(actor, ticket) else ticket.state)


@transaction.atomic
def rule_on_lateness(actor: User, ticket: Ticket, reason: str, *, accept: bool) -> None:
    _lock_for_officer(actor, ticket)
    if ticket.state not in (State.LATE, State.DECLINED):
        raise Refusal(_("This query is not held up by its lateness."))
    ticket.in_time = accept
    kind, state = (Kind.ACCEPTANCE, State.OPEN) if accept else (Kind.DECLINING, State.DECLINED)
    _add(TicketMessage(ticket=ticket, author=actor, kind=kind, text=audit.require_reason(reason)), state)


@transaction.atomic
def answer(actor: User, ticket: Ticket, text: str, correction: Revision | Posting | None = None) -> None:
    _lock_for_officer(actor, ticket)
    if not ticket.in_time:
        raise Refusal(_("This query came late. Accept or decline it first."))
    message = TicketMessage(ticket=ticket, author=actor, kind=Kind.ANSWER, text=text)
    if isinstance(correction, Revision) and revisions_for(ticket).contains(correction):
        message.revision = correction
    elif isinstance(correction, Posting) and postings_for(ticket).contains(correction):
        message.posting = correction
    elif correction:
        raise Refusal(_("That correction touches neither this member nor this event."))
    _add(message, State.ANSWERED)


@transaction.atomic
def withdraw(actor: User, ticket: Ticket) -> None:
    lock_row(ticket)
    require(is_own(actor, ticket))
    if ticket.is_waiting:
        ticket.state = State.WITHDRAWN
        ticket.save()
        audit.record(actor, "Withdrew a query", ticket)


def revisions_for(ticket: Ticket) -> QuerySet[Revision]:
    """Return the posted corrections of the ticket's event, newest first."""
    on_record = Revision.objects.filter(state__in=[Revision.State.POSTED, Revision.State.SUPERSEDED], number__gt=1)
    return on_record.filter(event__in=[ticket.event_id]).defer("stored_result").order_by("-number")


def postings_for(ticket: Ticket) -> QuerySet[Posting]:
    """Return the postings that changed the member's points, newest first."""
    lines = Line.objects.filter(player__in=[ticket.player_id, ticket.player.merged_into_id])
    return Posting.objects.filter(pk__in=lines.values("posting")).order_by("-pk")


def erase_threads(player: Player) -> None:
    """Delete a player's tickets and the notices about them. The caller, `erase`, checks permission."""
    Notice.objects.filter(path__in=[ticket.get_absolute_url() for ticket in tickets_of(player)]).delete()
    tickets_of(player).delete()


def _lock_for_officer(actor: User, ticket: Ticket) -> None:
    lock_row(ticket)
    access.require_secretariat(actor, _("Only the %(office)s answers queries."))
    own = _("Nobody answers their own query.")
    require(may_answer(actor, ticket), f"{own} {access.one_person_hint()}")


def _add(message: TicketMessage, state: str) -> None:
    """Save a message, set the ticket's state and notify the other side.

    An exact repeat of the last message is ignored.
    """
    ticket, author, message.text = message.ticket, message.author, message.text.strip()
    if not 0 < len(message.text) <= LONGEST_TEXT:
        raise Refusal(_("Write a message, of at most %(most)s characters.") % {"most": LONGEST_TEXT})
    last = ticket.messages.last()
    if last and (last.author, last.kind, last.text, ticket.state) == (author, message.kind, message.text, state):
        return
    ticket.state = state
    ticket.save()
    message.save()
    if message.kind != Kind.MESSAGE:
        audit.record(author, f"Query: {message.kind}", ticket)
    _tell(message, is_first=last is None)


def _tell(message: TicketMessage, *, is_first: bool) -> None:
    """Notify the other side of a message, without its text, since couples often share an email address."""
    ticket, path = message.ticket, message.ticket.get_absolute_url()
    if is_own(message.author, ticket):
        subject = _("A new query: %(subject)s") if is_first else _("More on a query: %(subject)s")
        body = _("%(player)s has written.") % {"player": ticket.player}
        officers = set(access.holders_of(Role.SECRETARIAT)) - {message.author, access.operator()}
        notify(Topic.OFFICE, [Message(user, subject % {"subject": ticket}, body, path) for user in officers])
    else:
        news = _("Your query of %s is answered") if message.kind == Kind.ANSWER else _("News of your query of %s")
        subject = news % date_format(localdate(ticket.raised_at))
        body = worded(_("The %(office)s has written to %(player)s. Sign in to read it."), player=ticket.player)
        notify(Topic.RECORD, [Message(ticket.player.merged_into or ticket.player, subject, body, path)])
