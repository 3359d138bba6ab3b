"""Changing a member's details and name. The trail keeps what each was before."""

import datetime
import unicodedata
from typing import Any

from django.core.files import File
from django.db import transaction
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Visitor
from registry.locking import locked_row
from registry.membership.photos import reencode_photo
from registry.models.facts import Status
from registry.models.notices import Topic
from registry.models.players import Person, Player
from registry.models.register import Register
from registry.models.users import User
from registry.notices import Message, notify
from registry.parsing.dates import EARLIEST_YEAR
from registry.players.facts import recheck_holds
from registry.players.roster import may_keep, require_live, require_not_own
from registry.wording import worded
from rulesets.refusal import Refusal

CONTACT = ("email", "mobile", "address", "country", "online_name", "club", "hidden", "form_private")
ELIGIBILITY = ("born", "sex")


def tidy_name(typed: str) -> str:
    """Normalise a name's spacing. Any script and any number of words is accepted, if there is at least one letter."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not any(map(str.isalpha, name)):
        raise Refusal(_("A name needs at least one letter."))
    return name


def check_details(register: Register, person: Person) -> None:
    if person.born and (person.born.year < EARLIEST_YEAR or person.born >= register.today()):
        raise Refusal(_("That cannot be the date of birth. Check the year."))


def editable_by(user: Visitor, player: Player) -> tuple[str, ...]:
    """Return the fields that the user may edit. A member can set age and sex only once, as they decide eligibility."""
    if access.is_self(user, player) and not access.is_secretariat(user):
        return (*CONTACT, *(field for field in ELIGIBILITY if not getattr(player, field)))
    if access.may_manage(user, player):
        return (*CONTACT, *ELIGIBILITY)
    # An account is recovered by email, so only those who could issue a code anyway may change the address.
    return tuple(field for field in (*CONTACT, *ELIGIBILITY) if field != "email" and may_keep(user, player))


@transaction.atomic
def change_details(actor: User, player: Player, reason: str = "", **details: Any) -> None:
    """Change a player's details. An officer must give a reason, and the member need not."""
    require_live(player)
    editable = editable_by(actor, player)
    details = {field: value for field, value in details.items() if value != getattr(player, field)}
    access.require(bool(editable) and set(details) <= set(editable))
    if not details:
        return
    if player.declined and details.get("hidden") is False:
        raise Refusal(_("This registration was declined, so the record stays hidden."))
    if not access.is_self(actor, player):
        audit.require_reason(reason)
    if (handle := details.get("online_name")) and (
        Player.objects.filter(online_name__iexact=handle, merged_into=None).exclude(pk=player.pk).exists()
    ):
        raise Refusal(worded(_("Another member has recorded that online name. Ask the %(office)s to look into it.")))
    if "email" in details and player.email:
        body = worded(
            _("The email address of %(who)s was changed. If that is a surprise, tell the %(office)s."), who=player
        )
        notify(Topic.RECORD, [Message(player, _("Your email address was changed"), body)])
    labels = {field.name: str(capfirst(field.verbose_name)) for field in Player._meta.fields}
    changes = {labels[field]: (getattr(player, field), value) for field, value in details.items()}
    for field, value in details.items():
        setattr(player, field, value)
    check_details(Register.current(), player)
    player.save()
    audit.record(actor, "Changed the details", player, reason, changes)


def correct_joining(actor: User, player: Player, joined: datetime.date | None, guest: bool, reason: str) -> None:
    """Corrects the date of joining, or whether the player is a guest. Awards are held or released to match."""
    access.require_secretariat(actor)
    require_not_own(actor, player)
    with locked_row(player) as register:
        require_live(player)
        given = {"Joined": (player.joined, joined), "Foreign guest": (player.guest, guest)}
        if not (changes := {label: (old, new) for label, (old, new) in given.items() if old != new}):
            return
        if joined and (joined.year < EARLIEST_YEAR or joined > register.today() or joined < (player.born or joined)):
            raise Refusal(_("The date of joining must be between the date of birth and today."))
        if joined and joined != player.joined and (fault := fault_in_joining(player, joined)):
            raise Refusal(fault)
        audit.record(actor, "Corrected the registration", player, audit.require_reason(reason), changes)
        player.joined, player.guest = joined, guest
        player.save(update_fields=["joined", "guest"])
        recheck_holds(actor, player, datetime.date.min, _("The record of registration was corrected."))


def fault_in_joining(player: Player, joined: datetime.date) -> str:
    """Say why the player cannot have joined on that day, or return ''."""
    if moved := player.transfers.filter(date__lt=joined).first():
        return _("The date of joining cannot be after the transfer of %s.") % date_format(moved.date)
    if died := player.statuses.filter(kind=Status.Kind.DECEASED, start_estimated=False, starts__lt=joined).first():
        return _("The date of joining cannot be after the death, on %s.") % date_format(died.starts)
    return ""


@transaction.atomic
def change_photo(actor: User, player: Player, upload: File | None) -> None:
    """Replace the player's photo, or remove it if `upload` is None."""
    access.require(bool(editable_by(actor, player)))
    require_live(player)
    photo = reencode_photo(upload) if upload else ""
    # a merged record may share it
    if not Player.objects.filter(photo=player.photo.name).exclude(pk=player.pk).exists():
        player.photo.delete(save=False)
    player.photo = photo
    player.save()
    audit.record(actor, "Changed the photo" if upload else "Removed the photo", player)


@transaction.atomic
def change_name(actor: User, player: Player, typed: str, day: datetime.date, reason: str) -> None:
    """Change a player's name, keeping the old one so that searches still find it."""
    access.require(access.may_manage(actor, player))
    require_live(player)
    name = tidy_name(typed)
    if name == player.name:
        raise Refusal(_("That is the name already."))
    if day > Register.current().today():
        raise Refusal(_("Record a change of name on or after the day when it takes effect."))
    if day < (player.born or day):
        raise Refusal(_("That day is before the date of birth. Check the year."))
    audit.record(actor, "Changed the name", player, audit.require_reason(reason), {"Name": (player.name, name)})
    player.former_names.create(name=player.name, until=day)
    player.name = name
    player.save()
    User.objects.filter(player=player).update(name=name)
