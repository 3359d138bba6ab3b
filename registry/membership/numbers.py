"""Issuing IDs. An ID that anybody has ever had is never given to another."""

import re
from itertools import count

from django.utils.translation import gettext as _

from registry import access, audit
from registry.locking import Subject, lock, lock_row, locked
from registry.models.notices import Topic
from registry.models.places import Region
from registry.models.players import FormerNumber, Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from registry.parsing.identifiers import read_id
from registry.parsing.words import Unreadable
from registry.players.roster import require_live
from rulesets.refusal import Refusal
from rulesets.result import id_key

GUEST_PATTERN = "GUEST{serial}"
MARKER = 987_654_321_987  # a dummy serial, for finding the pattern's prefix and suffix


def next_number(register: Register, pattern: str, region: Region | None) -> str:
    """Return the ID one above the highest that fits the pattern. Gaps in an old list are never filled."""
    lock(Subject.MEMBER_IDS)
    fields = {"region": region.code if region else "", "date": register.today()}
    before, _marker, after = id_key(pattern.format(serial=MARKER, **fields)).partition(str(MARKER))
    fits = re.compile(f"{re.escape(before)}([0-9]+){re.escape(after)}")
    alike = (model.objects.filter(key__startswith=before) for model in (Player, FormerNumber))
    serials = (
        int(found[1]) for rows in alike for key in rows.values_list("key", flat=True) if (found := fits.fullmatch(key))
    )
    numbers = (pattern.format(serial=serial, **fields) for serial in count(max(serials, default=0) + 1))
    # A member signs in by ID, so one that is somebody's user name is passed over.
    return next(number for number in numbers if not User.objects.filter(username__iexact=number).exists())


def require_unused_id(typed: str, but_for: Player | None = None) -> str:
    """Return the typed ID in its stored form, or refuse if it is or was anyone's, other than `but_for`'s."""
    try:
        number = read_id(typed)
    except Unreadable:
        raise Refusal(_("“%s” cannot be an ID.") % typed) from None
    key, own = id_key(number), but_for.pk if but_for else 0
    if Player.objects.filter(key=key).exclude(pk=own).exists():
        raise Refusal(_("The ID %s belongs to another player.") % number)
    if FormerNumber.objects.filter(key=key).exclude(player=own).exists():
        raise Refusal(_("The ID %s once belonged to another player, and still leads to them.") % number)
    if User.objects.filter(username__iexact=number).exclude(player=own).exists():
        raise Refusal(_("Somebody already signs in as %s.") % number)
    return number


def renumber(actor: User, player: Player, typed: str, reason: str) -> None:
    """Change a player's ID. The old one still leads to them, in results and in page addresses."""
    access.require_secretariat(actor)
    with locked(Subject.MEMBER_IDS):
        lock_row(player)
        require_live(player)
        old, number = player.number, require_unused_id(typed, but_for=player)
        if number == old:
            raise Refusal(_("That is the ID already."))
        audit.record(actor, "Changed the ID", player, audit.require_reason(reason), {"ID": (old, number)})
        player.former_numbers.filter(key=id_key(number)).delete()
        if id_key(old) != id_key(number):
            player.former_numbers.create(number=old)
        player.number = number
        player.save()
        User.objects.filter(player=player, username__iexact=old).update(username=number)
        body = _("Your ID is now %(new)s. Results sent under %(old)s still reach you.") % {"new": number, "old": old}
        notify(Topic.RECORD, [Message(player, _("Your new ID"), body)])
