"""Moving a member to another region, from a date. The old region releases, the new one accepts, and the ID stays."""

import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registry import access, audit
from registry.access import Role, Visitor
from registry.locking import lock_players, locked_row
from registry.models.applications import TransferRequest
from registry.models.fees import Charge
from registry.models.notices import Topic
from registry.models.places import Region
from registry.models.players import Player
from registry.models.users import User
from registry.notices import Message, notify
from registry.players.facts import deaths
from registry.players.roster import require_live
from rulesets.refusal import Refusal

DECIDERS = access.MANAGERS


def request_transfer(actor: User, player: Player, destination: Region, day: datetime.date, reason: str) -> bool:
    """Request a transfer, and return whether it is already complete.

    An officer who asks agrees for their own region.
    """
    with locked_row(player) as register:
        require_live(player)
        request = TransferRequest(player=player, destination=destination, date=day, released=player.region is None)
        access.require(access.is_self(actor, player) or any(_sides(actor, request)))
        if destination == player.region:
            raise Refusal(_("The member is in %s already.") % destination)
        if day > register.today():
            raise Refusal(_("Record a transfer on or after the day when it takes effect."))
        _require_member_then(player, day)
        if later := player.transfers.filter(date__gt=day).last():
            raise Refusal(_("A transfer cannot be dated before the last one, of %s.") % later.date)
        if TransferRequest.objects.filter(player=player).exists():
            raise Refusal(_("A transfer of this member is already waiting."))
        request.reason = audit.require_reason(reason)
        request.save()
        audit.record(actor, f"Asked for a transfer to {destination}", player, reason)
        if any(_sides(actor, request)) and agree(actor, request):
            return True
        unanswered = [
            region
            for region, agreed in ((player.region, request.released), (destination, request.accepted))
            if not agreed
        ]
        body = _("%(player)s is to move to %(region)s.") % {"player": player, "region": destination}
        officers = [officer for region in unanswered for officer in access.holders_of(Role.REGION, region)]
        notify(
            Topic.OFFICE, [Message(to, _("A transfer waits for you"), body, "/members/transfers/") for to in officers]
        )
        return False


def agree(actor: User, request: TransferRequest) -> bool:
    """Release or accept, as the actor's office allows. True once both sides have, and the member has moved."""
    with transaction.atomic():
        _require_waiting(request)
        releases, accepts = _sides(actor, request)
        access.require(releases or accepts)
        _require_member_then(request.player, request.date)
        if releases and not request.released:
            audit.record(actor, f"Released from {request.player.region}", request.player)
        if accepts and not request.accepted:
            audit.record(actor, f"Accepted into {request.destination}", request.player)
        request.released |= releases
        request.accepted |= accepts
        request.save()
        if done := request.released and request.accepted:
            _move(actor, request)
        return done


@transaction.atomic
def refuse(actor: User, request: TransferRequest, reason: str) -> None:
    """Stop a transfer. Either region can refuse it, and the member can withdraw it."""
    _require_waiting(request)
    access.require(access.is_self(actor, request.player) or any(_sides(actor, request)))
    audit.record(actor, f"Stopped the transfer to {request.destination}", request.player, audit.require_reason(reason))
    notify(Topic.RECORD, [Message(request.player, _("Your transfer was stopped"), reason)])
    request.delete()


def requests_visible_to(user: Visitor) -> QuerySet[TransferRequest]:
    return _requests(user, Q(), Q())


def waiting_for(user: Visitor) -> QuerySet[TransferRequest]:
    return _requests(user, Q(released=False), Q(accepted=False))


def _requests(user: Visitor, leaving: Q, arriving: Q) -> QuerySet[TransferRequest]:
    regions = [office.region for office in access.offices(user, Role.REGION)]
    own = (Q(player__region__in=regions) & leaving) | (Q(destination__in=regions) & arriving)
    requests = TransferRequest.objects.filter(player__merged_into=None).select_related("player__region", "destination")
    return requests if access.is_secretariat(user) else requests.filter(own)


def _sides(actor: User, request: TransferRequest) -> tuple[bool, bool]:
    return access.may_manage(actor, request.player), access.holds_office_over(actor, DECIDERS, request.destination)


def _require_member_then(player: Player, day: datetime.date) -> None:
    if player.declined:
        raise Refusal(_("This registration was declined, so there is no membership to transfer."))
    if player.joined and day < player.joined:
        raise Refusal(_("A transfer cannot be dated before the member joined, on %s.") % date_format(player.joined))
    if (died := deaths([player.pk]).get(player.pk)) and day >= died:
        raise Refusal(_("The member died on %s, and cannot transfer after that.") % date_format(died))


def _require_waiting(request: TransferRequest) -> None:
    lock_players([request.player_id])
    if not TransferRequest.objects.filter(pk=request.pk).exists():
        raise Refusal(_("This transfer has already been settled."))
    request.refresh_from_db()


def _move(actor: User, request: TransferRequest) -> None:
    player, destination = request.player, request.destination
    player.transfers.create(origin=player.region, destination=destination, date=request.date, reason=request.reason)
    changes = {"Region": (player.region, destination)}
    audit.record(actor, f"Transferred with effect from {request.date}", player, request.reason, changes)
    # Arrears follow the member. Money already sent stays with the region that has it.
    player.charges.filter(state=Charge.State.DUE, receipt="").exclude(region=None).update(region=destination)
    if player.club and player.club.region not in (None, destination):
        player.club = None
    player.region = destination
    player.save()
    body = _("You are now a member in %s. Your ID and your points are unchanged.") % destination
    notify(Topic.RECORD, [Message(player, _("Your transfer is complete"), body)])
    request.delete()
