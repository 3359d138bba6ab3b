"""What every correction shares: the lock, a reason, the audit trail, the replay and the players' notices."""

import datetime
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Exists, Model, OuterRef, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.ledger.holdings import last_posting
from awards.ledger.locking import locked_register
from awards.ledger.writer import Touched
from awards.models.results import Award
from awards.posting.announcements import announce, congratulate
from awards.posting.holds import set_holds
from awards.posting.revisions import post_awards
from awards.recalculation import recalculate
from awards.standings.effects import effects_since
from registry import access, audit
from registry.models.notices import Topic
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.parsing.dates import EARLIEST_YEAR
from registry.players.facts import deaths
from rulesets.refusal import Finding, Refusal
from tournaments.models.events import Revision


@dataclass
class Correction:
    register: Register
    actor: User
    reason: str
    key: str = field(default_factory=lambda: f"correction:{uuid.uuid4()}")
    touched: Touched = field(default_factory=dict)
    headline: str = ""
    concerned: set[int] = field(default_factory=set)

    def touch(self, touched: Touched) -> None:
        self.touched |= {player: min(day, self.touched.get(player, day)) for player, day in touched.items()}

    def record(self, action: str, subject: Model, changes: Mapping[str, tuple[object, object]] = {}) -> None:
        audit.record(self.actor, action, subject, self.reason, changes)

    def tell(self, headline: str, *players: int | None) -> None:
        """Set the notice's subject. It goes to these players, and to everyone whose points or rank change."""
        self.headline = headline
        self.concerned.update(filter(None, players))

    def require_not_own(self, player: Player | None) -> None:
        """Refuse an officer's correction of their own points, except in a one-person office."""
        if player and access.is_self(self.actor, player) and not self.register.self_approval:
            message = _("These would be your own points, so a colleague must decide.")
            raise Refusal(Finding("own-points", f"{message} {access.one_person_hint()}"))

    def rejudge(self, whose: Q) -> None:
        """Decide again which of these awards are held, and post the difference for their events."""
        chosen = Award.objects.filter(whose, revision__state=Revision.State.POSTED)
        # Load all of each player's awards in the event, since holds on one day can change which seat is paid.
        same_event = chosen.filter(revision=OuterRef("revision"), player=OuterRef("player"))
        theirs = Award.objects.filter(player__in=chosen.values("player"), revision__in=chosen.values("revision"))
        awards = theirs.filter(Exists(same_event)).defer("working")
        awards = awards.select_related("ruling").prefetch_related("revision__event").order_by("revision_id")
        for revision, group in groupby(awards, lambda award: award.revision):
            seats = list(group)
            before = [award.hold for award in seats]
            set_holds(self.register, seats)
            Award.objects.bulk_update([a for a, hold in zip(seats, before, strict=True) if a.hold != hold], ["hold"])
            key = f"{self.key}:{revision.event.source}:{last_posting()}"  # one correction may settle an event twice
            self.touch(post_awards(revision, key, self.actor, self.reason))


@contextmanager
def start_correction(actor: User, reason: str) -> Iterator[Correction]:
    """One transaction under the ledger's lock. At its end, touched players are recalculated and notified."""
    reason = audit.require_reason(reason)
    with locked_register() as register:
        correction, since = Correction(register, actor, reason), last_posting()
        yield correction
        ranks = recalculate(correction.touched, actor, reason)
        opening = _("%(headline)s. The reason: %(reason)s") % {"headline": correction.headline, "reason": reason}
        announce(
            register, Topic.RECORD, correction.headline, opening, effects_since(since, ranks, correction.concerned)
        )
        congratulate(ranks)


def require_in_lifetime(register: Register, player: Player, day: datetime.date) -> None:
    if day.year < EARLIEST_YEAR or day > register.today():
        raise Refusal(_("The date %(date)s must be between %(year)s and today.") % {"date": day, "year": EARLIEST_YEAR})
    about = {"date": date_format(day), "player": player}
    if player.born and day < player.born:
        raise Refusal(_("%(date)s is before %(player)s was born.") % about)
    if day > deaths([player.pk]).get(player.pk, day):
        raise Refusal(_("%(date)s is after the recorded death of %(player)s.") % about)


def current_record(player: Player) -> Player:
    """Reload the player under the lock, and refuse a record that has been merged into another."""
    player = Player.objects.get(pk=player.pk)
    if player.merged_into:
        message = _("%(old)s has been merged into %(new)s. Use that record.")
        raise Refusal(message % {"old": player.number, "new": player.merged_into.number})
    return player
