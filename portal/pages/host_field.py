"""The question "Held by": the clubs and regions for which an officer may act, and the federation."""

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from registry import access
from registry.models.places import Club, Region
from registry.models.users import Appointment
from tournaments.models.calendar import Tournament
from tournaments.models.events import Event
from tournaments.permissions import hosts_for, may_send_for

FEDERATION = "federation"
Hosts = dict[str, tuple[Region | None, Club | None]]


def host_key(of: Event | Appointment | Tournament) -> str:
    return f"club:{of.club_id}" if of.club_id else f"region:{of.region_id}" if of.region_id else FEDERATION


def hosts_offered(request: SignedInRequest) -> Hosts:
    """Return the hosts that the user may choose.

    Regions without secretaries are left out if the federation is offered.
    """
    regions, clubs = hosts_for(request.user)
    nationwide, has_regions = may_send_for(request.user, None, None), request.register.federation.has_regions
    return {
        **{f"club:{club.pk}": (club.region, club) for club in clubs},
        **{f"region:{region.pk}": (region, None) for region in regions if has_regions or not nationwide},
        **({FEDERATION: (None, None)} if nationwide else {}),
    }


def host_field(request: SignedInRequest, hosts: Hosts) -> forms.ChoiceField:
    """Build the "Held by" field, with the officer's own place chosen at first."""
    register = request.register
    groups = {"club": _("Clubs"), "region": capfirst(register.federation.words.regions), FEDERATION: _("National")}
    options: dict[str, dict[str, str]] = {}
    for key, (region, club) in hosts.items():
        code = f", {region.code}" if club and region and register.federation.has_regions else ""
        options.setdefault(groups[key.partition(":")[0]], {})[key] = f"{club or region or register.name}{code}"
    unchosen = {"": _("Choose…")} if len(hosts) > 1 else {}
    own = next((host_key(office) for office in access.offices(request.user) if office.place), None)
    return forms.ChoiceField(label=_("Held by"), choices={**unchosen, **options}, initial=own)
